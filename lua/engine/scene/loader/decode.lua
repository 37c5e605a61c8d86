-- Decodes stored components into the values that live ones hold, and reports what is wrong.

local ffi = require("ffi")
local json = require("engine.core.json")
local log = require("engine.core.log")
local records = require("engine.scene.records")
local slices = require("engine.core.slices")
local types = require("engine.scene.component_types")

local decode = {}

--- The file that stored objects came from, for reporting its problems once each.
---@class engine.Origin: engine.FieldContext
---@field path string
---@field text? string The file's text, which gives problems their line.
---@field reported table<string, true>

--- A blueprint's components whose types are known, in the order that they are made.
---@class engine.Parts
---@field count integer
---@field owners integer[] The place of each one's object.
---@field components engine.BlueprintComponent[]
---@field distinct engine.BlueprintComponent[] The same, with none twice.
---@field lacking boolean A component is left out, as its type is unknown.
---@field revision integer Of the component types.

local NONE = {}

--- A stored component's type and values; nil if there is no such type.
---@param stored engine.StoredComponent
---@param origin engine.Origin
---@param locate fun(): string, string Gives the ids of its object and of itself.
---@return engine.ComponentType? type
---@return table<string, any> values
---@return engine.FieldProblem[]? problems
function decode.component(stored, origin, locate)
  local of, values, problems = types.find(stored.type), NONE, nil
  if of then
    values, problems = of.schema:decode(stored.fields or NONE, origin)
  elseif not types.is_broken(stored.type) then
    problems = { { key = "type", message = types.unknown(stored.type) } }
  end

  for _, problem in ipairs(problems or NONE) do
    if not origin.reported[problem.message] then
      origin.reported[problem.message] = true
      local object_id, id = locate()
      local line = origin.text and ":" .. json.line_of(origin.text, { object_id, id, problem.key })
      log.error(("%s%s: %s"):format(origin.path, line or "", problem.message))
    end
  end
  return of, values, problems
end

---@param component engine.BlueprintComponent
local function decode_in_place(component)
  local home, base = component.home, component.base
  if component.revision == types.revision then
    return
  elseif base then
    -- What is wrong with an inherited value is told of the file that has it.
    decode_in_place(base)
    for _, problem in ipairs(base.problems or NONE) do
      home.reported[problem.message] = true
    end
  end

  local origin = { path = home.path, text = home.entries.text, reported = home.reported }
  local of, values, problems = decode.component(component.stored, origin, function()
    local id = home.entries:id(component.entry)
    local place = home:place_of(id)
    return id, place and home:component_ids(place)[component.rank] or id
  end)
  if of and of.shares_values and not of.schema.unshared[1] then
    records.share(values)
  end
  component.type, component.values = of, values
  component.problems, component.revision = problems, types.revision
end

---@param blueprint engine.Blueprint
---@return engine.Parts
local function gather(blueprint)
  local shapes, revision, most = blueprint.shapes, types.revision, 0
  local seen, distinct, lacking = {}, {}, false
  slices.each(blueprint.count, function(place)
    local shape = shapes[place]
    most = most + #shape.components
    if not seen[shape] then
      seen[shape] = true
      for _, component in ipairs(shape.components) do
        decode_in_place(component)
        distinct[#distinct + 1] = component.type and not seen[component] and component or nil
        seen[component], lacking = true, lacking or not component.type
      end
      slices.pause()
    end
  end)

  local owners, components, count = ffi.new("int32_t[?]", most + 1), {}, 0
  slices.each(blueprint.count, function(place)
    for _, component in ipairs(shapes[place].components) do
      if component.type then
        count = count + 1
        owners[count], components[count] = place, component
      end
    end
  end)

  local parts = { count = count, owners = owners, components = components, distinct = distinct }
  parts.lacking, parts.revision = lacking, revision
  return parts
end

--- A blueprint's components, decoded for the types that there are now.
---@param blueprint engine.Blueprint
---@return engine.Parts
function decode.parts(blueprint)
  if not (blueprint.parts and blueprint.parts.revision == types.revision) then
    blueprint.parts = gather(blueprint)
  end
  return blueprint.parts
end

return decode
