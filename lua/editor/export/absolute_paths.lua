-- Finding the folders of someone's computer in a short text.

local absolute_paths = {}

--- Each matches a path's folders. A name such as "/Root/Body" is a hierarchy, and no file's path.
local FOLDERS = { "file:[/\\].*[/\\]", "%f[%w]%a:[/\\].*[/\\]", "\\\\%w.*\\" }
for name in ("home Users Volumes media mnt"):gmatch("%S+") do
  FOLDERS[#FOLDERS + 1] = "%f[/%w]/" .. name .. "/.*/"
end

--- Replaces only the folders that can be nothing but a computer's.
---@param text string
---@param replace fun(folders: string): string
---@return string
function absolute_paths.replace_certain_folders(text, replace)
  for _, pattern in ipairs(FOLDERS) do
    text = text:gsub(pattern, replace)
  end
  return text
end

---@param text string
---@param replace fun(folders: string): string
---@return string
function absolute_paths.replace_folders(text, replace)
  text = absolute_paths.replace_certain_folders(text, replace)
  -- Any other path shows by its file's extension. An address on the web is none.
  return (
    text:gsub("%f[/%w.:]([./\\]*[/\\].*[/\\])([^/\\]*%.%a%w*)", function(folders, name)
      return replace(folders) .. name
    end)
  )
end

return absolute_paths
