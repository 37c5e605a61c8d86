-- Animator: plays a model's clips on the objects below it. docs/animation.md is its manual.

local ClipBlender = require("engine.features.animation.clip_blender")
local ClipEvents = require("engine.features.animation.clip_events")
local Schema = require("engine.core.schema")
local Signal = require("engine.features.gameplay.signal")
local assets = require("engine.assets")
local expect = require("engine.core.expect")
local field = require("engine.assets.field")
local log = require("engine.core.log")
local rigging = require("engine.features.animation.rigging")
local suggest = require("engine.core.suggest")
local systems = require("engine.runtime.systems")
local time = require("engine.runtime.time")
local types = require("engine.scene.component_types")

local clear = require("table.clear")

---@class engine.AnimatorRecord: engine.ComponentRecord
---@field blender engine.ClipBlender
---@field clip_events engine.ClipEvents
---@field signals { event: engine.Signal, finished: engine.Signal }
---@field rig engine.Rig Once it has played.
---@field deformers table<integer, engine.DeformerRecord> By place in the rig.
---@field started? boolean Its `clip` has had its turn to start.
---@field shown? boolean It has been drawn since it became active.
---@field outdated? boolean Something has been played since it was last posed.
---@field posed_frame? integer|false
---@field validated? table The clips that its events were last checked against.
---@field event_count? integer How many events it had then.

local NONE = {}

local OPTIONS = Schema.new("options", {
  fade = field.number(0, { min = 0 }),
  loop = field.boolean(true),
  from = field.number(0, { min = 0 }),
})

---@param model? engine.Asset
---@param name any
---@return engine.Clip?
local function find_clip(model, name)
  for _, clip in ipairs(model and model.clips or NONE) do
    if clip.name == name then
      return clip
    end
  end
end

---@param model? engine.Asset
---@param name any
---@return string
local function no_such_clip(model, name)
  local names = {}
  for _, clip in ipairs(model and model.clips or NONE) do
    names[clip.name] = true
  end
  local owner = model and model.path or "an Animator without a model"
  return ("%s has no clip '%s'%s"):format(owner, tostring(name), suggest(name, names))
end

--- Raises if the model has no such clip.
---@param record engine.AnimatorRecord
---@param name any
---@return engine.Clip
local function clip_named(record, name)
  local model = record.values.model
  return find_clip(model, name) or error(no_such_clip(model, name), 0)
end

