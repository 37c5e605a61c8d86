-- Large words that swell and fade over the board, and the countdown made of them.

local engine = require("engine")

local field = engine.field

---@class Announcer: engine.Behaviour
---@field banner engine.Asset
---@field tick_sound engine.Asset
---@field go_sound engine.Asset
local Announcer = engine.behaviour("Announcer", {
  banner = field.asset("prefab"),
  tick_sound = field.asset("audio"),
  go_sound = field.asset("audio"),
})

local BEAT = 0.7

--- Automatic quality takes 1.5 s to drop a level, so one that has held this long has settled.
local STEADY_BEATS = 3

---@param text string
---@param seconds number
---@param sound engine.Asset
function Announcer:say(text, seconds, sound)
  local banner = self.object.scene:instantiate(self.banner, self.object)
  banner:get("Text3D").text = text
  banner:get("TimedText").duration = seconds
  engine.audio.play(sound)
end

--- Counts 3, 2, 1, and then waits for as long as automatic quality is still changing. Call it in a
--- coroutine.
function Announcer:count_down()
  local count, steady, quality = 3, 0, engine.graphics.quality
  while count > 0 or steady < STEADY_BEATS do
    self:say(count > 0 and tostring(count) or "READY", BEAT, self.tick_sound)
    engine.wait(BEAT)
    local now = engine.graphics.quality
    count, steady, quality = count - 1, now == quality and steady + 1 or 0, now
  end
  self:say("GO!", BEAT, self.go_sound)
end

return Announcer
