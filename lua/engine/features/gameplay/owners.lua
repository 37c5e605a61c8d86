-- The owner of a timer, tween, coroutine or connection: the behaviour, component or object that it
-- ends with, and that its errors are reported against.

local Behaviours = require("engine.runtime.behaviours")
local base = require("engine.core.schema.base")
local component = require("engine.scene.component")
local errors = require("engine.runtime.scripts.errors")
local log = require("engine.core.log")
local proxy_types = require("engine.scene.proxy_types")

local owners = {}

---@alias engine.Owner engine.Behaviour|engine.Component|engine.Object

--- Raises unless `owner` can own things.
---@param owner any
function owners.expect(owner)
  if not (component.is(owner) or proxy_types.is_object(owner)) then
    error("the owner " .. select(2, base.refuse("a behaviour, component or object", owner)), 0)
  end
end

--- The record of an owner that is a component. Only a behaviour's has a behaviour's state.
---@param owner any
---@return engine.BehaviourRecord?
local function record_of(owner)
  return component.is(owner) and component.record_of(owner) --[[@as any]] or nil
end

--- Whether `owner` is a behaviour that an error has disabled.
---@param owner any
---@return boolean
function owners.has_failed(owner)
  local record = record_of(owner)
  return record ~= nil and record.failed == true
end

--- Whether `owner` is a behaviour that has failed, or whose object is about to be destroyed.
---@param owner any
---@return boolean
function owners.is_resting(owner)
  local record = record_of(owner)
  return record and (record.failed or record.doomed) or false
end

--- The script that declares `owner`, if it is a behaviour.
---@param owner any
---@return string?
function owners.path(owner)
  return component.is(owner) and component.record_of(owner).type.path or nil
end

--- Logs a failure, naming the component and the object that it happened on. A running behaviour is
--- disabled, as it would be by an error in a hook.
---@param owner engine.Owner
---@param failure engine.Failure
function owners.report(owner, failure)
  local record = record_of(owner)
  failure = errors.failure(failure)
  if failure.exit then
    return
  elseif record and record.group and record.active ~= nil then
    Behaviours.fail(record, failure)
    return
  end

  local object = record and record.object or owner
  local message = errors.placed(failure, record and record.type.path or nil)
  local kind = record and record.type.name .. " " or ""
  local place = object.alive and ("'%s'"):format(object.name) or "a destroyed object"
  log.error(("%s (%son %s)"):format(message, kind, place), failure.stack)
end

return owners