--- The clips that the fields name and the model lacks. A broken model is reported by itself.
---@param values table<string, any>
---@return engine.FieldProblem[]
local function validate(values)
  local model, problems = values.model, {}
  if model and (assets.is_standing_in(model) or model.error) then
    return problems
  end

  if values.clip ~= "" and not find_clip(model, values.clip) then
    problems[1] = { key = "clip", message = no_such_clip(model, values.clip) }
  end
  for _, event in ipairs(values.events) do
    if not find_clip(model, event.clip) then
      local cause = no_such_clip(model, event.clip)
      local message = ("the event '%s' never fires: %s"):format(event.name, cause)
      problems[#problems + 1] = { key = "events", message = message }
    end
  end
  return problems
end

---@param record engine.AnimatorRecord
---@param options? table
---@param loops? boolean What the import settings say of the clips to be played.
---@return engine.ClipRequest|{ from: number }
local function check_options(record, options, loops)
  if not record.scene._game then
    error("an Animator plays only while a game is running", 0)
  end
  local checked, problem = OPTIONS:check(expect("the options", "table", options or NONE))
  if not checked then
    error(problem, 0)
  end
  if not options or options.loop == nil then
    checked.loop = record.values.loop and loops ~= false
  end
  record.started = true
  return checked
end

--- What a layer's clip has become, if its model was reloaded. One that is gone moves nothing.
---@param layer engine.ClipLayer
---@return engine.Clip?
local function reloaded(layer)
  local clip, model = layer.clip, assert(layer.clip.model)
  if clip.nodes ~= model.nodes then
    local gone = { name = clip.name, handle = 0, start = 0, duration = 0, loop = clip.loop }
    gone.model, gone.nodes = model, model.nodes
    return find_clip(model, clip.name) or gone
  end
end

--- The clip of the same name in the Animator's new model. One that is fading out stays as it is.
---@param layer engine.ClipLayer
---@param model engine.Asset
---@return engine.Clip?
local function namesake(layer, model)
  return layer.goal > 0 and layer.clip.model ~= model and find_clip(model, layer.clip.name) or nil
end

---@param record engine.AnimatorRecord
---@param mix engine.ClipMix
---@param request engine.ClipRequest
local function aim(record, mix, request)
  -- What has not been seen yet has nothing to fade from, and must not show its bind pose.
  local is_first = not record.shown and record.blender:is_at_rest()
  request.fade, request.backwards = is_first and 0 or request.fade, record.values.speed < 0
  if request.fade == 0 then
    record.blender:replace_clips(namesake, record.values.model)
  end
  record.blender:aim(mix, request)
  if is_first then
    record.blender:advance(0, 0)
  end
  record.outdated = true
end

local methods = {}

--- Plays a clip. One that is playing already goes on, unless `from` is given.
---@param record engine.AnimatorRecord
---@param name string
---@param options? { fade: number?, loop: boolean?, from: number? }
function methods.play(record, name, options)
  local clip = clip_named(record, name)
  local request = check_options(record, options, clip.loop)
  if options and options.from then
    request.phase = request.from > 0 and math.min(request.from / clip.duration, 1) or 0
  end
  aim(record, { { clip = clip, goal = 1 } }, request)
end

--- Plays several clips at once, in step.
---@param record engine.AnimatorRecord
---@param weights table<string, number> By name; only their proportions count.
---@param options? { fade: number?, loop: boolean? }
function methods.blend(record, weights, options)
  local mix, sum, loops = {}, 0, false
  for name, weight in pairs(expect("the weights", "table", weights)) do
    if not (expect("a weight", "number", weight) >= 0 and weight < math.huge) then
      error(("the weight of '%s' must be 0 or more, not %s"):format(name, weight), 0)
    end
    mix[#mix + 1] = { clip = clip_named(record, name), goal = weight }
  end
  table.sort(mix, function(a, b)
    return a.clip.name < b.clip.name
  end)
  for _, each in ipairs(mix) do
    sum, loops = sum + each.goal, loops or each.clip.loop
  end

  local request = check_options(record, options, loops)
  if sum == 0 then
    record.blender:stop(request.fade)
    return
  end
  for _, each in ipairs(mix) do
    each.goal = each.goal / sum
  end
  request.blended = true
  aim(record, mix, request)
end

--- Goes back to the pose that the objects had before anything played.
---@param record engine.AnimatorRecord
---@param options? { fade: number? }
function methods.stop(record, options)
  record.blender:stop(check_options(record, options).fade)
end

---@param record engine.AnimatorRecord
---@param name string
---@return number seconds
function methods.duration(record, name)
  return clip_named(record, name).duration
end

local getters = {}

---@param record engine.AnimatorRecord
---@return string[]
function getters.clips(record)
  local model, names = record.values.model, {}
  for index, clip in ipairs(model and not assets.is_standing_in(model) and model.clips or NONE) do
    names[index] = clip.name
  end
  return names
end

---@param record engine.AnimatorRecord
---@return string?
function getters.playing(record)
  local leader = record.blender.leader
  return leader and not leader.playhead.finished and leader.clip.name or nil
end

---@param record engine.AnimatorRecord
---@return number
function getters.time(record)
  return record.blender.leader and record.blender.leader.time or 0
end

local properties = {}
for name, get in pairs(getters) do
  properties[name] = { get = get }
end
for _, name in ipairs({ "event", "finished" }) do
  properties[name] = {
    type = "engine.Signal",
    ---@param record engine.AnimatorRecord
    ---@return any
    get = function(record)
      return record.signals[name]
    end,
  }
end

types.define({
  name = "Animator",
  icon = "directions_run",
  only_one = "animators",
  listed = true,
  fields = {
    model = field.asset("model", { tooltip = "Whose clips it plays" }),
    clip = field.string("", { tooltip = "The name of the clip to start with" }),
    loop = field.boolean(
      true,
      { tooltip = "Unless the clip's import settings say that it does not" }
    ),
    speed = field.number(1, { min = -1000, max = 1000, step = 0.05 }),
    events = field.array(field.record({
      clip = field.string(),
      time = field.number(0, { min = 0, unit = "s" }),
      name = field.string(),
    })),
  },
  methods = methods,
  properties = properties,
  validate = validate,
  ---@param record engine.AnimatorRecord
  attach = function(record)
    record.blender, record.signals =
      ClipBlender.new(), { event = Signal.new(), finished = Signal.new() }
    record.clip_events = ClipEvents.new()
  end,
  ---@param record engine.AnimatorRecord
  activate = function(record)
    record.shown = false
  end,
  ---@param record engine.AnimatorRecord
  ---@param name string
  changed = function(record, name)
    record.started = record.started and name ~= "clip"
    record.validated = name ~= "events" and record.validated or nil
  end,
})

--- Takes up another model or a reloaded one, and binds the rig whenever a clip needs that.
---@param record engine.AnimatorRecord
local function follow_models(record)
  local blender, rig = record.blender, record.rig
  blender:replace_clips(reloaded)
  blender:replace_clips(namesake, record.values.model)

  local is_bound = rig ~= nil
  for _, layer in ipairs(blender.layers) do
    is_bound = is_bound and (not layer.clip.nodes or rig:serves(layer.clip.nodes))
  end
  if not is_bound then
    if rig then
      rig:apply(NONE)
    end
    record.rig, record.deformers = rigging.bind(record.object, blender.layers)
  end
end

---@param record engine.AnimatorRecord
---@param problem any
local function report(record, problem)
  log.error(("%s (for the Animator on '%s')"):format(problem, record.object.name))
end

--- Reports what is wrong with the fields, once for each change, and starts the `clip`.
---@param record engine.AnimatorRecord
local function apply_fields(record)
  local values = record.values
  local clips = values.model and values.model.clips or NONE
  -- A script may add to the events in place, which is no change of the field.
  if record.validated ~= clips or record.event_count ~= #values.events then
    record.validated, record.event_count = clips, #values.events
    for _, problem in ipairs(validate(values)) do
      if problem.key == "events" then
        report(record, problem.message)
      end
    end
  end

  if not record.started and values.clip ~= "" then
    local ok, problem = pcall(methods.play, record, values.clip)
    if not ok then
      report(record, problem)
    end
  end
  record.started = true
end

--- Lets time pass, and poses the objects.
---@param record engine.AnimatorRecord
---@param seconds number
local function advance(record, seconds)
  apply_fields(record)
  local values, blender, events = record.values, record.blender, record.clip_events
  if blender:is_at_rest() or not values.model then
    return
  end
  follow_models(record)

  local leader = blender.leader
  local was_playing = leader and not leader.playhead.finished
  if leader then
    events:follow(values.events, leader)
  end
  blender:advance(seconds, values.speed, leader and events)
  for place, deformer in pairs(record.deformers) do
    record.rig:set_deformer(place, deformer.deformer)
  end
  record.rig:apply(blender.layers)
  record.posed_frame, record.outdated = not blender:is_at_rest() and time.frame, false

  -- Only now, because listeners play other clips.
  local finished = leader and was_playing and leader.playhead.finished
  for _, event in ipairs(events.due) do
    record.signals.event:emit(event.name, event.clip)
  end
  clear(events.due)
  if leader and finished then
    record.signals.finished:emit(leader.clip.name)
  end
end

--- Poses what was made, enabled or first played after this frame's `advance`, before it is drawn.
--- Any other is left alone, because `late_update` may have turned its bones.
---@param record engine.AnimatorRecord
local function catch_up(record)
  local is_new = not record.shown and (record.outdated or not record.started)
  if is_new or record.posed_frame ~= time.frame then
    advance(record, 0)
  end
  record.shown = true
end

---@type engine.System
return {
  name = "animation",
  update = function(game, seconds)
    systems.each_active(game, "Animator", advance, seconds)
  end,
  end_frame = function(game)
    systems.each_active(game, "Animator", catch_up)
  end,
}
