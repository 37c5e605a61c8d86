-- `engine.behaviour`: a component type written in Lua. In a running game an instance is a plain
-- table that holds its own fields, so that reading one costs nothing more.

local component = require("engine.scene.component")
local expect = require("engine.core.expect")
local hooks = require("engine.runtime.scripts.hooks")
local native = require("engine.native.scene")
local scripts = require("engine.runtime.scripts")
local types = require("engine.scene.component_types")

--- A behaviour's own code may keep anything in it.
---@alias engine.Self engine.Behaviour|table

---@alias engine.Hook fun(self: engine.Self)
---@alias engine.StepHook fun(self: engine.Self, dt: number)
---@alias engine.ContactHook fun(self: engine.Self, other: engine.Object, contact: engine.Contact)

---@class engine.Behaviour
---@field object engine.Object
---@field enabled boolean
---@field alive boolean
---@field start? engine.Hook
---@field fixed_update? engine.StepHook
---@field update? engine.StepHook
---@field late_update? engine.StepHook
---@field destroy? engine.Hook
---@field draw_gizmos? engine.Hook
---@field on_enable? engine.Hook
---@field on_disable? engine.Hook
---@field on_reload? engine.Hook
---@field on_collision_enter? engine.ContactHook
---@field on_collision_stay? engine.ContactHook
---@field on_collision_exit? engine.ContactHook
---@field on_trigger_enter? engine.ContactHook
---@field on_trigger_stay? engine.ContactHook
---@field on_trigger_exit? engine.ContactHook
---@field on_joint_break? fun(self: engine.Self, joint: engine.Component)
---@field [string] any

local behaviour = {}

-- What an instance holds besides its fields: its object and its record.
local OTHER_KEYS = 2

---@class engine.WatchedField
---@field name string
---@field is_object boolean
---@field values table<table, any> A copy of each instance's, with false for nil.

local UNNOTED = { values = {} }

local RESERVED = { object = true, enabled = true, alive = true }
for _, name in ipairs(hooks.NAMES) do
  RESERVED[name] = true
end

--- References stay in the record, where reading and writing them can be watched.
---@param field engine.Field
---@return boolean
local function is_watched(field)
  return field.kind == "object" or field.kind == "asset"
end

--- Notes what an instance's references are now, or with `gone`, forgets them.
---@param record engine.BehaviourRecord
---@param gone? boolean
function behaviour.note_references(record, gone)
  local fields = record.type.watched_fields --[[@as engine.WatchedField[] ]]
  for index = 1, record.group and #fields or 0 do
    local field, value = fields[index], nil
    if not gone then
      value = record.values[field.name] or false
    end
    field.values[record.proxy] = value
  end
end

---@param instance table
---@param key string
---@return any
local function read_from_record(instance, key)
  local record = component.record_of(instance)
  if key == "enabled" then
    return record.enabled
  elseif key == "alive" then
    return record.active ~= nil
  end
  return (component.read(record, record.type.schema.by_name[key]))
end

--- The metatable of a class's instances. Their records lie far from them in memory, so methods,
--- references and private values are all reached without.
---@param of engine.ComponentType
---@return table
local function metatable_of(of)
  local class, watched = assert(of.class), { enabled = UNNOTED, alive = UNNOTED }
  for _, field in ipairs(of.watched_fields) do
    watched[field.name] = field
  end

  return {
    __index = function(instance, key)
      local member, field = class[key], watched[key]
      if member ~= nil or not field then
        return member
      end
      local value = field.values[instance]
      if value == nil then
        return (read_from_record(instance, key))
      end
      return value and (not field.is_object or native.alive(value._handle)) and value or nil
    end,
    __newindex = function(instance, key, value)
      if not watched[key] then
        rawset(instance, key, value)
      elseif key == "alive" then
        error("'alive' cannot be set", 0)
      else
        component.write(instance, key, value)
      end
    end,
    __tostring = function()
      return of.name
    end,
  }
end

--- Works out how a class's instances hold their fields.
---@param of engine.ComponentType
local function lay_out(of)
  of.own_fields, of.watched_fields = {}, {}
  for _, field in ipairs(of.schema.fields) do
    if is_watched(field) then
      local watched = { name = field.name, is_object = field.kind == "object", values = {} }
      table.insert(of.watched_fields, watched)
    else
      table.insert(of.own_fields, field.name)
    end
  end
  of.metatable = metatable_of(of)
end

---@param record engine.BehaviourRecord
local function attach(record)
  local game, of = record.scene._game, record.type
  if not game then
    return
  end

  local own = of.own_fields --[[@as string[] ]]
  local instance = game.behaviours:add(record, #own + OTHER_KEYS)
  instance.object = record.object
  for index = 1, #own do
    instance[own[index]] = record.values[own[index]]
  end
  component.bind(setmetatable(instance, of.metatable), record)
  behaviour.note_references(record)
end

---@param record engine.BehaviourRecord
---@param active boolean
local function activate(record, active)
  if record.group then
    record.scene._game.behaviours:activate(record, active)
  end
  if record.type.class.draw_gizmos then
    record.scene._gizmos[record] = active or nil
  end
end

---@param record engine.BehaviourRecord
local function detach(record)
  if record.group then
    record.scene._game.behaviours:remove(record)
  end
  behaviour.note_references(record, true)
end

---@class engine.BehaviourOptions
---@field order? number Classes with a lower order update first. The default is 0.
---@field buttons? string[] Methods that the inspector offers, each as one undo step.

--- Declares a behaviour, and returns the class to put its hooks and methods in.
---@param name string
---@param fields? table<string, engine.Field>
---@param options? engine.BehaviourOptions
---@return engine.Self class
function behaviour.declare(name, fields, options)
  expect("a behaviour's name", "string", name)
  for key in pairs(expect("a behaviour's fields", "table", fields or {})) do
    if RESERVED[key] or tostring(key):find("^on_") then
      error(("%s cannot have a field called '%s': that name is reserved"):format(name, key), 0)
    end
  end

  local class = { __name = name }
  local declared = types.define({
    name = name,
    fields = fields or {},
    icon = "code",
    class = class,
    path = scripts.loading,
    order = expect("a behaviour's order", "number", options and options.order or 0),
    buttons = expect("a behaviour's buttons", "table", options and options.buttons or {}),
    shares_values = true,
    attach = attach,
    ---@param record engine.BehaviourRecord
    changed = function(record)
      behaviour.note_references(record, record.leaving)
    end,
    activate = activate,
    detach = detach,
  })
  lay_out(declared)
  if scripts.loading then
    table.insert(scripts.modules[scripts.loading].types, declared)
  end
  return class
end

return behaviour
