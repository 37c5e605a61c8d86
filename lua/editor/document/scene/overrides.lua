-- What an instance overrides of its source: finding that, dropping it, and moving it into a prefab.

local Store = require("editor.document.scene.store")
local component = require("engine.scene.component")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")

local overrides = {}

local NONE = {}

--- An instance's top object keeps these for itself.
local PLACEMENT = { name = true, position = true, parent = true, order = true, prefab = true }

--- Where a document stores a member of an object, a transform or a component, or a whole component.
---@param target any
---@param key? string
---@return editor.Store store
---@return string id
---@return string[] keys
local function locate(target, key)
  local record = component.is(target) and component.record_of(target)
  local store, id = Store.of(record and record.object or target)
  if not record then
    return store, id, { key }
  elseif key and key ~= "enabled" then
    return store, id, { "components", record.id, "fields", key }
  end
  return store, id, { "components", record.id, key }
end

--- The value that overrides the source's; without a key, a component that the source lacks.
---@param target any
---@param key? string
---@return any stored Nil if there is no override.
function overrides.value(target, key)
  local store, id, keys = locate(target, key)
  local on_component = keys[1] == "components"
  local is_inherited = store:inherited(id, on_component and { keys[1], keys[2] } or NONE) ~= nil
  if not store:inherited(id, NONE) or is_inherited == (key == nil) then
    return nil
  elseif not on_component and PLACEMENT[key] and not inherit.instance_of(id) then
    return nil
  end

  local value = store.data.objects[id]
  for _, each in ipairs(keys) do
    value = (value or NONE)[each]
  end
  return value
end

--- Sets a value, as an override even if the source has the same.
---@param target any
---@param key string
---@param value any
function overrides.pin(target, key, value)
  local store = locate(target, key)
  store.pinning = true
  local ok, problem = pcall(function()
    target[key] = value
  end)
  store.pinning = nil
  if not ok then
    error(problem, 0)
  end
end

---@param target any
---@param key? string
function overrides.revert(target, key)
  local store, id, keys = locate(target, key)
  if overrides.value(target, key) ~= nil then
    store:put(id, keys, nil)
  end
end

--- Drops every override of an instance but its name and place. Added children stay.
---@param instance engine.Object
function overrides.revert_all(instance)
  local store, id = Store.of(instance)
  local parts = {}
  for part in pairs(store.overrides[id] or NONE) do
    parts[#parts + 1] = part
  end
  table.sort(parts)
  for _, part in ipairs(parts) do
    store:put(part, NONE, nil)
  end
  for key in pairs(json.copy(store.data.objects[id] or NONE)) do
    if not PLACEMENT[key] then
      store:put(id, { key }, nil)
    end
  end
end

--- Writes an override into the document of the instance's prefab.
---@param target any
---@param key? string
---@param prefab engine.Scene
function overrides.write_to(target, key, prefab)
  local _, id, keys = locate(target, key)
  local instance = inherit.instance_of(id) or id
  local store, top = Store.of(prefab:children()[1])

  ---@param outer string
  ---@return string
  local function inward(outer)
    if outer == instance then
      return top
    elseif inherit.instance_of(outer) ~= instance then
      error("it refers to an object outside the instance, which the prefab cannot", 0)
    end
    return outer:sub(#instance + 2)
  end
  store:put(inward(id), keys, inherit.rename_references(overrides.value(target, key), inward))
end

return overrides
