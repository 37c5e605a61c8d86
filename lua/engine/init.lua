-- `require("engine")`: everything that a behaviour needs. docs/behaviours.md is its manual.

local Game = require("engine.runtime.game")

local engine = {
  behaviour = require("engine.scripts.behaviour").declare,
  field = require("engine.schema.field"),
  vec2 = require("engine.math.vec2"),
  vec3 = require("engine.math.vec3"),
  vec4 = require("engine.math.vec4"),
  mat4 = require("engine.math.mat4"),
  quat = require("engine.math.quat"),
  color = require("engine.math.color"),
  input = require("engine.input"),
}

-- Each of these returns a table of further names.
for _, module in ipairs({
  "engine.assets.public",
  "engine.audio.public",
  "engine.graphics.public",
  "engine.input.public",
  "engine.physics.public",
  "engine.scripting.public",
  "engine.ui.public",
}) do
  for name, value in pairs(require(module)) do
    engine[name] = value
  end
end

--- Ends the game after this frame.
function engine.quit()
  Game.running("engine.quit").quitting = true
end

return engine
