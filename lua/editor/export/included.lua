-- What an item of the include list in project.json stands for.

local database = require("engine.assets.database")
local patterns = require("engine.assets.patterns")

---@param item string
---@return engine.AssetEntry[]
return function(item)
  local found, matches = {}, patterns.matcher({ item })
  for _, entry in ipairs(database.entries) do
    found[#found + 1] = matches(entry.path) and entry or nil
  end
  return found
end
