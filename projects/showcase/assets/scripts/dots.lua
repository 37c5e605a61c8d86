-- Makes a mesh of twelve coloured vertices, for its renderer's `primitive` to join up.

local engine = require("engine")

---@class Dots: engine.Behaviour
---@field layout "zigzag"|"ring"|"fan"
local Dots = engine.behaviour("Dots", {
  layout = engine.field.enum("zigzag", { "zigzag", "ring", "fan" }),
})

local COUNT = 12

---@param layout string
---@param index integer From 0.
---@return engine.Vec3
local function place(layout, index)
  if layout == "zigzag" then
    return engine.vec3(index / (COUNT - 1) - 0.5, 0.35 - 0.7 * (index % 2), 0)
  elseif layout == "fan" then
    local angle = math.pi * (0.1 + 0.8 * (index - 1) / (COUNT - 2))
    local reach = index == 0 and 0 or 0.75 - 0.15 * (index % 2)
    return engine.vec3(0.8 * reach * math.cos(angle), reach * math.sin(angle) - 0.35, 0)
  end
  local angle = 2 * math.pi * index / COUNT
  return engine.vec3(math.cos(angle), math.sin(angle), 0) * (0.45 - 0.2 * (index % 2))
end

function Dots:start()
  local mesh = { positions = {}, colors = {}, indices = {} }
  for index = 1, COUNT do
    local share = index / COUNT
    mesh.positions[index], mesh.indices[index] = place(self.layout, index - 1), index
    mesh.colors[index] = engine.vec4(1, 0.15 + 0.8 * share, 0.6 - 0.5 * share, 1)
  end
  self.object:get("MeshRenderer").mesh = engine.mesh(mesh)
end

return Dots
