-- A game with the default template's actions, and events to give it.

local defaults = require("engine.features.input.defaults")
local game = require("spec.support.game")
local json = require("cjson")

local support = { stop = game.stop }

function support.start(contents)
  contents = contents or {}
  contents["project.json"] = json.encode(defaults)
  return game.start(contents)
end

--- Runs one frame with these events.
function support.send(...)
  game.step(1, { ... })
end

function support.down(key)
  return { type = "key_down", key = key, position = key }
end

function support.up(key)
  return { type = "key_up", key = key, position = key }
end

function support.axis(axis, value, gamepad)
  return { type = "gamepad_axis", gamepad = gamepad or 1, axis = axis, value = value }
end

return support
