-- What `require("engine")` offers of assets.

local assets = require("engine.assets")

return {
  asset = assets.get,
  data_type = require("engine.assets.kinds.data").declare,
  mesh = require("engine.assets.kinds.mesh").make,
  extrude = require("engine.assets.kinds.mesh").extrude,
  texture = require("engine.assets.kinds.texture").make,
  material = require("engine.assets.kinds.material").make,
}
