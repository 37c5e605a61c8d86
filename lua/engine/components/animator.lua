-- Animator: plays a model's clips on the objects below it. docs/animation.md is its manual.

local Mixer = require("engine.graphics.mixer")
local Schema = require("engine.schema")
local Signal = require("engine.scripting.signal")
local expect = require("engine.expect")
local field = require("engine.schema.field")
local log = require("engine.log")
local rigging = require("engine.graphics.rigging")
local suggest = require("engine.suggest")
local systems = require("engine.runtime.systems")
local types = require("engine.components.types")

local NONE = {}

local OPTIONS = Schema.new("options", {
  fade = field.number(0, { min = 0 }),
  loop = field.boolean(true),
  from = field.number(0, { min = 0 }),
})

--- Raises if the model has no such clip.
---@param record engine.ComponentRecord
---@param name any
---@return engine.Clip
local function clip_named(record, name)
  local model, names = record.values.model, {}
  for _, clip in ipairs(model and model.clips or NONE) do
    if clip.name == name then
      return clip
    end
    names[clip.name] = true
  end
  local owner = model and model.path or "an Animator without a model"
  error(("%s has no clip '%s'%s"):format(owner, tostring(name), suggest(name, names)), 0)
end

---@param record engine.ComponentRecord
---@param options? table
---@return { fade: number, loop: boolean, from: number }
local function check_options(record, options)
  if not record.scene._game then
    error("an Animator plays only while a game is running", 0)
  end
  local checked, problem = OPTIONS:check(expect("the options", "table", options or NONE))
  if not checked then
    error(problem, 0)
  end
  if not options or options.loop == nil then
    checked.loop = record.values.loop
  end
  record.started = true
  return checked
end

local methods = {}

--- Plays a clip. One that is playing already goes on, unless `from` is given.
---@param record engine.ComponentRecord
---@param name string
---@param options? { fade: number?, loop: boolean?, from: number? }
function methods.play(record, name, options)
  local clip, checked, mixer =
    clip_named(record, name), check_options(record, options), record.mixer
  local backwards = record.values.speed < 0 and not checked.loop
  mixer:aim({ { clip = clip, goal = 1 } }, checked.loop, checked.fade, backwards and 1 or 0)
  if options and options.from then
    mixer.leader.time = math.min(checked.from, clip.duration)
  end
end

--- Plays several clips at once, in step.
---@param record engine.ComponentRecord
---@param weights table<string, number> By name; only their proportions count.
---@param options? { fade: number?, loop: boolean? }
function methods.blend(record, weights, options)
  local mix, sum = {}, 0
  for name, weight in pairs(expect("the weights", "table", weights)) do
    if not (expect("a weight", "number", weight) >= 0 and weight < math.huge) then
      error(("the weight of '%s' must be 0 or more, not %s"):format(name, weight), 0)
    end
    local clip = clip_named(record, name)
    mix[#mix + 1] = weight > 0 and { clip = clip, goal = weight } or nil
  end
  table.sort(mix, function(a, b)
    return a.clip.name < b.clip.name
  end)
  for _, each in ipairs(mix) do
    sum = sum + each.goal
  end
  for _, each in ipairs(mix) do
    each.goal = each.goal / sum
  end

  local checked = check_options(record, options)
  record.mixer:aim(mix, checked.loop, checked.fade, record.mixer:phase() % 1)
end

--- Goes back to the pose that the objects had before anything played.
---@param record engine.ComponentRecord
---@param options? { fade: number? }
function methods.stop(record, options)
  record.mixer:aim(NONE, false, check_options(record, options).fade, 0)
end

---@param record engine.ComponentRecord
---@param name string
---@return number seconds
function methods.duration(record, name)
  return clip_named(record, name).duration
end

local getters = {}

---@param record engine.ComponentRecord
---@return string[]
function getters.clips(record)
  local names = {}
  for index, clip in ipairs(record.values.model and record.values.model.clips or NONE) do
    names[index] = clip.name
  end
  return names
end

---@param record engine.ComponentRecord
---@return string?
function getters.playing(record)
  local leader = record.mixer.leader
  return leader and not leader.finished and leader.clip.name or nil
end

---@param record engine.ComponentRecord
---@return number
function getters.time(record)
  return record.mixer.leader and record.mixer.leader.time or 0
end

local properties = {}
for name, get in pairs(getters) do
  properties[name] = { get = get }
end
for _, name in ipairs({ "event", "finished" }) do
  properties[name] = {
    type = "engine.Signal",
    get = function(record)
      return record.signals[name]
    end,
  }
end

types.define({
  name = "Animator",
  icon = "directions_run",
  listed = true,
  fields = {
    model = field.asset("model", { tooltip = "Whose clips it plays" }),
    clip = field.string("", { tooltip = "The name of the clip to start with" }),
    loop = field.boolean(true),
    speed = field.number(1, { min = -1000, max = 1000, step = 0.05 }),
    events = field.array(field.record({
      clip = field.string(),
      time = field.number(0, { min = 0, unit = "s" }),
      name = field.string(),
    })),
  },
  methods = methods,
  properties = properties,
  attach = function(record)
    record.mixer, record.signals = Mixer.new(), { event = Signal.new(), finished = Signal.new() }
  end,
  changed = function(record, name)
    record.started = record.started and name ~= "clip"
  end,
})

--- Binds the rig when it is first needed, and again when the model is another or was reloaded.
---@param record engine.ComponentRecord
local function rebind(record)
  local model, layers = record.values.model, record.mixer.layers
  if record.rig then
    record.rig:apply(NONE)
  end
  record.nodes = model.nodes
  record.rig, record.deformers = rigging.bind(record.object, model.nodes)
  for _, layer in ipairs(layers) do
    local found, clip = pcall(clip_named, record, layer.clip.name)
    layer.clip = found and clip or { name = layer.clip.name, duration = 0, handle = 0 }
  end
end

--- Emits the events that the leading clip passed, counting where it was and not where it is now.
---@param record engine.ComponentRecord
---@param leader engine.ClipLayer
---@param from number
---@param moved number
local function announce(record, leader, from, moved)
  local clip, finished = leader.clip, leader.finished
  for _, event in ipairs(record.values.events) do
    local ahead = (math.min(event.time, clip.duration) - from) * (moved < 0 and -1 or 1)
    ahead = leader.loop and ahead % clip.duration or ahead
    if event.clip == clip.name and ahead >= 0 and (ahead < math.abs(moved) or finished) then
      record.signals.event:emit(event.name, clip.name)
    end
  end
  if finished then
    record.signals.finished:emit(clip.name)
  end
end

---@param record engine.ComponentRecord
---@param seconds number
local function advance(record, seconds)
  local values, mixer = record.values, record.mixer
  if not record.started and values.clip ~= "" then
    local ok, problem = pcall(methods.play, record, values.clip)
    if not ok then
      log.error(("%s (for the Animator on '%s')"):format(problem, record.object.name))
    end
  end
  record.started = true
  if not (mixer.layers[1] and values.model) then
    return
  elseif record.nodes ~= values.model.nodes then
    rebind(record)
  end

  local leader = mixer.leader
  local from, was_playing = leader and leader.time, leader and not leader.finished
  local moved = mixer:advance(seconds, values.speed)
  for node, deformer in pairs(record.deformers) do
    record.rig:set_deformer(node, deformer.deformer)
  end
  record.rig:apply(mixer.layers)
  if was_playing then
    announce(record, leader, from, moved)
  end
end

systems.register({
  name = "animation",
  order = 5,
  update = function(game, seconds)
    systems.each_active(game, "Animator", advance, seconds)
  end,
})
