-- Materials in the editor.

local material_drop = require("editor.asset_types.material_drop")

local BALL_RADIUS = 0.5

---@type editor.AssetType
return {
  id = "material",
  icon = "palette",
  color = 0xe0962fff,
  stage = function(scene, path)
    local ball = scene:create("Ball")
    ball:add("MeshRenderer", { mesh = "builtin:sphere", material = path })
    return ball, BALL_RADIUS
  end,
  create = function()
    return { { text = "New Material", name = "surface.material" } }
  end,
  drop = material_drop(tostring, tostring),
}
