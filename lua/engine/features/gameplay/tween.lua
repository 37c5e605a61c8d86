-- Tweens: moving some fields of a target to new values over time.

local Task = require("engine.features.gameplay.task")
local arguments = require("engine.features.gameplay.arguments")
local base = require("engine.core.schema.base")
local color = require("engine.core.math.color")
local component = require("engine.scene.component")
local easing = require("engine.features.gameplay.easing")
local expect = require("engine.core.expect")
local quat = require("engine.core.math.quat")
local suggest = require("engine.core.suggest")
local vec2 = require("engine.core.math.vec2")
local vec3 = require("engine.core.math.vec3")
local vec4 = require("engine.core.math.vec4")

---@class engine.TweenOptions: engine.TaskOptions
---@field ease? string|fun(t: number): number By default "linear".
---@field delay? number The tween starts from the values that it finds after this many seconds.
---@field loops? number How many times it plays; math.huge for ever.
---@field yoyo? boolean Every second play goes backwards.

---@class engine.TweenTrack
---@field key string
---@field from any
---@field to any
---@field field? engine.Field

local OPTIONS =
  { unscaled = "boolean", ease = "any", delay = "number", loops = "number", yoyo = "boolean" }
local VALUE_TYPES = { vec2 = vec2, vec3 = vec3, vec4 = vec4, quat = quat, color = color }

--- Which tween moves each field of each target: the one that began last. They are numbers, since
--- a value that held its weak key would keep it alive.
---@type table<any, table<string, integer>>
local drivers = setmetatable({}, { __mode = "k" })
local last_number = 0

---@param value any
---@return string? kind Nil if it cannot be tweened.
local function kind_of(value)
  for name, value_type in pairs(VALUE_TYPES) do
    if value_type.is(value) then
      return name
    end
  end
  return type(value) == "number" and "number" or nil
end

--- In the order of their keys, so that every run writes them alike.
---@param target any
---@param values table<string, any>
---@return engine.TweenTrack[]
local function make_tracks(target, values)
  local tracks = {}
  local fields = component.is(target) and component.record_of(target).type.schema.by_name or {}
  for key, to in pairs(expect("the values", "table", values)) do
    local from = target[expect("a field's name", "string", key)]
    local kind = kind_of(from)
    if not kind then
      error(("'%s' cannot be tweened: it is %s"):format(key, base.describe(from)), 0)
    elseif kind_of(to) ~= kind then
      error(("'%s' %s"):format(key, select(2, base.refuse("a " .. kind, to))), 0)
    end
    tracks[#tracks + 1] = { key = key, to = to, field = fields[key] }
  end
  table.sort(tracks, function(a, b)
    return a.key < b.key
  end)
  return tracks
end

---@param track engine.TweenTrack
---@param t number
---@return any
local function value_at(track, t)
  local from, to, field = track.from, track.to, track.field
  local value = t == 1 and to or quat.is(from) and from:slerp(to, t) or from + (to - from) * t
  if field and type(value) == "number" then
    -- A curve may overshoot what the field can hold.
    value = math.max(field.min or value, math.min(value, field.max or value))
    return field.kind == "integer" and math.floor(value + 0.5) or value
  end
  return value
end

---@param ease any
---@return fun(t: number): number
local function curve_of(ease)
  return type(ease) == "function" and ease
    or easing[ease]
    or error(("there is no ease '%s'%s"):format(tostring(ease), suggest(ease, easing)), 0)
end

--- Takes over the tracks' fields, at the values they have now.
---@param target any
---@param tracks engine.TweenTrack[]
---@return integer number
local function take_over(target, tracks)
  last_number, drivers[target] = last_number + 1, drivers[target] or {}
  for _, track in ipairs(tracks) do
    track.from, drivers[target][track.key] = target[track.key], last_number
  end
  return last_number
end

--- Moves fields of `target` (a transform, a component or any table) to `values`.
---@param owner engine.Owner
---@param target any
---@param values table<string, any> Numbers, vectors, rotations or colours.
---@param seconds number For one play.
---@param options? engine.TweenOptions
---@return engine.Task
return function(owner, target, values, seconds, options)
  options = arguments.options(options, OPTIONS)
  local mortal = type(target) == "cdata" or component.is(expect("the target", "table", target))
  local tracks, curve = make_tracks(target, values), curve_of(options.ease or "linear")
  local delay, loops = arguments.seconds("the delay", options.delay or 0), options.loops or 1
  arguments.seconds("the duration", seconds)
  if loops ~= math.huge and (loops < 1 or loops % 1 ~= 0) then
    error("loops " .. select(2, base.refuse("a whole number from 1 up, or math.huge", loops)), 0)
  end

  local number
  local tween = Task.start(owner, options.unscaled or false, function(task)
    if mortal and not target.alive then
      return task:_end(false)
    end
    number = number or take_over(target, tracks)

    local elapsed = math.max(task:_now() - task._due, 0)
    local finished = seconds == 0 or elapsed + Task.SLACK >= seconds * loops
    local play = finished and loops - 1 or math.floor(elapsed / seconds)
    local t = finished and 1 or elapsed / seconds - play
    t = options.yoyo and play % 2 == 1 and 1 - t or t

    local moved = tracks[1] == nil
    for _, track in ipairs(tracks) do
      if drivers[target][track.key] == number then
        target[track.key], moved = value_at(track, finished and t or curve(t)), true
      end
    end
    if finished or not moved then
      task:_end(moved)
    end
  end)
  tween:_sleep(delay)
  number = delay == 0 and take_over(target, tracks) or nil
  return tween
end
