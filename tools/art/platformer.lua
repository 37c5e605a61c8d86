-- Makes the platformer's art. From the checkout: build/lluna --lua tools/art/platformer.lua

package.path = "./?.lua;" .. package.path

local gltf = require("tools.art.gltf")

local ASSETS = "projects/platformer/assets/"

local groups = {
  { fox = require("tools.art.platformer.fox") },
  require("tools.art.platformer.props"),
  require("tools.art.platformer.scenery"),
}
for _, models in ipairs(groups) do
  for name, model in pairs(models) do
    gltf.write(("%smodels/%s.glb"):format(ASSETS, name), model)
  end
end

require("tools.art.platformer.pictures")(ASSETS .. "pictures/")
