-- Audio's turn in each frame of a game.

local Mixer = require("engine.features.audio.mixer")
local assets = require("engine.assets")
local buses = require("engine.features.audio.buses")
local field = require("engine.core.schema.field")
local project = require("engine.runtime.project")
local source = require("engine.features.audio.source")
local time = require("engine.runtime.time")

local clear = require("table.clear")

---@class engine.Game
---@field audio engine.Mixer

project.add_settings({ buses = field.map(buses.VOLUME) })

---@type engine.System
return {
  name = "audio",

  start = function(game)
    game.audio = Mixer.new(project.settings.buses, game.mode ~= "headless")
    -- Opening the device is slow enough to show if it waits for the first sound.
    if assets.list("audio")[1] then
      game.audio:open()
    end
  end,

  before_update = function(game)
    game.audio:advance(time.unscaled_delta)
  end,

  end_frame = function(game)
    for _, record in ipairs(game.audio.starting) do
      source.start_if_due(record)
    end
    clear(game.audio.starting)
    game.audio:mix(game.scene)
  end,

  stop = function(game)
    game.audio:close()
  end,
}
