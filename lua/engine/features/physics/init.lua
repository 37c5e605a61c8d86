-- Physics. docs/physics.md is its manual.

require("engine.features.physics.bodies")
require("engine.features.physics.colliders")
require("engine.features.physics.joints")

---@type engine.Feature
return {
  systems = require("engine.features.physics.systems"),
  names = {
    physics = require("engine.features.physics.public"),
  },
}
