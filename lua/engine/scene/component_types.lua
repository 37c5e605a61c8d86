-- The component types that can be added by name: the built-in ones, and the project's behaviours.

local Schema = require("engine.core.schema")
local suggest = require("engine.core.suggest")

local types = {}

--- Rises whenever a name comes to mean another type, or none.
types.revision = 0

--- Each hook gets the component's record, and runs in games and documents alike.
---@class engine.ComponentDescription
---@field name string
---@field fields table<string, engine.Field>
---@field icon? string A Material Icons name.
---@field buttons? string[] Methods that the inspector offers.
---@field methods? table<string, fun(record: engine.ComponentRecord, ...: any): any>
---@field properties? table<string, engine.ComponentProperty> Live values that are never saved.
---@field attach? fun(record: engine.ComponentRecord) It has been added, and is not active yet.
---@field changed? fun(record: engine.ComponentRecord, field: string)
---@field activate? fun(record: engine.ComponentRecord, active: boolean)
---@field layer_changed? fun(record: engine.ComponentRecord) Its object is on another layer.
---@field detach? fun(record: engine.ComponentRecord) It is no longer active, and is going.
---@field preview? fun(record: engine.ComponentRecord) See engine.scene.preview, as for the next.
---@field preview_overlay? engine.PreviewOverlay
---@field only_one? string What it counts among, as "bodies", of which an object can use only one.
---@field rival_is_error? boolean A game reports a second of those as an error.
---@field validate? fun(values: table<string, any>): engine.FieldProblem[] For `lluna check`.
---@field sample? fun(values: table<string, any>, samples: engine.Samples) Adds what it could draw.
--- Starts slow work ahead of an object, once its assets are ready. `siblings` holds the values of
--- that object's other components, by their types' names.
---@field prepare? fun(values: table<string, any>, siblings?: table<string, table>): engine.Job?
---@field shares_values? boolean Nothing keeps or changes `record.values`, so copies may share it.
--- What `activate` makes does nothing unless its object is natively alive and active. So a
--- background load may activate it ahead, and remove it some frames after its object has gone.
---@field passive? boolean
---@field listed? boolean Scenes keep its active records at hand: see `Scene:_active`.

-- luacheck: push no max line length
---@alias engine.PreviewOverlay fun(scene: engine.Scene, target: integer, width: integer, height: integer)
-- luacheck: pop

---@class engine.ComponentProperty
---@field get fun(record: engine.ComponentRecord): any
---@field set? fun(record: engine.ComponentRecord, value: any)
---@field type? string In LuaCATS, for the stubs. By default, what `get` is annotated to return.

---@class engine.ComponentType: engine.ComponentDescription
---@field schema engine.Schema
---@field class? table A behaviour's methods.
---@field metatable? table Of a behaviour's instances in a game.
---@field own_fields? string[] The names of those that such an instance holds itself.
---@field watched_fields? engine.WatchedField[] The rest.
---@field path? string The script that declares a behaviour.
---@field order? number Behaviours with a lower order update first.

---@type table<string, engine.ComponentType>
local by_name = {}

--- Those that run while editing, in the order they were defined.
---@type engine.ComponentType[]
types.previewed = {}

--- Names that a script would have declared, had it loaded.
---@type table<string, true>
local broken = {}

--- Notes that the error behind a missing type has been reported already.
---@param name string
function types.mark_broken(name)
  broken[name] = true
end

---@param name string
---@return boolean
function types.is_broken(name)
  return broken[name] == true
end

---@param description engine.ComponentDescription
---@return engine.ComponentType
function types.define(description)
  local defined = description --[[@as engine.ComponentType]]
  local taken = by_name[defined.name]
  if taken or defined.name == "Transform" then
    local where = taken and taken.path and "is also declared in " .. taken.path
    error(("'%s' %s"):format(defined.name, where or "is the name of a built-in component"), 0)
  end

  defined.schema = Schema.new(defined.name, defined.fields)
  by_name[defined.name], types.revision = defined, types.revision + 1
  if defined.preview or defined.preview_overlay then
    defined.listed, types.previewed[#types.previewed + 1] = true, defined
  end
  return defined
end

function types.forget_broken()
  broken = {}
end

function types.forget_behaviours()
  types.revision = types.revision + 1
  for name, each in pairs(by_name) do
    by_name[name] = not each.class and each or nil
  end
end

--- Frees the names of some types.
---@param withdrawn engine.ComponentType[]
function types.withdraw(withdrawn)
  types.revision = types.revision + 1
  for _, each in ipairs(withdrawn) do
    by_name[each.name] = by_name[each.name] ~= each and by_name[each.name] or nil
  end
end

--- Gives withdrawn types their names back, where no other has taken them.
---@param withdrawn engine.ComponentType[]
function types.restore(withdrawn)
  types.revision = types.revision + 1
  for _, each in ipairs(withdrawn) do
    by_name[each.name] = by_name[each.name] or each
  end
end

---@param name string
---@return engine.ComponentType?
function types.find(name)
  return by_name[name]
end

---@param name any
---@return string
function types.unknown(name)
  if broken[name] then
    return ("the behaviour '%s' cannot be used until its script's error is mended"):format(name)
  elseif name == "Transform" then
    return "every object has exactly one Transform: object.transform"
  end
  return ("there is no component '%s'%s"):format(tostring(name), suggest(name, by_name))
end

--- The type of a name, or of the class that `engine.behaviour` returned. Raises if there is none.
---@param name string|table
---@return engine.ComponentType
function types.get(name)
  return by_name[type(name) == "table" and name.__name or name] or error(types.unknown(name), 0)
end

--- Every type, sorted by name.
---@return engine.ComponentType[]
function types.all()
  local list = {}
  for _, each in pairs(by_name) do
    list[#list + 1] = each
  end
  table.sort(list, function(a, b)
    return a.name < b.name
  end)
  return list
end

return types
