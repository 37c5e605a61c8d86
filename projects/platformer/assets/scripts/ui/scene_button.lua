-- Makes the UIButton beside it begin afresh in another scene.

local engine = require("engine")
local journey = require("scripts.journey")
local field = engine.field

---@class SceneButton: engine.Behaviour
---@field scene engine.Asset
---@field sound engine.Asset
---@field focused boolean
local SceneButton = engine.behaviour("SceneButton", {
  scene = field.asset("scene"),
  sound = field.asset("audio"),
  focused = field.boolean(false, { tooltip = "Whether Enter or A presses it at first" }),
})

function SceneButton:start()
  local button = self.object:get("UIButton")
  button.clicked:connect(self, function()
    journey.begin()
    engine.audio.play(self.sound)
    engine.load_scene(self.scene)
  end)
  if self.focused then
    button:focus()
  end
end

return SceneButton
