-- A template with its components decoded, so that a game can make it again and again quickly.

local Schema = require("engine.core.schema")
local build = require("engine.scene.build")
local file = require("engine.scene.file")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local new_table = require("table.new")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")
local templates = require("engine.scene.templates")

---@class engine.DecodedComponent
---@field type? engine.ComponentType Nil if there is no such type.
---@field values table<string, any> With no references to objects.
---@field stored engine.StoredComponent

---@class engine.BlueprintPart: engine.DecodedComponent
---@field owner integer The place of its object.
---@field id string
---@field type engine.ComponentType

---@class engine.Blueprint
---@field objects engine.StoredObject[] Depth first.
---@field ids string[] Of those.
---@field places table<string, integer> Of each id in `objects`.
---@field parents (integer|false)[]
---@field parts engine.BlueprintPart[]
---@field lacking boolean A component is left out, as its type is unknown.
---@field source? engine.Asset The prefab or model that it is of.
---@field file? engine.SceneFile Or else the scene, if a change to another file may change it.
---@field private made? engine.Object[] While a copy is being made.
---@field private context engine.FieldContext Leads references to that copy's objects.
local Blueprint = {}
Blueprint.__index = Blueprint

local NONE = {}

---@param stored engine.StoredComponent
---@param object_id string
---@param id string
---@param origin engine.Origin
---@return engine.DecodedComponent
function Blueprint.decode(stored, object_id, id, origin)
  local of, values = build.decode(stored, object_id, id, origin)
  if of and of.shares_values and not of.schema.unshared[1] then
    records.share(values)
  end
  return { type = of, values = values, stored = stored }
end

--- Reports what is wrong with the template's components.
---@param template engine.Template
---@param path string
---@param text? string The file's text, which gives problems their line.
---@return engine.Blueprint
function Blueprint.new(template, path, text)
  local count = #template.order
  local stored_objects, parents = new_table(count, 0), new_table(count, 0)
  local places, parts = new_table(0, count), {}
  local origin = { path = path, text = text, reported = {} }
  local lacking, decoded = false, {}
  for place, object_id in ipairs(template.order) do
    local object = template.objects[object_id]
    stored_objects[place], parents[place] = object, places[object.parent] or false
    places[object_id] = place
    for _, id in ipairs(object.components and inherit.component_ids(object) or NONE) do
      local stored = object.components[id]
      decoded[stored] = decoded[stored] or Blueprint.decode(stored, object_id, id, origin)
      local of, values = decoded[stored].type, decoded[stored].values
      parts[#parts + 1] = of
        and { owner = place, id = id, type = of, values = values, stored = stored }
      lacking = lacking or not of
    end
  end

  local self = { objects = stored_objects, places = places, parents = parents, parts = parts }
  self.ids, self.lacking = template.order, lacking
  self.context = {
    object_of = function(id)
      return self.made[places[id]] or nil
    end,
  }
  return setmetatable(self, Blueprint)
end

--- That of a prefab or a model.
---@param reference any
---@return engine.Blueprint
function Blueprint.of(reference)
  local template, path = templates.of(reference)
  if not template.blueprint then
    template.blueprint = Blueprint.new(template, path)
    template.blueprint.source = templates.source(reference)
  end
  return template.blueprint
end

---@param read engine.SceneFile
---@return engine.Blueprint
function Blueprint.of_scene(read)
  local template = templates.resolve(file.data_of(read).objects, read.path)
  local self = Blueprint.new(template, read.path, read.text)
  self.file = (self.lacking or next(template.sources)) and read or nil
  return self
end

--- The blueprint that the same file gives now.
---@return engine.Blueprint
function Blueprint:successor()
  return self.source and Blueprint.of(self.source)
    or self.file and Blueprint.of_scene(self.file)
    or self
end

--- Whether another blueprint makes the same.
---@param other engine.Blueprint
---@return boolean
function Blueprint:is_like(other)
  return #self.parts == #other.parts
    and json.equal(self.ids, other.ids)
    and json.equal(self.objects, other.objects)
end

--- What names a part in every version of its file.
---@param part engine.BlueprintPart
---@return string
function Blueprint:key_of(part)
  local owner = self.source and part.owner == 1 and "" or self.ids[part.owner]
  return table.concat({ owner, part.id, part.type.name }, " ")
end

--- What a field of a stored component is in one copy.
---@param field engine.Field
---@param stored engine.StoredComponent
---@param made (engine.Object|false)[]
---@return any
function Blueprint:value_of(field, stored, made)
  self.made = made
  local value = Schema.decode_field(field, stored.fields or NONE, self.context)
  self.made = nil
  return value
end

---@param scene engine.Scene
---@param stored engine.StoredObject
---@param parent? engine.Object
---@return engine.Object
local function make_object(scene, stored, parent)
  local object = objects.create(scene, stored.name or "Object", parent)
  build.pose(object, stored)
  build.flags(object, stored)
  return object
end

--- A copy's values. Only tables and references to objects need decoding again.
---@param part engine.DecodedComponent
---@param context engine.FieldContext
---@return table<string, any>
function Blueprint.values_for(part, context)
  if records.is_shared(part.values) then
    return part.values
  end
  local schema = assert(part.type).schema
  local values = schema:copy(part.values)
  for _, field in ipairs(schema.unshared) do
    values[field.name] = Schema.decode_field(field, part.stored.fields or NONE, context)
  end
  return values
end

--- Makes one object, without its components.
---@param scene engine.Scene
---@param place integer
---@param parent? engine.Object
---@return engine.Object
function Blueprint:make_object(scene, place, parent)
  return make_object(scene, self.objects[place], parent)
end

--- Makes one component of a copy.
---@param part engine.BlueprintPart
---@param made (engine.Object|false)[]
function Blueprint:attach(part, made)
  self.made = made
  local values = Blueprint.values_for(part, self.context)
  self.made = nil
  records.attach(made[part.owner], part.type, values, part.stored.enabled ~= false)
end

--- Makes every object, and returns them depth first, with this blueprint at 0.
---@param scene engine.Scene
---@param parent? engine.Object
---@return engine.Object[]
function Blueprint:make(scene, parent)
  local stored, parents, parts = self.objects, self.parents, self.parts
  local made = new_table(#stored, 0)
  made[0] = self
  for place = 1, #stored do
    made[place] =
      make_object(scene, stored[place], parents[place] and made[parents[place]] or parent)
  end

  -- Components come second, so that their references can point at any object.
  self.made = made
  for index = 1, #parts do
    local part = parts[index]
    local values = Blueprint.values_for(part, self.context)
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
