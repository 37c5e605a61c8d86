-- Edits to the shape of a document: making, moving, copying and deleting objects.

local Store = require("editor.document.scene.store")
local assets = require("engine.assets")
local ids = require("engine.core.ids")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local loading = require("engine.assets.loading")
local native = require("engine.native.scene")
local prefabs = require("engine.scene.loader.prefabs")
local slots = require("engine.scene.slots")
local watchdog = require("engine.dev.watchdog")

local hierarchy = {}

local NONE = {}

--- The top object of a prefab's document, which holds all the others. Nil in a scene.
---@param store editor.Store
---@return engine.Object?
local function prefab_top(store)
  local first = slots.object_at(native.first_child(store.mirror.scene._root))
  return kinds.at(store:path()).one_top and first or nil
end

--- Raises if an object belongs to its instance's source, or is a prefab's top.
---@param object engine.Object
---@param verb string
function hierarchy.expect_own(object, verb)
  local store, id = Store.of(object)
  local instance = inherit.instance_of(id)
  if instance then
    local message = "'%s' is part of the instance '%s', so it cannot be %s on its own"
    error(message:format(object.name, store:resolved(instance).name, verb), 0)
  elseif object == prefab_top(store) then
    error(("the top object of a prefab cannot be %s"):format(verb), 0)
  end
end

--- An order key that comes just in front of `before`, or last among the children of `parent`.
---@param store editor.Store
---@param parent? engine.Object
---@param before? engine.Object
---@return number
local function order_for(store, parent, before)
  local above = parent and parent._handle or store.mirror.scene._root
  ---@param sibling? engine.Object
  ---@return number?
  local function order_of(sibling)
    return sibling and (store:resolved(store.mirror.ids[sibling]).order or 0)
  end

  if not before then
    return math.floor(order_of(slots.object_at(native.last_child(above))) or 0) + 1
  end
  store.mirror.latest = before
  local high = assert(order_of(before))
  local low = order_of(slots.object_at(native.previous_sibling(before._handle))) or high - 2
  local middle = (low + high) / 2
  if low < middle and middle < high then
    return middle
  end

  -- No number fits between them, so the siblings are spaced out.
  for order, sibling in ipairs(slots.children(above)) do
    store:put(store.mirror.ids[sibling], { "order" }, order)
  end
  return order_for(store, parent, before)
end

--- Gives an object that is about to be stored the last place under `parent`.
---@param store editor.Store
---@param stored engine.StoredObject
---@param parent? engine.Object
function hierarchy.append(store, stored, parent)
  parent = parent or prefab_top(store)
  stored.parent, stored.order = store.mirror.ids[parent], order_for(store, parent)
end

---@param store editor.Store
---@param stored engine.StoredObject
---@param parent? engine.Object
---@return engine.Object
local function add(store, stored, parent)
  local id = ids.new()
  hierarchy.append(store, stored, parent)
  store:put(id, NONE, stored)
  return store.mirror:object(id)
end

---@param scene engine.Scene
---@param name string
---@param parent? engine.Object
---@return engine.Object
function hierarchy.create(scene, name, parent)
  return add(Store.of_scene(scene), { name = name }, parent)
end

---@param scene engine.Scene
---@param source any
---@param parent? engine.Object
---@return engine.Object
function hierarchy.instantiate(scene, source, parent)
  local store, asset = Store.of_scene(scene), prefabs.source(source)
  if not asset.id then
    error(asset.error, 0)
  elseif loading.defers_imports and watchdog.is_in_script() then
    prefabs.complete(asset) -- A user's plugin may go on to look inside it.
  end
  prefabs.refuse_cycle(asset, store:path())
  return add(store, { prefab = assets.reference(asset) }, parent)
end

--- Raises if an instance has come to hold the document itself, through a change to its source.
---@param store editor.Store
function hierarchy.refuse_cycles(store)
  for _, stored in pairs(prefab_top(store) and store.data.objects or NONE) do
    local ok, asset = pcall(prefabs.source, stored.prefab)
    if ok then
      prefabs.refuse_cycle(asset, store:path())
    end
  end
end

---@param object engine.Object
---@param parent? engine.Object
---@param before? engine.Object
function hierarchy.move(object, parent, before)
  local store, id = Store.of(object)
  hierarchy.expect_own(object, "moved")
  if not parent and prefab_top(store) then
    error("everything in a prefab must stay inside its top object", 0)
  end

  local order = order_for(store, parent, before)
  store:put(id, { "parent" }, store.mirror.ids[parent])
  store:put(id, { "order" }, order)
end

--- The ids that the file stores for an object and its descendants, parents first, with each
--- instance's overrides straight after it.
---@param object engine.Object
---@return string[]
function hierarchy.entries(object)
  local store = Store.of(object)
  local found = {}
  for _, each in ipairs(slots.descendants(object._handle, { object })) do
    local id = store.mirror.ids[each]
    if not inherit.instance_of(id) then
      found[#found + 1] = id
      for inner in pairs(store.overrides[id] or NONE) do
        found[#found + 1] = inner
      end
    end
  end
  return found
end

---@param object engine.Object
function hierarchy.destroy(object)
  local store, id = Store.of(object)
  local inner = inherit.instance_of(id)
  if not inner then
    hierarchy.expect_own(object, "deleted")
  end

  local entries = hierarchy.entries(object)
  for index = #entries, 1, -1 do
    store:put(entries[index], NONE, nil)
  end
  if inner then
    for _, each in ipairs(slots.descendants(object._handle, {})) do
      store:put(store.mirror.ids[each], NONE, nil)
    end
    store:put(id, NONE, { removed = true })
  end
end

--- Copies an object with its descendants, just after it. References within the copy stay within it.
---@param object engine.Object
---@return engine.Object copy
function hierarchy.duplicate(object)
  local store, top = Store.of(object)
  hierarchy.expect_own(object, "duplicated")

  local entries, new_ids = hierarchy.entries(object), {}
  for _, id in ipairs(entries) do
    new_ids[id] = not inherit.instance_of(id) and ids.new() or nil
  end
  ---@param id string
  ---@return string
  local function rename(id)
    return (id:gsub("^[^/]*", new_ids, 1))
  end

  local order =
    order_for(store, object.parent, slots.object_at(native.next_sibling(object._handle)))
  for _, id in ipairs(entries) do
    local copy = json.copy(inherit.rename_references(store.data.objects[id], rename))
    copy.parent = copy.parent and rename(copy.parent)
    copy.order = id == top and order or copy.order
    store:put(rename(id), NONE, copy)
  end
  return store.mirror:object(new_ids[top])
end

return hierarchy
