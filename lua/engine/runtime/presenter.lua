-- Shows the window's frames, and tells a frame that the desktop held back from one that was slow.
--
-- A desktop throttles a window that nobody sees, often without a word. The wait falls in the swap
-- or in the next use of the window, where a slow GPU makes one too. So after a long frame, the GPU
-- is left to finish first, and whatever wait remains is the desktop's.

local display = require("engine.native.display")
local render = require("engine.native.render")
local window = require("engine.native.window")

local presenter = {}

--- Whether the last frame spent most of its time waiting for the desktop.
presenter.withheld = false

--- Vsync never waits this long: in seconds, and in refreshes.
local LONG_WAIT, LONG_REFRESHES = 0.04, 2.4

--- Checking stalls a GPU, so one that has proved slow is left alone for this many seconds.
local BETWEEN_CHECKS = 0.25

local suspicious, next_check = false, 0

---@return number seconds That the desktop took.
local function swap_apart()
  render.finish()
  local finished = window.clock()
  window.swap()
  render.clear(0)
  render.finish()
  return window.clock() - finished
end

--- Shows what has been drawn.
---@param began? number When work on the frame began. Without it, no frame counts as withheld.
function presenter.present(began)
  local waited = 0
  local checks = began and suspicious and window.clock() >= next_check
  if checks then
    waited = swap_apart()
  else
    window.swap()
  end

  local now = window.clock()
  local long = math.max(LONG_WAIT, LONG_REFRESHES / (display.refresh_rate() or math.huge))
  local seconds = now - (began or now)
  suspicious, presenter.withheld = seconds > long, waited > long and waited > seconds / 2
  if checks and waited <= long then
    next_check = now + BETWEEN_CHECKS
  end
end

return presenter
