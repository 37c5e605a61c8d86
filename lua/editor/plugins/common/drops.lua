-- What an asset does when it is dropped into a scene or on to an object.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local drops = {}

--- The models and prefabs among the dragged files.
---@param payload table
---@return string[]
function drops.sources(payload)
  local paths, by_path = {}, editor.assets.listing().by_path
  for _, path in ipairs(payload.kind == "asset" and (payload.paths or { payload.path }) or {}) do
    local kind = by_path[path] and by_path[path].kind
    paths[#paths + 1] = editor.assets.type(kind).placeable and path or nil
  end
  return paths
end

--- Whether the payload becomes new objects.
---@param payload table
---@return boolean
function drops.places(payload)
  return drops.sources(payload)[1] ~= nil
end

--- Whether the payload is one file. Of several, none could be said to be the one meant.
---@param payload table
---@return boolean
function drops.is_one_asset(payload)
  return payload.kind == "asset" and not (payload.paths and payload.paths[2])
end

--- What the payload does to an object, if anything.
---@param payload table
---@return editor.AssetDrop?
function drops.of(payload)
  return drops.is_one_asset(payload) and editor.assets.type(payload.asset_kind).drop or nil
end

--- Whether the payload changes the object that it is dropped on.
---@param payload table
---@param object? engine.Object
---@return boolean
function drops.applies(payload, object)
  local drop = drops.of(payload)
  return object and drop and drop.accepts(payload.path, object) and true or false
end

--- Makes an instance of each model or prefab, and selects them.
---@param document editor.Document
---@param paths string[]
---@param parent? engine.Object
---@param point? engine.Vec3 Where in the world.
---@return engine.Object[]
function drops.place(document, paths, parent, point)
  local placed, what = {}, #paths == 1 and looks.file_name(paths[1]) or #paths .. " items"
  document:edit("Place " .. what, function(scene)
    for index, path in ipairs(paths) do
      placed[index] = scene:instantiate(path, parent)
      if point then
        placed[index].transform.world_position = point
      end
    end
  end)
  document.selection:set(placed)
  return placed
end

---@param document editor.Document
---@param payload table
---@param objects engine.Object[]
function drops.apply(document, payload, objects)
  local change = assert(drops.of(payload)).change(payload.path)
  local what = #objects == 1 and objects[1].name or #objects .. " objects"
  document:edit(("Put %s on %s"):format(looks.file_name(payload.path), what), function()
    for _, object in ipairs(objects) do
      change(object)
    end
  end)
  document.selection:set(objects)
end

return drops
