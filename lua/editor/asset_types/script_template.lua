-- Making a new script from a template.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

--- "door_key.lua" declares DoorKey.
---@param template string
---@return fun(path: string)
return function(template)
  return function(path)
    local words = looks.file_name(path):gsub("%.lua$", ""):gsub("%f[%w]%l", string.upper)
    local name = words:gsub("%W", ""):gsub("^%d+", "")
    editor.assets.create(path, (template:gsub("NAME", name ~= "" and name or "Script")))
  end
end
