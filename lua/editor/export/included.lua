-- What an item of the include list in project.json stands for.

local database = require("engine.assets.database")
local files = require("engine.core.files")
local kinds = require("engine.assets.kinds")
local patterns = require("engine.assets.patterns")
local project_files = require("editor.export.project_files")

--- A file of a type that is no asset, which may be an artist's source, counts only if the item
--- spells out its extension.
---@param item string
---@return string[] paths
return function(item)
  local found, matches = {}, patterns.matcher({ item })
  for _, entry in ipairs(database.entries) do
    found[#found + 1] = matches(entry.path) and entry.path or nil
  end

  local extension = files.extension(item)
  for _, path in
    ipairs(extension ~= "" and not kinds.of_file(item) and project_files.others().paths or {})
  do
    local wanted = files.extension(path) == extension and project_files.in_game(path)
    found[#found + 1] = wanted and matches(path) and not database.is_ignored(path) and path or nil
  end
  return found
end
