-- An open scene or prefab: its objects, its undo history and its selection.

local FileDocument = require("editor.document")
local History = require("editor.document.history")
local Scene = require("engine.scene")
local Selection = require("editor.document.scene.selection")
local Store = require("editor.document.scene.store")
local arguments = require("editor.document.scene.arguments")
local assets = require("engine.assets")
local clipboard = require("editor.document.scene.clipboard")
local component = require("engine.scene.component")
local draw_gizmos = require("engine.features.gameplay.gizmos")
local file = require("engine.scene.file")
local hierarchy = require("editor.document.scene.hierarchy")
local inherit = require("engine.scene.inherit")
local make_prefab = require("editor.document.scene.prefabs")
local native = require("engine.native.scene")
local object_api = require("engine.scene.object")
local overrides = require("editor.document.scene.overrides")
local proxy_types = require("engine.scene.proxy_types")
local show_preview = require("editor.document.scene.previews")
local types = require("engine.scene.component_types")
local writer = require("editor.document.scene.writer")

---@class editor.Document: editor.FileDocument
---@field scene engine.Scene
---@field selection editor.Selection
---@field live? true Only on the running game.
---@field source? editor.Document Of the running game.
---@field _store editor.Store
---@field _closed? true
local Document = setmetatable({}, FileDocument)
Document.__index = Document

---@param path string
---@param data engine.SceneData
---@param text? string What the file holds; nil if there is none yet.
---@return editor.Document
function Document._new(path, data, text)
  local self = FileDocument.new(Document, path, data)
  self.scene, self.selection = Scene.new(writer), Selection.new()
  self._store = Store.new(self.scene, self)
  self:moved(path)
  self._store.mirror:rebuild(text)
  if text then
    self:_locate()
    self:_mark_saved(text)
    self:_warn_of_duplicates()
  end
  return self
end

---@param text string
function Document:_mark_saved(text)
  FileDocument._mark_saved(self, text)
  self._journal:prepare()
end

--- Closes it, saved or not.
function Document:_close()
  self._journal:discard()
  self.scene:_destroy()
  self._closed, self._open, History.busy[self] = true, {}, nil
end

---@param command? editor.Command
function Document:_on_change(command)
  self._store:follow(command)
end

---@return engine.SceneData? data
---@return string text_or_problem
function Document:_read()
  return file.read(assert(assets.root()), self.path)
end

---@param overwrite boolean
function Document:_save(overwrite)
  if self:modified() then
    hierarchy.refuse_cycles(self._store)
  end
  FileDocument._save(self, overwrite)
end

--- Makes the live objects afresh, after scripts, prefabs or models have changed.
function Document:_rebuild()
  self._store.mirror:rebuild()
  self._store.revision = self._store.revision + 1
end

--- Tells it that its file has been moved or renamed to `path`.
---@param path string
function Document:moved(path)
  self.path, self.scene.path, self._store.mirror.origin.path = path, path, path
end

--- Starts an undo step that spans several calls, as a drag does. End it with its `commit` or
--- `cancel`.
---@param name string
---@return editor.Transaction
function Document:begin(name)
  return self:_begin(name)
end

--- Runs `change` as one undo step, and returns its result. If it raises, nothing is changed.
---@generic T
---@param name string
---@param change fun(scene: engine.Scene): T?
---@return T
function Document:edit(name, change)
  return History.within(self:_begin(name), change, self.scene)
end

--- Numbers that rise with every change, and when objects or components come, go or change places.
---@return integer any
---@return integer structure
function Document:revision()
  return self._store.revision, self._store.mirror.structure_revision
end

--- How objects have come, gone and changed places since the structure had that revision, oldest
--- first. Nil if there has been more than a little of that.
---@param structure integer
---@return editor.Move[]?
function Document:moves_since(structure)
  return self._store.mirror:moves_since(structure)
end

--- Puts an object under `parent`, in front of `before` or else last, keeping its world transform.
---@param object engine.Object
---@param parent? engine.Object
---@param before? engine.Object
function Document:move(object, parent, before)
  if before and before.parent ~= parent then
    error(("'%s' is not a child of that parent"):format(before.name), 0)
  end
  self:edit("Move " .. object.name, function(scene)
    if before ~= object then
      object_api.move(object, object_api.expect_parent(scene, parent), before)
    end
  end)
end

--- Copies an object with its descendants.
---@param object engine.Object
---@return engine.Object copy
function Document:duplicate(object)
  return self:edit("Duplicate " .. object.name, function()
    return hierarchy.duplicate(object)
  end)
