-- The physics world's turns in each frame.

local contacts = require("engine.features.physics.contacts")
local native = require("engine.native.physics")
local time = require("engine.runtime.time")
local worlds = require("engine.features.physics.world")

--- A frame that ends this close to a step, in seconds, ends on it.
local SLACK = 1e-6

--- How much of the last step to show. Blending costs up to a step of delay, which buys nothing when
--- each frame is exactly one step, as in a headless run.
---@return number
local function shown_fraction()
  local in_step = time.owed < SLACK and math.abs(time.delta - time.fixed_step) < SLACK
  return in_step and 1 or time.owed / time.fixed_step
end

---@type engine.System
local stepping = {
  name = "physics",
  begin_frame = function(game)
    if game.physics then
      native.begin_frame(game.physics.handle, time.delta, time.owed)
    end
  end,
  before_fixed_update = function(game)
    if game.physics then
      native.begin_step(game.physics.handle)
    end
  end,
  fixed_update = function(game, dt)
    local world = game.physics
    if world then
      worlds.catch_up(world)
      contacts.listen(game)
      contacts.deliver(world, native.step(world.handle, dt))
    end
  end,
  before_update = function(game)
    if game.physics then
      worlds.catch_up(game.physics)
      native.blend(game.physics.handle, shown_fraction())
    end
  end,
  stop = function(game)
    if game.physics then
      native.destroy(game.physics.handle)
      game.physics = nil
    end
  end,
}

---@param game engine.Game
---@param dt? number
local function show_riders(game, dt)
  if game.physics then
    native.show_riders(game.physics.handle, dt or 0)
  end
end

-- After tweens and clips, for the cameras of `late_update`; and again for what that moves.
---@type engine.System
local riders = { name = "riders", update = show_riders, end_frame = show_riders }

return { stepping, riders }
