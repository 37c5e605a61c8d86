-- A template with its components decoded, so that a game can make it again and again quickly.

local Schema = require("engine.schema")
local build = require("engine.scene.build")
local inherit = require("engine.scene.inherit")
local native = require("engine.native.scene")
local new_table = require("table.new")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")

---@class engine.BlueprintPart
---@field owner integer The place of its object.
---@field type engine.ComponentType
---@field values table<string, any> With no references to objects.
---@field stored engine.StoredComponent

---@class engine.Blueprint
---@field private objects engine.StoredObject[] Depth first.
---@field private places table<string, integer> Of each id in `objects`.
---@field private parents (integer|false)[]
---@field private parts engine.BlueprintPart[]
---@field private made? engine.Object[] While a copy is being made.
---@field private context engine.FieldContext Leads references to that copy's objects.
local Blueprint = {}
Blueprint.__index = Blueprint

local NONE = {}

--- Reports what is wrong with the template's components.
---@param template engine.Template
---@param path string
---@param text? string The file's text, which gives problems their line.
---@return engine.Blueprint
function Blueprint.new(template, path, text)
  local count = #template.order
  local stored_objects, places, parents, parts = {}, new_table(0, count), {}, {}
  local origin = { path = path, text = text, reported = {} }
  for place, object_id in ipairs(template.order) do
    local object = template.objects[object_id]
    stored_objects[place], parents[place] = object, places[object.parent] or false
    places[object_id] = place
    for _, id in ipairs(object.components and inherit.component_ids(object) or NONE) do
      local stored = object.components[id]
      local of, values = build.decode(stored, object_id, id, origin)
      parts[#parts + 1] = of and { owner = place, type = of, values = values, stored = stored }
    end
  end

  local self = { objects = stored_objects, places = places, parents = parents, parts = parts }
  self.context = {
    object_of = function(id)
      return self.made[places[id]]
    end,
  }
  return setmetatable(self, Blueprint)
end

---@param scene engine.Scene
---@param stored engine.StoredObject
---@param parent? engine.Object
---@return engine.Object
local function make_object(scene, stored, parent)
  local object = objects.create(scene, stored.name or "Object", parent)
  build.pose(object, stored)
  if stored.enabled == false then
    native.set_enabled(object._handle, false)
  end
  if stored.layer or stored.tags then
    objects.set_labels(object, stored.layer, stored.tags)
  end
  return object
end

--- A copy's own values. Only tables and references to objects need decoding again.
---@param part engine.BlueprintPart
---@param context engine.FieldContext
---@return table<string, any>
local function values_for(part, context)
  local schema = part.type.schema
  local values = schema:copy(part.values)
  for _, field in ipairs(schema.unshared) do
    values[field.name] = Schema.decode_field(field, part.stored.fields or NONE, context)
  end
  return values
end

--- Makes every object, and returns them depth first.
---@param scene engine.Scene
---@param parent? engine.Object
---@return engine.Object[]
function Blueprint:make(scene, parent)
  local stored, parents, parts = self.objects, self.parents, self.parts
  local made = new_table(#stored, 0)
  for place = 1, #stored do
    made[place] =
      make_object(scene, stored[place], parents[place] and made[parents[place]] or parent)
  end

  -- Components come second, so that their references can point at any object.
  self.made = made
  for index = 1, #parts do
    local part = parts[index]
    local values = values_for(part, self.context)
    records.attach(made[part.owner], part.type, values, part.stored.enabled ~= false)
  end
  self.made = nil
  return made
end

--- Those of the objects from `make` that are at the template's top level.
---@param made engine.Object[]
---@return engine.Object[]
function Blueprint:tops(made)
  local tops = {}
  for place, parent in ipairs(self.parents) do
    tops[#tops + 1] = not parent and made[place] or nil
  end
  return tops
end

return Blueprint
