-- What an asset does when it is dropped into a scene or on to an object.

local editor = require("editor")
local engine = require("engine")
local looks = require("editor.plugins.common.looks")

local drops = {}

---@param path string
---@return string? name The first behaviour that a script declares.
local function behaviour_in(path)
  for _, each in ipairs(editor.component_types()) do
    if each.path == path then
      return each.name
    end
  end
end

--- The models and prefabs among the dragged files.
---@param payload table
---@return string[]
function drops.sources(payload)
  local paths, by_path = {}, editor.assets.listing().by_path
  for _, path in ipairs(payload.kind == "asset" and (payload.paths or { payload.path }) or {}) do
    local kind = by_path[path] and by_path[path].kind
    paths[#paths + 1] = (kind == "model" or kind == "prefab") and path or nil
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

--- Whether the payload changes the object that it is dropped on.
---@param payload table
---@param object? engine.Object
---@return boolean
function drops.applies(payload, object)
  if not (object and drops.is_one_asset(payload)) then
    return false
  elseif payload.asset_kind == "material" or payload.asset_kind == "texture" then
    return object:get_in_children("MeshRenderer") ~= nil
  end
  return payload.asset_kind == "script" and behaviour_in(payload.path) ~= nil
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

---@param object engine.Object
---@return engine.Component[]
local function renderers_of(object)
  local own = object:components("MeshRenderer")
  return own[1] and own or object:components_in_children("MeshRenderer")
end

--- A texture goes on as the material of the same name beside it, which is made if need be.
---@param texture string
---@return string path
local function material_for(texture)
  local path = texture:gsub("%.[^./]*$", ".material")
  if editor.assets.free_path(path) ~= path then
    local existing = engine.asset(path).color_map
    if existing and existing.path == texture then
      return path
    end
  end
  path = editor.assets.free_path(path)
  editor.assets.create_values(path, { values = { color_map = texture } })
  return path
end

--- Shows an object with a material or a texture, without changing its document.
---@param document editor.Document
---@param payload table
---@param object engine.Object
---@return fun() restore
function drops.preview(document, payload, object)
  local material, restores = payload.path, {}
  if payload.asset_kind == "texture" then
    material = engine.material({ color_map = payload.path })
  end
  for index, renderer in ipairs(renderers_of(object)) do
    restores[index] = document:preview(renderer, "material", material)
  end
  return function()
    for _, restore in ipairs(restores) do
      restore()
    end
  end
end

---@param document editor.Document
---@param payload table
---@param objects engine.Object[]
function drops.apply(document, payload, objects)
  local material = payload.asset_kind == "texture" and material_for(payload.path) or payload.path
  local what = #objects == 1 and objects[1].name or #objects .. " objects"
  document:edit(("Put %s on %s"):format(looks.file_name(payload.path), what), function()
    for _, object in ipairs(objects) do
      if payload.asset_kind == "script" then
        object:add(behaviour_in(payload.path) --[[@as string]])
      else
        for _, renderer in ipairs(renderers_of(object)) do
          renderer.material = material
        end
      end
    end
  end)
  document.selection:set(objects)
end

return drops
