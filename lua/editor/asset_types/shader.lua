-- Shaders in the editor.

local editor = require("editor")

local SHADER = [[
uniform vec3 glow = vec3(1.0, 0.5, 0.1); // @color
uniform float strength = 1.0;            // @range(0, 10)

void fragment(inout Fragment f) {
  f.emission = glow * strength;
}
]]

---@param path string
local function create_shader(path)
  editor.assets.create(path, SHADER)
end

---@type editor.AssetType
return {
  id = "shader",
  icon = "gradient",
  color = 0xd98a6aff,
  create = function()
    return { { text = "New Shader", name = "glow.glsl", make = create_shader } }
  end,
}
