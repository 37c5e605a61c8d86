-- Works out the shape of each object of a blueprint: once for all that are alike.

local buffer = require("string.buffer")
local inherit = require("engine.scene.inherit")

---@class engine.Shapes
---@field private blueprint engine.Blueprint
---@field private components table<string, engine.BlueprintComponent> By their stored data.
---@field private own table<integer, engine.Shape> By traits.
---@field private overridden table<integer, table<engine.Blueprint, engine.Shape[]>> By traits.
local Shapes = {}
Shapes.__index = Shapes

local NONE = {}

---@param blueprint engine.Blueprint
---@return engine.Shapes
function Shapes.new(blueprint)
  return setmetatable({ blueprint = blueprint, components = {}, own = {}, overridden = {} }, Shapes)
end

---@private
---@param stored engine.StoredComponent
---@param entry integer
---@param rank integer
---@return engine.BlueprintComponent
function Shapes:component(stored, entry, rank)
  local key = buffer.encode(stored)
  self.components[key] = self.components[key]
    or { stored = stored, home = self.blueprint, entry = entry, rank = rank, values = NONE }
  return self.components[key]
end

---@param stored engine.StoredObject
---@return engine.Shape
local function without_components(stored)
  local enabled = stored.enabled ~= false
  return { enabled = enabled, layer = stored.layer, tags = stored.tags, components = {} }
end

--- That of an entry which inherits nothing.
---@param entry integer
---@return engine.Shape
function Shapes:of_own(entry)
  local entries = self.blueprint.entries
  local number = entries.rows[entry].traits
  if not self.own[number] then
    local traits = entries.traits[number]
    local shape = without_components(traits)
    for rank, id in ipairs(inherit.component_ids(traits)) do
      shape.components[rank] = self:component(traits.components[id], entry, rank)
    end
    self.own[number] = shape
  end
  return self.own[number]
end

---@param stored engine.StoredComponent?
---@return boolean
local function refers_to_objects(stored)
  return inherit.rename_references(stored, tostring) ~= stored
end

--- A component that no override touches stays the source's own.
---@private
---@param row engine.BlueprintRow
---@param traits engine.StoredObject
---@return engine.Shape
---@return boolean reusable False if it holds ids from inside this one instance.
function Shapes:merge(row, traits)
  local source, base = self.blueprint.sources[row.instance], self.blueprint:base_of_row(row)
  local inherited = {}
  for rank, id in ipairs(source:component_ids(row.source_place)) do
    inherited[id] = source.shapes[row.source_place].components[rank]
  end

  local merged, overrides = assert(inherit.merge(base, traits)), traits.components or NONE
  local shape, reusable = without_components(merged), true
  shape.component_ids = inherit.component_ids(merged)
  for rank, id in ipairs(shape.component_ids) do
    shape.components[rank] = inherited[id]
    if overrides[id] then
      shape.components[rank] = self:component(merged.components[id], row.entry, rank)
      shape.components[rank].base = inherited[id]
    end
  end
  for id, override in pairs(overrides) do
    reusable = reusable and not (inherited[id] and refers_to_objects(inherited[id].stored))
    shape.has_unmatched = shape.has_unmatched
      or not (inherited[id] or override.type or override.removed)
  end
  return shape, reusable
end

--- That of an instance, or of an object inside one, that has an entry.
---@param row engine.BlueprintRow
---@return engine.Shape
function Shapes:of_overridden(row)
  local entries, source = self.blueprint.entries, self.blueprint.sources[row.instance]
  local number = entries.rows[row.entry].traits
  local by_source = self.overridden[number] or {}
  local by_place = by_source[source] or {}
  local shape = by_place[row.source_place]
  if not shape then
    local reusable
    shape, reusable = self:merge(row, entries.traits[number])
    self.overridden[number], by_source[source] = by_source, by_place
    by_place[row.source_place] = reusable and shape or nil
  end
  return shape
end

return Shapes
