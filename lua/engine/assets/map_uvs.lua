-- The field that gives some of a material's maps a UV set and a transform of their own.

local Schema = require("engine.core.schema")
local base = require("engine.core.schema.base")
local field = require("engine.core.schema.field")
local json = require("engine.core.json")
local suggest = require("engine.core.suggest")

---@class engine.MapUvs
---@field set integer 1 or 2.
---@field scale engine.Vec2
---@field offset engine.Vec2
---@field rotation number

local ENTRY = field.record({
  set = field.integer(1, { min = 1, max = 2, label = "UV set" }),
  scale = field.vec2({ 1, 1 }),
  offset = field.vec2({ 0, 0 }),
  rotation = field.number(0, { angle = true }),
})

local MapUvs = base.kind("map_uvs")
MapUvs.mutable = true

--- `false` stands for no entry, with which a file undoes its base's.
---@param self engine.Field
---@param method "check"|"encode"|"decode"
---@param entries any
---@return table<string, engine.MapUvs|false>? converted
---@return string? problem
local function convert(self, method, entries)
  if not json.is_map(entries) then
    return base.refuse("a table of UVs by the names of maps", entries)
  end

  local converted, maps = {}, assert(self.schema).by_name
  for name, entry in pairs(entries) do
    if not maps[name] then
      return nil, ("has '%s', which is no map%s"):format(tostring(name), suggest(name, maps))
    end
    local problem
    if entry then
      entry, problem = ENTRY[method](ENTRY, entry)
    end
    if problem then
      return nil, ("has an entry (%s) that %s"):format(name, problem)
    end
    converted[name] = entry
  end
  return converted
end

for _, method in ipairs({ "check", "encode", "decode" }) do
  MapUvs[method] = function(self, entries)
    return convert(self, method, entries)
  end
end

--- Declares the field.
---@param maps string[] The names of the material's maps.
---@param options engine.FieldOptions
---@return engine.Field
return function(maps, options)
  local entries = {}
  for _, name in ipairs(maps) do
    entries[name] = ENTRY
  end
  return base.declare(MapUvs, {}, options, { schema = Schema.nested("map_uvs", entries) })
end