end

--- Text that `paste` takes, in any document.
---@param objects engine.Object[] None inside another.
---@return string
function Document:copy(objects)
  return clipboard.copy(objects)
end

---@param text string
---@param parent? engine.Object
---@return engine.Object[] tops
function Document:paste(text, parent)
  return self:edit("Paste", function(scene)
    return clipboard.paste(scene, text, object_api.expect_parent(scene, parent))
  end)
end

--- Has a component change places with another of its object's.
---@param first engine.Component
---@param second engine.Component
function Document:swap_components(first, second)
  if first.object ~= second.object then
    error("only two components of one object can change places", 0)
  end
  self:edit("Move " .. tostring(first), function()
    writer.swap(component.record_of(first), component.record_of(second))
  end)
end

--- Whether an instance overrides `target[key]`, or with no key has added the component `target`.
---@param target engine.Object|engine.Transform|engine.Component
---@param key? string
---@return boolean
function Document:overrides(target, key)
  return overrides.value(target, key) ~= nil
end

--- Sets `target[key]`. On an instance that is an override, even if the prefab has the same value.
---@param target engine.Object|engine.Transform|engine.Component
---@param key string
---@param value any
function Document:pin(target, key, value)
  self:edit("Pin " .. key, function()
    overrides.pin(target, key, value)
  end)
end

--- Drops an override. Given an instance alone, drops all but its name and place.
---@param target engine.Object|engine.Transform|engine.Component
---@param key? string
function Document:revert(target, key)
  if not key and proxy_types.is_transform(target) then
    error("doc:revert: a transform is reverted by key, such as 'position'", 0)
  elseif
    not key
    and not component.is(target)
    and not self:instance_of(target --[[@as any]])
  then
    error(("doc:revert: '%s' is not an instance"):format(target.name), 0)
  end
  self:edit(
    "Revert " .. (key or component.is(target) and tostring(target) or target.name),
    function()
      local revert = (key or component.is(target)) and overrides.revert or overrides.revert_all
      revert(target, key)
    end
  )
end

--- Saves an object as a new prefab, and makes it an instance of that.
---@param object engine.Object
---@param path string
function Document:make_prefab(object, path)
  self:edit("Make prefab of " .. object.name, function()
    make_prefab(object, path)
  end)
end

--- The instance that an object is, or is part of, and the path of its prefab or model.
---@param object engine.Object
---@return engine.Object? instance
---@return string? source
function Document:instance_of(object)
  local store, id = Store.of(object)
  id = inherit.instance_of(id) or id
  local source = store.data.objects[id].prefab
  if source then
    local entry = type(source) == "table" and assets.entry(source.id or "", source.path)
    return store.mirror:object(id), entry and entry.path or source.path or tostring(source)
  end
end

--- The components of an object whose type does not exist now. They are kept, with their values.
---@param object engine.Object
---@return { type: string, problem: string, remove: fun() }[]
function Document:missing_components(object)
  local store, id = Store.of(object)
  local stored, missing = store:resolved(id), {}
  for _, component_id in ipairs(inherit.component_ids(stored)) do
    local name = tostring(stored.components[component_id].type)
    missing[#missing + 1] = not types.find(name)
        and {
          type = name,
          problem = types.unknown(name),
          remove = function()
            writer.remove_by_id(object, component_id)
          end,
        }
      or nil
  end
  return missing
end

--- Shows a component with another value of a field, without changing the document. Raises if the
--- value does not fit. `restore` shows the document's value again.
---@param shown engine.Component
---@param name string
---@param value any
---@return fun() restore
function Document:preview(shown, name, value)
  return show_preview(shown, name, value)
end

--- Runs each active behaviour's `draw_gizmos`, and passes what they draw to `line`.
---@param line fun(from: engine.Vec3, to: engine.Vec3, color: engine.Color)
function Document:draw_gizmos(line)
  draw_gizmos(self.scene, line)
end

---@type editor.Classify
local function classify(document, value)
  local class = component.is(value) and "component"
    or proxy_types.is_object(value) and "object"
    or proxy_types.is_transform(value) and "transform"
  if not class then
    return nil
  end
  local owner = class == "component" and component.record_of(value).object or value
  local exists = native.alive(owner._handle) and (class ~= "component" or value.alive)
  return class, exists and Store.of(owner) == document._store, exists
end

arguments.guard(Document, classify, function(document)
  return document._closed and document.path .. " has been closed"
end)

return Document
