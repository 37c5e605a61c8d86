-- Copying and pasting in the game, with the text that documents use, so that objects can go from
-- either to the other. A copy of an instance is plain objects, as the game knows no overrides.

local Builder = require("engine.scene.loader.builder")
local Entries = require("engine.scene.loader.entries")
local component = require("engine.scene.component")
local file = require("engine.scene.file")
local ids = require("engine.core.ids")
local labels = require("engine.scene.labels")
local prefabs = require("engine.scene.loader.prefabs")

---@class editor.LiveClipboard
---@field private scene engine.Scene
---@field private ids table<engine.Object, string> Of objects that copies may refer to.
---@field private objects table<string, engine.Object>
local LiveClipboard = {}
LiveClipboard.__index = LiveClipboard

local NAME = "the clipboard"

--- By stored component, the assets that it has from no file. Only a duplicate can share them.
---@alias editor.Unstored table<engine.StoredComponent, table<string, engine.Asset>>

---@param scene engine.Scene
---@return editor.LiveClipboard
function LiveClipboard.new(scene)
  return setmetatable({ scene = scene, ids = {}, objects = {} }, LiveClipboard)
end

--- Gives an object the id that references to it are written with.
---@param object engine.Object
---@param id string
---@return string id
function LiveClipboard:name(object, id)
  self.ids[object], self.objects[id] = id, object
  return id
end

---@param original engine.Component
---@param context engine.FieldContext
---@param unstored editor.Unstored
---@return engine.StoredComponent
local function store_component(original, context, unstored)
  local of, fields, shared = component.record_of(original).type, {}, {}
  for _, field in ipairs(of.schema.fields) do
    -- A running behaviour can put anything in its own fields.
    local value, problem = field:check(original[field.name])
    if not problem and field.asset_kind and value and not value.path then
      shared[field.name] = value
    elseif not problem then
      fields[field.name] = field:encode(value, context)
    end
  end
  local stored = { type = of.name, enabled = original.enabled, fields = fields }
  unstored[stored] = shared
  return stored
end

---@private
---@param tops engine.Object[]
---@return table<string, engine.StoredObject>
---@return editor.Unstored
function LiveClipboard:store(tops)
  local objects, unstored, own = {}, {}, {}
  ---@param siblings engine.Object[]
  ---@param parent? string
  local function add(siblings, parent)
    for order, object in ipairs(siblings) do
      local transform = object.transform
      own[object] = ids.new()
      objects[own[object]] = {
        name = object.name,
        parent = parent,
        order = order,
        enabled = object.enabled,
        layer = object.layer ~= labels.DEFAULT_LAYER and object.layer or nil,
        tags = object.tags[1] and { unpack(object.tags) },
        position = { transform.position:unpack() },
        rotation = { transform.rotation:unpack() },
        scale = { transform.scale:unpack() },
        components = {},
      }
      add(object:children(), own[object])
    end
  end
  add(tops)

  local context = {
    id_of = function(object)
      return own[object] or self.ids[object] or self:name(object, ids.new())
    end,
  }
  for object, id in pairs(own) do
    for order, each in ipairs(object:components()) do
      local stored = store_component(each, context, unstored)
      objects[id].components[ids.new()], stored.order = stored, order
    end
  end
  return objects, unstored
end

---@private
---@param objects table<string, engine.StoredObject>
---@param unstored editor.Unstored
---@param parent? engine.Object
---@return engine.Object[] tops
function LiveClipboard:make(objects, unstored, parent)
  local blueprint = prefabs.resolve(Entries.of(objects, NAME))
  local made = Builder.make(blueprint, self.scene, parent, {
    outside = function(id)
      return self.objects[id] and self.objects[id].alive and self.objects[id] or nil
    end,
  })
  for place, object in ipairs(next(unstored) and made or {}) do
    local stored, components = objects[blueprint:id(place)], object:components()
    for rank, id in ipairs(blueprint:component_ids(place)) do
      for key, asset in pairs(unstored[assert(stored.components)[id]]) do
        components[rank][key] = asset
      end
    end
  end
  return Builder.tops(made)
end

---@param objects engine.Object[] None inside another.
---@return string
function LiveClipboard:copy(objects)
  return file.format_of(NAME):encode({ objects = (self:store(objects)) })
end

---@param text string
---@param parent? engine.Object
---@return engine.Object[] tops
function LiveClipboard:paste(text, parent)
  local data = file.format_of(NAME):decode(text, NAME) or error("the clipboard holds no objects", 0)
  return self:make(data.objects, {}, parent)
end

---@param object engine.Object
---@return engine.Object copy The last of its siblings.
function LiveClipboard:duplicate(object)
  local objects, unstored = self:store({ object })
  return self:make(objects, unstored, object.parent)[1]
end

return LiveClipboard
