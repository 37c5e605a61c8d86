-- A level's goal: reaching it lights the lamp and wins.

local Level = require("scripts.level")
local engine = require("engine")

---@class Beacon: engine.Behaviour
---@field lamp engine.Object
local Beacon = engine.behaviour("Beacon", {
  lamp = engine.field.object({ tooltip = "Is enabled, with its light, fireworks and fanfare" }),
})

---@param other engine.Object
function Beacon:on_trigger_enter(other)
  local player = other:get("Player")
  if player and not self.lamp.enabled then
    self.lamp.enabled = true
    player:celebrate()
    Level.of(self.object):win()
  end
end

return Beacon
