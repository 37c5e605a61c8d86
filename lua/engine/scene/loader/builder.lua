-- Makes a blueprint's objects and components: for a scene, a spawned prefab, a document or a paste,
-- all at once or a range at a time.

local Schema = require("engine.core.schema")
local decode = require("engine.scene.loader.decode")
local native = require("engine.native.scene")
local new_table = require("table.new")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")

--- The objects made from a blueprint, by place, with that blueprint at 0.
---@alias engine.Instance table<integer, any>

--- How a build differs from that of a game's new objects.
---@class engine.BuildOptions
---@field revive? fun(place: integer): engine.Object, engine.Transform The Lua values to use.
---@field records? engine.ComponentRecord[] Gets each component that is made.
---@field outside? fun(id: string): engine.Object? For a reference to what is not among them.

local Builder = {}

local NONE = {}

--- Leads the references of the component that is being made to the objects made with it.
local context = {}

---@param id string
---@return engine.Object?
function context.object_of(id)
  local blueprint = context.made[0] ---@type engine.Blueprint
  id = blueprint:local_id(context.place, context.home, id)
  return context.made[blueprint:place_of(id)] or context.outside and context.outside(id) or nil
end

--- Makes one object, without its components.
---@param blueprint engine.Blueprint
---@param place integer
---@param scene engine.Scene
---@param parent? engine.Object
---@param object? engine.Object As `objects.create` takes it, with its transform.
---@param transform? engine.Transform
---@return engine.Object
function Builder.make_object(blueprint, place, scene, parent, object, transform)
  local row, shape = blueprint.rows[place], blueprint.shapes[place]
  local made = objects.create(scene, row.name, parent, object, transform)
  local handle, pose = made._handle, row.pose
  native.set_position(handle, pose[0], pose[1], pose[2])
  native.set_rotation(handle, pose[3], pose[4], pose[5], pose[6])
  native.set_scale(handle, pose[7], pose[8], pose[9])
  if not shape.enabled then
    native.set_enabled(handle, false)
  end
  if shape.layer or shape.tags then
    objects.set_labels(made, shape.layer, shape.tags)
  end
  return made
end

--- One object's own values. Only tables and references to objects need decoding again.
---@param component engine.BlueprintComponent
---@param made engine.Instance
---@param place integer
---@param outside? fun(id: string): engine.Object?
---@return table<string, any>
local function copy_values(component, made, place, outside)
  local schema = assert(component.type).schema
  local values = schema:copy(component.values)
  if schema.unshared[1] then
    context.made, context.place, context.home, context.outside =
      made, place, component.home, outside
    for _, field in ipairs(schema.unshared) do
      values[field.name] = Schema.decode_field(field, component.stored.fields or NONE, context)
    end
    context.made, context.home, context.outside = nil, nil, nil
  end
  return values
end

--- Makes one component, which has been decoded.
---@param component engine.BlueprintComponent
---@param made engine.Instance
---@param place integer Of its object.
---@param outside? fun(id: string): engine.Object?
---@return engine.ComponentRecord
function Builder.attach(component, made, place, outside)
  local values = component.values
  if not records.is_shared(values) then
    values = copy_values(component, made, place, outside)
  end
  return (records.attach(made[place], component.type, values, component.stored.enabled ~= false))
end

--- Makes a range of what there is to make. The objects come first and then the components, so that
--- references can point at any object.
---@param made engine.Instance
---@param first integer
---@param last integer
---@param scene engine.Scene
---@param parent? engine.Object
---@param options engine.BuildOptions
function Builder.make_range(made, first, last, scene, parent, options)
  local blueprint = made[0] ---@type engine.Blueprint
  local count, rows, parts, revive =
    blueprint.count, blueprint.rows, blueprint.parts, options.revive
  ---@cast parts -nil
  for place = first, math.min(last, count) do
    local above, object, transform = rows[place].parent, nil, nil
    if revive then
      object, transform = revive(place)
    end
    made[place] = Builder.make_object(
      blueprint,
      place,
      scene,
      above > 0 and made[above] or parent,
      object,
      transform
    )
  end
  for index = math.max(first - count, 1), last - count do
    local record =
      Builder.attach(parts.components[index], made, parts.owners[index], options.outside)
    if options.records then
      options.records[#options.records + 1] = record
    end
  end
end

---@param blueprint engine.Blueprint
---@return engine.Instance made With no objects yet.
---@return integer total How many objects and components there are to make.
function Builder.begin(blueprint)
  local made = new_table(blueprint.count, 0)
  made[0] = blueprint
  return made, blueprint.count + decode.parts(blueprint).count
end

--- Makes all of a blueprint now.
---@param blueprint engine.Blueprint
---@param scene engine.Scene
---@param parent? engine.Object
---@param options? engine.BuildOptions
---@return engine.Instance
function Builder.make(blueprint, scene, parent, options)
  local made, total = Builder.begin(blueprint)
  Builder.make_range(made, 1, total, scene, parent, options or NONE)
  return made
end

--- Those of an instance's objects that are at its blueprint's top level.
---@param made engine.Instance
---@return engine.Object[]
function Builder.tops(made)
  local tops, rows = {}, made[0].rows
  for place = 1, #made do
    tops[#tops + 1] = rows[place].parent == 0 and made[place] or nil
  end
  return tops
end

return Builder
