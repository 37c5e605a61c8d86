-- `require("engine")`: everything that a behaviour needs. docs/behaviours.md is its manual.

local Game = require("engine.runtime.game")

local engine = {
  behaviour = require("engine.runtime.scripts.behaviour").declare,
  field = require("engine.core.schema.field"),
  vec2 = require("engine.core.math.vec2"),
  vec3 = require("engine.core.math.vec3"),
  vec4 = require("engine.core.math.vec4"),
  mat4 = require("engine.core.math.mat4"),
  quat = require("engine.core.math.quat"),
  color = require("engine.core.math.color"),
  input = require("engine.features.input"),
}

-- Each of these returns a table of further names.
for _, module in ipairs({
  "engine.assets.public",
  "engine.features.audio.public",
  "engine.features.rendering.public",
  "engine.features.input.public",
  "engine.features.physics.public",
  "engine.features.gameplay.public",
  "engine.features.ui.public",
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
