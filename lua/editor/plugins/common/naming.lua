-- The paths of new files, from what the user has typed or from an object's name.

local naming = {}

--- A plain name goes in `folder`, and gets the extension if it lacks it. A whole path stays.
---@param typed string
---@param kind string What the file is, for the error if there is no name.
---@param folder string
---@param extension string With its dot, or empty.
---@return string path
function naming.path(typed, kind, folder, extension)
  local name = typed:match("^%s*(.-)%s*$")
  if name:sub(#name - #extension + 1):lower() == extension then
    name = name:sub(1, #name - #extension)
  end
  if name == "" or extension ~= "" and name:find("/$") then
    error(("a new %s needs a name"):format(kind), 0)
  end
  local is_whole = name:find("^assets/") or name:find("^plugins/[^/]+/runtime/")
  return (is_whole and "" or folder .. "/") .. name .. extension
end

--- "Red Door" as "red_door".
---@param object engine.Object
---@return string
function naming.stem(object)
  return object.name:lower():gsub("[%s%p]+", "_"):match(".+") or "_"
end

return naming
