-- How many pixels a viewport draws: as many as keep up while its picture moves, and all at rest.

local Governor = require("engine.features.rendering.governor")
local display = require("engine.native.display")
local quality = require("engine.features.rendering.quality")
local render = require("engine.native.render")

---@class editor.ui.RenderScale
---@field private steps { scale: number, worth: number, luxury?: boolean }[]
---@field private governor engine.Governor
---@field private shown_at number When the last picture reached the window.
---@field private governed boolean Whether the picture drawn last was the governor's choice.
local RenderScale = {}
RenderScale.__index = RenderScale

--- Seconds without a new picture, after which it is at rest.
RenderScale.REST = 0.25

--- A drag is short, so it is judged sooner than a game.
local SPELL = 0.2

local STEPS = {
  { scale = 2, worth = math.huge, luxury = true },
  { scale = 1, worth = 60 },
  { scale = 0.75, worth = 60 },
  { scale = 0.5, worth = 30 },
  { scale = 0.35, worth = 0 },
}

---@return editor.ui.RenderScale
function RenderScale.new()
  local steps = { unpack(STEPS, render.is_software() and 2 or 1) }
  return setmetatable({
    steps = steps,
    governor = Governor.new(steps, 1, SPELL),
    shown_at = -math.huge,
    governed = false,
  }, RenderScale)
end

--- Pixels each way for a picture that is about to be drawn.
---@param now number
---@return number scale
---@return boolean is_best
function RenderScale:choose(now)
  self.governed = now - self.shown_at < RenderScale.REST
  local step = self.governed and self.governor.step or 1
  return self.steps[step].scale, step == 1
end

--- Has the next picture be the best.
function RenderScale:rest()
  self.shown_at = -math.huge
end

--- Has every scale be worth a try again, as the picture's size has changed.
function RenderScale:resized()
  self.governor:forget()
end

--- Counts the frame that showed the picture.
---@param now number
---@param frame editor.ui.FrameTime
function RenderScale:presented(now, frame)
  self.shown_at = now
  local governor, refresh_rate = self.governor, display.refresh_rate()
  governor:aim(refresh_rate, true, math.huge, quality.default_target())
  if frame.withheld then
    governor:interrupt()
  elseif self.governed then
    -- However quick it was, it stays on the screen for a refresh.
    local least = 1 / (refresh_rate or Governor.USUAL_REFRESH_RATE)
    governor:observe(math.max(frame.seconds, least), frame.busy)
  end
end

return RenderScale
