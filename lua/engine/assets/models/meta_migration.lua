-- From version 1 of a .meta to version 2. Scenes were built on the nodes that a model had then:
-- none hidden, no lights, cameras or colliders, and an FBX's own scales. One that had been imported
-- keeps those.

local files = require("engine.core.files")
local json = require("engine.core.json")

--- These list what needs nothing, since a merge may not know a file's name.
local ONLY_MESHES = { obj = true, stl = true, ply = true }
local SAME_SCALES = { glb = true, gltf = true, dae = true }

--- Whether any node might now be taken for a collider.
---@param nodes table<string, any>
---@return boolean
local function has_collider_name(nodes)
  for _, node in pairs(nodes) do
    local path = json.is_map(node) and type(node.path) == "string" and node.path or ""
    local lower = path:lower()
    if path:find("U[BCS][PX]_") or lower:find("%-convcol") or lower:find("%-colonly") then
      return true
    elseif lower:find("%-col%f[%A]") then
      return true
    end
  end
  return false
end

---@param data table
---@param path string Of the .meta.
return function(data, path)
  local extension = files.extension(files.stem(path))
  local settings = data.settings or {}
  if not json.is_map(data.nodes) or not json.is_map(settings) then
    return
  end

  if has_collider_name(data.nodes) then
    settings.collider_names = false
  end
  if not ONLY_MESHES[extension] then
    settings.lights, settings.cameras, settings.visibility = false, false, false
    settings.node_scale = not SAME_SCALES[extension] and "keep" or nil
  end
  data.settings = next(settings) and settings or data.settings
end
