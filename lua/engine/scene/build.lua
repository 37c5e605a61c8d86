-- Reads stored poses and components, for games and documents alike.

local json = require("engine.core.json")
local log = require("engine.core.log")
local native = require("engine.native.scene")
local objects = require("engine.scene.objects")
local types = require("engine.scene.component_types")

local build = {}

--- Where stored objects came from, for resolving references and reporting problems once each.
---@class engine.Origin: engine.FieldContext
---@field path string
---@field text? string The file's text, which gives problems their line.
---@field reported table<string, true>

local NONE = {}
local ORIGIN = { 0, 0, 0 }
local UPRIGHT = { 0, 0, 0, 1 }
local UNSCALED = { 1, 1, 1 }

---@param origin engine.Origin
---@param keys string[]
---@param message string
local function report(origin, keys, message)
  if not origin.reported[message] then
    origin.reported[message] = true
    local line = origin.text and ":" .. json.line_of(origin.text, keys) or ""
    log.error(("%s%s: %s"):format(origin.path, line, message))
  end
end

---@param object engine.Object
---@param stored engine.StoredObject
function build.pose(object, stored)
  local position, rotation = stored.position or ORIGIN, stored.rotation or UPRIGHT
  local scale, handle = stored.scale or UNSCALED, object._handle
  native.set_position(handle, position[1], position[2], position[3])
  native.set_rotation(handle, rotation[1], rotation[2], rotation[3], rotation[4])
  native.set_scale(handle, scale[1], scale[2], scale[3])
end

--- Gives a new object its `enabled`, layer and tags.
---@param object engine.Object
---@param stored engine.StoredObject
function build.flags(object, stored)
  if stored.enabled == false then
    native.set_enabled(object._handle, false)
  end
  if stored.layer or stored.tags then
    objects.set_labels(object, stored.layer, stored.tags)
  end
end

--- A stored component's type and values; nil if there is no such type.
---@param stored engine.StoredComponent
---@param object_id string
---@param id string
---@param origin engine.Origin
---@return engine.ComponentType? type
---@return table<string, any> values
function build.decode(stored, object_id, id, origin)
  local component_type = types.find(stored.type)
  if not component_type then
    if not types.is_broken(stored.type) then
      report(origin, { object_id, id, "type" }, types.unknown(stored.type))
    end
    return nil, NONE
  end

  local values, problems = component_type.schema:decode(stored.fields or NONE, origin)
  for _, problem in ipairs(problems or NONE) do
    report(origin, { object_id, id, problem.key }, problem.message)
  end
  return component_type, values
end

return build
