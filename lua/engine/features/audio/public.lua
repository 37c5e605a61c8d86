-- `engine.audio`. docs/audio.md is its manual.

local Game = require("engine.runtime.game")
local Playback = require("engine.features.audio.playback")
local Schema = require("engine.core.schema")
local buses = require("engine.features.audio.buses")
local field = require("engine.core.schema.field")
local source = require("engine.features.audio.source")

---@class engine.PlaySoundOptions
---@field position? engine.Vec3 Without one, the sound is flat.
---@field volume? number
---@field pitch? number
---@field range? number
---@field bus? string

local OPTIONS = Schema.new("options", {
  position = field.vec3(),
  volume = source.FIELDS.volume,
  pitch = source.FIELDS.pitch,
  range = source.FIELDS.range,
  bus = source.FIELDS.bus,
})

local audio = {}

---@param name string
---@return engine.Bus
function audio.bus(name)
  local all = Game.running("engine.audio").audio.buses
  return buses.proxy_of(all[name] or error(buses.unknown(all, name), 0))
end

--- Plays a clip to its end. It needs no object, and outlasts a change of scene.
---@param clip string|engine.Asset
---@param options? engine.PlaySoundOptions
function audio.play(clip, options)
  local settings = source.expect_options(OPTIONS, options)
  audio.bus(settings.bus)
  settings.spatial = options ~= nil and options.position ~= nil

  local playback = Playback.new(source.expect_clip(clip), settings)
  playback.position = settings.position
  Game.running("engine.audio").audio:start(playback)
end

return audio
