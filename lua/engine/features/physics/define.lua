-- The life shared by physics components: they are native while active in a game, and only data in
-- a document.

local types = require("engine.scene.component_types")
local worlds = require("engine.features.physics.world")

--- `put` makes or updates what is native about a record, and `drop` destroys it.
---@param description engine.ComponentDescription
---@param put fun(record: engine.ComponentRecord, world: engine.PhysicsWorld)
---@param drop fun(record: engine.ComponentRecord, world: engine.PhysicsWorld)
return function(description, put, drop)
  description.activate = function(record, active)
    local game = record.scene._game
    if game then
      (active and put or drop)(record, worlds.of(game))
    end
  end
  description.changed = function(record)
    if record.active and record.scene._game then
      put(record, worlds.of(record.scene._game))
    end
  end
  description.layer_changed = description.changed --[[@as function]]
  types.define(description)
end
