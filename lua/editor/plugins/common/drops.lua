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

--- Whether the payload becomes a new object.
---@param payload table
---@return boolean
function drops.places(payload)
  return payload.kind == "asset"
    and (payload.asset_kind == "model" or payload.asset_kind == "prefab")
end

--- Whether the payload changes the object that it is dropped on.
---@param payload table
---@param object? engine.Object
---@return boolean
function drops.applies(payload, object)
  if not object or payload.kind ~= "asset" then
    return false
  elseif payload.asset_kind == "material" or payload.asset_kind == "texture" then
    return object:get_in_children("MeshRenderer") ~= nil
  end
  return payload.asset_kind == "script" and behaviour_in(payload.path) ~= nil
end

--- Makes an instance of a model or a prefab, and selects it.
---@param document editor.Document
---@param path string
---@param parent? engine.Object
---@param point? engine.Vec3 Where in the world.
---@return engine.Object
function drops.place(document, path, parent, point)
  local placed = document:edit("Place " .. looks.file_name(path), function(scene)
    local instance = scene:instantiate(path, parent)
    if point then
      instance.transform.world_position = point
    end
    return instance
  end)
  document.selection:set({ placed })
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
---@param object engine.Object
function drops.apply(document, payload, object)
  local material = payload.asset_kind == "texture" and material_for(payload.path) or payload.path
  document:edit(("Put %s on %s"):format(looks.file_name(payload.path), object.name), function()
    if payload.asset_kind == "script" then
      object:add(behaviour_in(payload.path) --[[@as string]])
      return
    end
    for _, renderer in ipairs(renderers_of(object)) do
      renderer.material = material
    end
  end)
  document.selection:set({ object })
end

return drops
