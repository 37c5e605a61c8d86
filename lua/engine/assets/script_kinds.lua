-- `engine.asset_type`: kinds of asset that a game's scripts declare, and that the game can load.

local asset = require("engine.assets.asset")
local assets = require("engine.assets")
local declared_kinds = require("engine.assets.declared_kinds")
local expect = require("engine.core.expect")
local kinds = require("engine.assets.kinds")
local loading = require("engine.assets.loading")
local suggest = require("engine.core.suggest")

local TYPES = {
  id = "string",
  extensions = "table",
  settings = "table",
  fields = "table",
  text = "boolean",
  load = "function",
}

---@param description any
local function check(description)
  for key, value in pairs(expect("the description", "table", description)) do
    if not TYPES[key] then
      error(("engine.asset_type has no key '%s'%s"):format(key, suggest(key, TYPES)), 0)
    end
    expect(("'%s'"):format(key), TYPES[key], value)
  end
  expect("'id'", "string", description.id)
  expect("the first of 'extensions'", "string", (description.extensions or {})[1])
  for _, extension in ipairs(description.extensions) do
    expect("each of 'extensions'", "string", extension)
  end
  if (description.fields == nil) == (description.load == nil) then
    error("engine.asset_type needs either 'fields' or 'load'", 0)
  end
end

--- Adds a kind of asset. Declaring it again replaces it, and loads its assets again.
---@param description engine.AssetTypeDescription
return function(description)
  check(description)
  local before = kinds.find(description.id)
  local kind = declared_kinds.describe(description, before and before.declared)
  kind.declared = true
  assets.register_kind(kind)

  local affected = {}
  for each in pairs(asset.loaded) do
    affected[#affected + 1] = each.kind == kind.name and each or nil
  end
  for _, each in ipairs(affected) do
    loading.reload(each)
  end
end
