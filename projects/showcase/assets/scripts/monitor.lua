-- Shows what a camera sees on this object.

local engine = require("engine")

---@class Monitor: engine.Behaviour
---@field camera engine.Object
local Monitor = engine.behaviour("Monitor", { camera = engine.field.object() })

function Monitor:start()
  local picture = engine.texture({ width = 256, height = 160, wrap = "clamp" })
  self.camera:get("Camera").target = picture
  self.object:get("MeshRenderer").material = engine.material({ color_map = picture, unlit = true })
end

return Monitor
