-- Turns an object of a document into a prefab, and the object into its first instance.

local Store = require("editor.document.scene.store")
local assets = require("engine.assets")
local file = require("engine.scene.file")
local hierarchy = require("editor.document.scene.hierarchy")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")

local NONE = {}

--- What says where the object is, and so stays with the instance.
local PLACEMENT = { "parent", "order", "position" }

--- Calls `visit` with the keys and stored value of every component field of `stored`.
---@param stored engine.StoredObject
---@param visit fun(keys: string[], value: any)
local function each_field(stored, visit)
  for component_id, component in pairs(stored.components or NONE) do
    for name, value in pairs(component.fields or NONE) do
      visit({ "components", component_id, "fields", name }, value)
    end
  end
end

--- The prefab's objects. References that leave it are emptied.
---@param originals table<string, engine.StoredObject>
---@param top string
---@param keep_inside fun(id: string): string?
---@return table<string, engine.StoredObject>
local function prefab_objects(originals, top, keep_inside)
  local objects = json.copy(inherit.rename_references(originals, keep_inside))
  for _, key in ipairs(PLACEMENT) do
    objects[top][key] = nil
  end
  return objects
end

---@param object engine.Object
---@param path string
return function(object, path)
  local store, top = Store.of(object)
  hierarchy.expect_own(object, "made a prefab")
  if not kinds.at(path).one_top then
    error(path .. ": a prefab's name must end in .prefab", 0)
  end

  local entries, originals = hierarchy.entries(object), {}
  for _, id in ipairs(entries) do
    originals[id] = json.copy(store.data.objects[id])
  end
  ---@param id string
  ---@return string?
  local function keep_inside(id)
    return originals[id:match("^[^/]*")] and id or nil
  end
  ---@param id string
  ---@return string
  local function into_instance(id)
    return id ~= top and keep_inside(id) and top .. "/" .. id or id
  end

  local data = { objects = prefab_objects(originals, top, keep_inside) }
  local text = file.format_of(path):encode(data)
  local entry, problem = assets.create(path, text)
  if not entry then
    error(problem, 0)
  end
  store.document:_record({ id = entry.id, path = entry.path, new = text })

  local instance = { prefab = { id = entry.id, path = entry.path } }
  for _, key in ipairs(PLACEMENT) do
    instance[key] = originals[top][key]
  end
  for _, each in ipairs(object.scene:objects()) do
    local id = store.mirror.ids[each]
    store.mirror:alias(id, into_instance(id))
  end
  for index = #entries, 1, -1 do
    store:put(entries[index], NONE, nil)
  end
  store:put(top, NONE, instance)

  -- References that left the prefab become overrides, and those that enter it get the new ids.
  local changes = {}
  for _, source in ipairs({ originals, store.data.objects }) do
    local lost = source == originals and keep_inside or into_instance
    for id, stored in pairs(source) do
      each_field(stored, function(keys, value)
        if not json.equal(value, inherit.rename_references(value, lost)) then
          changes[#changes + 1] =
            { into_instance(id), keys, inherit.rename_references(value, into_instance) }
        end
      end)
    end
  end
  for _, change in ipairs(changes) do
    store:put(unpack(change))
  end
end
