-- `engine.behaviour`: a component type written in Lua. In a running game an instance is a plain
-- table that holds its own fields, so that reading one costs nothing more.

local component = require("engine.scene.component")
local expect = require("engine.expect")
local hooks = require("engine.scripts.hooks")
local scripts = require("engine.scripts")
local types = require("engine.components.types")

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
---@field on_collision_enter? engine.ContactHook
---@field on_collision_stay? engine.ContactHook
---@field on_collision_exit? engine.ContactHook
---@field on_trigger_enter? engine.ContactHook
---@field on_trigger_stay? engine.ContactHook
---@field on_trigger_exit? engine.ContactHook
---@field on_joint_break? fun(self: engine.Self, joint: engine.Component)
---@field [string] any

local behaviour = {}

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

---@param instance table
---@param key any
---@return any
local function read_member(instance, key)
  local record = component.record_of(instance)
  local method = record.type.class[key]
  if method ~= nil then
    return method
  elseif key == "enabled" then
    return record.enabled
  elseif key == "alive" then
    return record.active ~= nil
  end

  local field = record.type.schema.by_name[key]
  return field and is_watched(field) and component.read(record, field) or nil
end

---@param instance table
---@param key any
---@param value any
local function write_member(instance, key, value)
  local field = component.record_of(instance).type.schema.by_name[key]
  if key == "alive" then
    error("'alive' cannot be set", 0)
  elseif key == "enabled" or (field and is_watched(field)) then
    component.write(instance, key, value)
  else
    rawset(instance, key, value)
  end
end

local Instance = {
  __index = read_member,
  __newindex = write_member,
  __tostring = function(instance)
    return component.record_of(instance).type.name
  end,
}

---@param record engine.ComponentRecord
local function attach(record)
  local game = record.scene._game
  if not game then
    return
  end

  local instance = { object = record.object }
  for _, field in ipairs(record.type.schema.fields) do
    if not is_watched(field) then
      instance[field.name] = record.values[field.name]
    end
  end
  component.bind(setmetatable(instance, Instance), record)
  game.behaviours:add(record)
end

---@param record engine.ComponentRecord
---@param active boolean
local function activate(record, active)
  if record.group then
    record.scene._game.behaviours:activate(record, active)
  end
  if record.type.class.draw_gizmos then
    record.scene._gizmos[record] = active or nil
  end
end

---@param record engine.ComponentRecord
local function detach(record)
  if record.group then
    record.scene._game.behaviours:remove(record)
  end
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
    attach = attach,
    activate = activate,
    detach = detach,
  })
  if scripts.loading then
    table.insert(scripts.modules[scripts.loading].types, declared)
  end
  return class
end

return behaviour
