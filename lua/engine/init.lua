-- `require("engine")`: everything that a behaviour needs. docs/behaviours.md is its manual.

local Game = require("engine.runtime.game")

local engine = {
  behaviour = require("engine.runtime.scripts.behaviour").declare,
  field = require("engine.scene.field"),
  vec2 = require("engine.core.math.vec2"),
  vec3 = require("engine.core.math.vec3"),
  vec4 = require("engine.core.math.vec4"),
  mat4 = require("engine.core.math.mat4"),
  quat = require("engine.core.math.quat"),
  color = require("engine.core.math.color"),
}

for name, value in pairs(require("engine.assets.public")) do
  engine[name] = value
end
for _, feature in ipairs(require("engine.features")) do
  for name, value in pairs(feature.names or {}) do
    engine[name] = value
  end
end

--- Ends the game after this frame.
function engine.quit()
  Game.running("engine.quit").quitting = true
end

return engine
