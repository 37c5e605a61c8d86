-- What an item of the include list in project.json stands for.

local database = require("engine.assets.database")

--- The assets at a path or in a folder. `*` is any part of one name, and `**` may span folders.
---@param pattern string
---@return engine.AssetEntry[]
return function(pattern)
  local wanted = database
    .normalize(pattern)
    :gsub("[^%w*]", "%%%0")
    :gsub("%*%*+%%/", "\0")
    :gsub("%*%*+", "\0")
    :gsub("%*", "[^/]*")
    :gsub("%z", ".*")

  local found = {}
  for _, entry in ipairs(database.entries) do
    found[#found + 1] = (entry.path .. "/"):find("^" .. wanted .. "/") and entry or nil
  end
  return found
end
