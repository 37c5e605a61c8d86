-- Runs the `draw_gizmos` hooks of a scene's behaviours.

local component = require("engine.scene.component")
local errors = require("engine.runtime.scripts.errors")
local lines = require("engine.features.gameplay.lines")
local owners = require("engine.features.gameplay.owners")
local script_monitor = require("engine.core.script_monitor")

local COMMON = { object = true, enabled = true, alive = true }

--- One instance that had to be stopped is enough to tell of its class.
---@type table<engine.ComponentType, true>
local runaways = setmetatable({}, { __mode = "k" })

--- What the hook gets as `self`. As in a game, it may keep private values in it.
---@param record engine.BehaviourRecord
---@return table
local function new_instance(record)
  local proxy, of = component.proxy_of(record), record.type
  return setmetatable({}, {
    __index = function(_, key)
      if COMMON[key] or of.schema.by_name[key] then
        return proxy[key]
      end
      return of.class[key]
    end,
    __newindex = function(instance, key, value)
      if not component.write(proxy, key, value) then
        rawset(instance, key, value)
      end
    end,
  })
end

--- One that raises is reported, and rests until its script is loaded again.
---@param scene engine.Scene
---@param line fun(from: engine.Vec3, to: engine.Vec3, color: engine.Color)
return function(scene, line)
  lines.redirected = line
  for record in pairs(scene._gizmos) do
    local resting = record.gizmos_failed or runaways[record.type]
    if not resting and (record.started or not scene._game) then
      record.instance = record.instance or scene._game and record.proxy or new_instance(record)
      local caller = script_monitor.enter(record.type.path)
      local ok, failure = errors.call(record.type.class.draw_gizmos, record.instance)
      script_monitor.leave(caller)
      if not ok then
        record.gizmos_failed, runaways[record.type] = true, failure.runaway
        owners.report(record.proxy, failure)
      end
    end
  end
  lines.redirected = nil
end
