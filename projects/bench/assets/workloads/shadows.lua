-- The field under a sun that casts shadows.

local common = require("common")

---@type bench.Workload
return {
  defaults = {},
  draws = true,
  build = function(scene)
    common.field(scene)
    for _, object in ipairs(scene:objects()) do
      if object.name == "Tile" then
        object:get("MeshRenderer").cast_shadows = false
      end
    end

    local sun = scene:find("Sun"):get("DirectionalLight")
    sun.shadows, sun.soft_shadows = true, false
    sun.shadow_cascades, sun.shadow_resolution, sun.shadow_distance = 1, 2048, 45
  end,
}
