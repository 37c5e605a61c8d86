-- From version 1 of a .meta to version 2. Scenes were built on the nodes that a model had then: no
-- lights or cameras, and an FBX's own scales. A model that had been imported keeps those nodes.

local files = require("engine.core.files")
local json = require("engine.core.json")

--- These list what needs nothing, since a merge may not know a file's name.
local ONLY_MESHES = { obj = true, stl = true, ply = true }
local SAME_SCALES = { glb = true, gltf = true, dae = true }

---@param data table
---@param path string Of the .meta.
return function(data, path)
  local extension = files.extension(files.stem(path))
  local settings = data.settings or {}
  if ONLY_MESHES[extension] or not json.is_map(data.nodes) or not json.is_map(settings) then
    return
  end

  settings.lights, settings.cameras = false, false
  settings.node_scale = not SAME_SCALES[extension] and "keep" or nil
  data.settings = settings
end
