-- What `require("engine")` offers of assets.

local assets = require("engine.assets")

return {
  asset = assets.get,
  mesh = require("engine.assets.kinds.mesh").make,
  texture = require("engine.assets.kinds.texture").make,
  material = require("engine.assets.kinds.material").make,
}
