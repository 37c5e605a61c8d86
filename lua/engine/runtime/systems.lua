-- The parts of the engine that take a turn in each frame of a game, such as input and physics.

local clear = require("table.clear")
local profiler = require("engine.runtime.profiler")

--- Every hook is optional. `Game:frame` gives the order in which they run.
---@class engine.System
---@field name string
---@field order number Lower goes first in every hook.
---@field start? fun(game: engine.Game) Before the first scene is loaded.
---@field begin_frame? fun(game: engine.Game)
---@field event? fun(game: engine.Game, event: engine.Event): boolean? True hides it from the rest.
---@field before_fixed_update? fun(game: engine.Game, dt: number)
---@field fixed_update? fun(game: engine.Game, dt: number) After the behaviours', as are the next.
---@field before_update? fun(game: engine.Game, dt: number)
---@field update? fun(game: engine.Game, dt: number)
---@field late_update? fun(game: engine.Game, dt: number)
---@field end_frame? fun(game: engine.Game) After destroyed objects have gone.
---@field draw? fun(game: engine.Game, target: integer) Over the scene.
---@field stop? fun(game: engine.Game) After every object has gone.

local systems = {}

---@type engine.System[]
local registered = {}

---@param system engine.System
function systems.register(system)
  local place = #registered + 1
  while place > 1 and registered[place - 1].order > system.order do
    place = place - 1
  end
  table.insert(registered, place, system)
end

--- Calls a hook of each system, until one returns true.
---@param hook string
---@param game engine.Game
---@param argument? any
function systems.run(hook, game, argument)
  for _, system in ipairs(registered) do
    if system[hook] then
      local start = profiler.on and profiler.clock()
      local is_last = system[hook](game, argument) == true
      if start then
        profiler.add("system", system.name, hook, start)
      end
      if is_last then
        return
      end
    end
  end
end

--- An empty array, kept so that frames make no garbage.
---@type engine.ComponentRecord[]?
local spare

--- Calls `action` for each active component of a listed type. It may add and remove any of them.
---@param game engine.Game
---@param name string
---@param action fun(record: engine.ComponentRecord, argument: any)
---@param argument any
function systems.each_active(game, name, action, argument)
  local active = game.scene:_active(name)
  if not active[1] then
    return
  end
  local records = table.move(active, 1, #active, 1, spare or {})
  spare = nil
  for _, record in ipairs(records) do
    if record.active then
      action(record, argument)
    end
  end
  clear(records)
  spare = records
end

return systems
