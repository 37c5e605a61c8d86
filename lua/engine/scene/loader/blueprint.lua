-- A scene, a prefab or a model as one flat list of objects, depth first, with every instance in it
-- expanded. An object's place is its number in that list. resolve.lua makes one, and builder.lua
-- makes its objects.
--
-- A row says where its object came from, so ids and stored data are worked out only when asked for.

local ffi = require("ffi")
local inherit = require("engine.scene.inherit")

ffi.cdef([[
  struct blueprint_row {
    const double *pose;
    const char *name;
    double order;
    int32_t parent, entry, instance, source_place;
  };
]])

---@class engine.BlueprintRow
---@field pose number[] From 0, as an entry's.
---@field name any A C string.
---@field order number
---@field parent integer A place; 0 at the top level.
---@field entry integer What the file has for it, or 0.
---@field instance integer The entry of the instance that it is the top of, or is inside; or 0.
---@field source_place integer Its place in that instance's source.

--- What objects have besides a name and a pose. Those that are alike share one.
---@class engine.Shape
---@field enabled boolean
---@field layer? string
---@field tags? string[]
---@field components engine.BlueprintComponent[] In order.
---@field component_ids? string[] If overrides have made it. Otherwise each object has its own.
---@field has_unmatched? boolean It overrides a component that the source does not have.

---@class engine.BlueprintComponent
---@field stored engine.StoredComponent
---@field home engine.Blueprint Whose ids its references to objects are.
---@field entry integer The first there that has it.
---@field rank integer Its place among that object's components.
---@field base? engine.BlueprintComponent What it overrides.
---@field problems? engine.FieldProblem[] Once it is decoded.
---@field type? engine.ComponentType Once it is decoded, if there is such a type.
---@field values table<string, any> Once it is decoded. It has no references to objects.
---@field revision? integer Of the component types, when it was decoded.

---@class engine.Blueprint
---@field entries engine.Entries
---@field path string
---@field count integer
---@field rows engine.BlueprintRow[] By place.
---@field shapes engine.Shape[] By place.
---@field sources table<integer, engine.Blueprint> By the entry of each instance.
---@field source_paths table<string, true> Of the prefabs and models in it, at any depth.
---@field first_slots integer[] By entry, its slot; an instance's objects have those that follow.
---@field places integer[] By slot; 0 for an object that is left out.
---@field strays table<string, string> The parent named by each object that cannot be under it.
---@field reported table<string, true> The problems that have been told.
---@field asset? engine.Asset The prefab or model that it is of.
---@field broken? boolean It stands in for one that is missing or unreadable.
---@field importing? boolean It lacks the nodes of a model that is still being imported.
---@field parts? engine.Parts Its components, once they are decoded.
---@field private listed? table The top's id and, by place, what `stored` gave for an instance.
local Blueprint = {}
Blueprint.__index = Blueprint

--- Empty rows, from 1.
---@param count integer
---@return engine.BlueprintRow[]
function Blueprint.new_rows(count)
  return ffi.new("struct blueprint_row[?]", count + 1) --[[@as any]]
end

---@param row engine.BlueprintRow
---@return string
function Blueprint:id_of_row(row)
  if row.source_place <= 1 then
    return self.entries:id(row.entry)
  end
  return self.entries:id(row.instance) .. "/" .. self.sources[row.instance]:id(row.source_place)
end

---@param place integer
---@return string
function Blueprint:id(place)
  return self:id_of_row(self.rows[place])
end

--- The place in this prefab or model that an id in an instance of it stands for.
---@param id string The instance's own, or that of an object inside it.
---@return integer?
function Blueprint:source_place_of(id)
  local instance = inherit.instance_of(id)
  if not instance then
    return 1
  end
  local place = self:place_of(id:sub(#instance + 2))
  return place ~= 1 and place or nil
end

--- The slot of an id, as resolve.lua allots them; 0 if the file and its sources have no such id.
---@param id string
---@return integer
function Blueprint:slot_of(id)
  local entry = self.entries:index_of(inherit.instance_of(id) or id)
  local source = self.sources[entry]
  local place = source and source:source_place_of(id) or not inherit.instance_of(id) and 1
  return entry and place and self.first_slots[entry] + place - 1 or 0
end

---@param id string
---@return integer? place Nil if there is no such object.
function Blueprint:place_of(id)
  local place = self.places[self:slot_of(id)]
  return place > 0 and place or nil
end

--- What an instance of this prefab or model inherits for one object, under the ids of its own file.
---@param instance string The instance's id.
---@param place integer
---@return engine.StoredObject
function Blueprint:inherited(instance, place)
  self.listed = self.listed or { top = self:id(1) }
  self.listed[place] = self.listed[place] or self:stored(place)
  return inherit.base(self.listed[place], instance, self.listed.top)
end

--- What an object inherits, if it is an instance or inside one.
---@param row engine.BlueprintRow
---@return engine.StoredObject?
function Blueprint:base_of_row(row)
  local source = self.sources[row.instance]
  return source and source:inherited(self.entries:id(row.instance), row.source_place)
end

--- An object as it is, overrides and all. The result shares tables with others: do not change
--- those.
---@param place integer
---@return engine.StoredObject
function Blueprint:stored(place)
  local row = self.rows[place]
  local own = row.entry > 0 and self.entries:stored(row.entry) or nil
  local stored = assert(inherit.merge(self:base_of_row(row), own))
  stored.parent = row.parent > 0 and self:id(row.parent) or nil
  return stored
end

--- The ids of an object's components, in the order of its shape's.
---@param place integer
---@return string[]
function Blueprint:component_ids(place)
  local row = self.rows[place]
  if row.instance == 0 then
    return self.entries:component_ids(row.entry)
  end
  return self.shapes[place].component_ids
    or self.sources[row.instance]:component_ids(row.source_place)
end

--- What an id that a component refers to is here, where the component may be inherited.
---@param place integer Of the component's object.
---@param home engine.Blueprint The component's.
---@param id string
---@return string
function Blueprint:local_id(place, home, id)
  if home == self then
    return id
  end
  local row = self.rows[place]
  local source = self.sources[row.instance]
  local inner = source:local_id(row.source_place, home, id)
  return inherit.inner_id(self.entries:id(row.instance), source:id(1), inner)
end

return Blueprint
