-- What `require("engine")` offers of assets.

local assets = require("engine.assets")
local loading = require("engine.assets.loading")

--- The loaded asset that a reference names. One that is missing or broken is a placeholder.
---@param reference engine.AssetReference
---@param wanted? string A kind; by default, the file's own.
---@return engine.Asset
local function asset(reference, wanted)
  local found = assets.get(reference, wanted)
  if loading.defers_imports then
    loading.finish(found) -- A plugin is about to use what the file holds now.
  end
  return found
end

return {
  asset = asset,
  asset_type = require("engine.assets.script_kinds"),
  data_type = require("engine.assets.kinds.data").declare,
  mesh = require("engine.assets.kinds.mesh").make,
  extrude = require("engine.assets.kinds.mesh").extrude,
  texture = require("engine.assets.kinds.texture").make,
  material = require("engine.assets.kinds.material").make,
}
