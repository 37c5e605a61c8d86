-- AudioSource: plays a clip, and any number of one-shots, from its object.

local Mixer = require("engine.features.audio.mixer")
local Playback = require("engine.features.audio.playback")
local Schema = require("engine.core.schema")
local Signal = require("engine.features.gameplay.signal")
local buses = require("engine.features.audio.buses")
local expect = require("engine.core.expect")
local field = require("engine.assets.field")
local types = require("engine.scene.component_types")

---@class engine.SourceRecord: engine.ComponentRecord
---@field playback? engine.Playback Of its own clip.
---@field shots? table<engine.Playback, true> Its one-shots.
---@field cue? number Where the next playback is to start, in seconds.
---@field starting? boolean It has become active in this frame.
---@field finished? engine.Signal

local source = {}

source.FIELDS = {
  clip = field.asset("audio"),
  volume = field.number(1, { min = 0, max = buses.VOLUME.max, step = 0.05 }),
  pitch = field.number(1, {
    min = 0.01,
    max = 10,
    step = 0.05,
    tooltip = "At 2 it is twice as fast and an octave higher",
  }),
  loop = field.boolean(false, { renamed_from = "looping" }),
  play_on_start = field.boolean(true, { tooltip = "Plays whenever it becomes active" }),
  spatial = field.boolean(true, { label = "3D", tooltip = "Off for music and menus" }),
  range = field.number(30, {
    min = 0.01,
    max = 1e6,
    unit = "m",
    tooltip = "A 3D sound fades to nothing at this distance",
  }),
  bus = field.string("effects", { tooltip = "master, music, effects, or one in project.json" }),
}

local FACTORS =
  Schema.new("options", { volume = source.FIELDS.volume, pitch = source.FIELDS.pitch })
local TIME = field.number(0, { min = 0 })

--- Raises unless `clip` is an audio clip, or the path of one.
---@param clip any
---@return engine.Asset
function source.expect_clip(clip)
  local checked, problem = source.FIELDS.clip:check(clip)
  return checked or error("the clip " .. (problem or "is nil"), 0)
end

--- Every option's value. Raises if one is wrong.
---@param schema engine.Schema
---@param options any
---@return table
function source.expect_options(schema, options)
  local values, problem = schema:check(expect("the options", "table", options or {}))
  return values or error(problem, 0)
end

---@param record engine.SourceRecord
---@return engine.Mixer
local function mixer_of(record)
  local game = record.scene._game
  return game and game.audio or error("an AudioSource plays only while a game is running", 0)
end

--- The playback of a source's own clip, paused or not.
---@param record engine.SourceRecord
---@return engine.Playback?
local function current(record)
  return record.playback and not record.playback.ended and record.playback or nil
end

---@param record engine.SourceRecord
local function stop_clip(record)
  if record.playback then
    Mixer.stop(record.playback)
  end
  record.playback, record.cue = nil, nil
end

---@param record engine.SourceRecord
local function announce_finish(record)
  if record.finished then
    record.finished:emit()
  end
end

---@param record engine.SourceRecord
local function start_clip(record)
  local playback = Playback.new(record.values.clip, record.values)
  playback.source, playback.on_finish, playback.time = record, announce_finish, record.cue or 0
  stop_clip(record)
  record.playback, record.starting = playback, nil
  mixer_of(record):start(playback)
end

--- Whether it will start at the end of the frame. Until then a script can still set it up.
---@param record engine.SourceRecord
---@return boolean
local function is_due(record)
  return record.starting and record.values.play_on_start and record.values.clip ~= nil or false
end

--- Starts a source that has become active, if it should.
---@param record engine.SourceRecord
function source.start_if_due(record)
  if is_due(record) then
    start_clip(record)
  end
  record.starting = nil
end

---@param record engine.SourceRecord
local function stop_all(record)
  stop_clip(record)
  for shot in pairs(record.shots or {}) do
    Mixer.stop(shot)
  end
  record.shots, record.starting = nil, nil
end

local methods = {}

--- Goes on after `pause`, and otherwise starts the clip again.
---@param record engine.SourceRecord
function methods.play(record)
  mixer_of(record)
  if not record.values.clip then
    error(("the AudioSource on '%s' has no clip"):format(record.object.name), 0)
  end

  local playback = current(record)
  if playback and playback.paused then
    playback.paused = false
  elseif record.active then
    start_clip(record)
  end
end

---@param record engine.SourceRecord
function methods.pause(record)
  if is_due(record) then
    start_clip(record)
  end
  local playback = current(record)
  if playback then
    playback.paused = true
  end
end

--- Ends the clip and the one-shots.
methods.stop = stop_all

--- Plays a clip over whatever else the source is playing.
---@param record engine.SourceRecord
---@param clip? string|engine.Asset By default, the source's own.
---@param options? { volume?: number, pitch?: number } They multiply the source's.
function methods.play_once(record, clip, options)
  local mixer, factors = mixer_of(record), source.expect_options(FACTORS, options)
  local settings = setmetatable({ loop = false }, { __index = record.values })
  local shot = Playback.new(source.expect_clip(clip or record.values.clip), settings)
  shot.source, shot.volume_factor, shot.pitch_factor = record, factors.volume, factors.pitch
  if record.active then
    record.shots = record.shots or setmetatable({}, { __mode = "k" })
    record.shots[shot] = true
    mixer:start(shot)
  end
end

local properties = { playing = {}, paused = {}, time = {}, finished = {} }

---@param record engine.SourceRecord
---@return boolean
function properties.playing.get(record)
  local playback = current(record)
  return playback ~= nil and not playback.paused or is_due(record)
end

---@param record engine.SourceRecord
---@return boolean
function properties.paused.get(record)
  local playback = current(record)
  return playback ~= nil and playback.paused
end

---@param record engine.SourceRecord
---@return number
function properties.time.get(record)
  local playback = current(record)
  return playback and playback.time or record.cue or 0
end

---@param record engine.SourceRecord
---@param value any
function properties.time.set(record, value)
  local time, problem = TIME:check(value)
  if problem then
    error("AudioSource.time " .. problem, 0)
  end

  local playback = current(record)
  if playback then
    playback:seek(time)
  else
    record.cue = time
  end
end

---@param record engine.SourceRecord
---@return engine.Signal
function properties.finished.get(record)
  record.finished = record.finished or Signal.new()
  return record.finished
end

types.define({
  name = "AudioSource",
  icon = "volume_up",
  fields = source.FIELDS,
  methods = methods,
  properties = properties,

  ---@param record engine.SourceRecord
  ---@param active boolean
  activate = function(record, active)
    if not active then
      stop_all(record)
    elseif record.scene._game then
      record.starting = true
      table.insert(mixer_of(record).starting, record)
    end
  end,

  ---@param record engine.SourceRecord
  ---@param name string
  changed = function(record, name)
    if name == "clip" and record.playback and record.playback.clip ~= record.values.clip then
      stop_clip(record)
    end
  end,
})

return source
