-- What a background load leaves behind, cleared away over the next frames: the passive components
-- of destroyed objects, then the assets that only those used, then those assets' memory. All but
-- the last go by a count and not by the clock, since a script can ask whether an asset is loaded.

local collection = require("engine.assets.collection")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")
local uv = require("luv")
local without_compiling = require("engine.core.without_compiling")

---@class engine.Leftovers
---@field components engine.ComponentRecord[][] Of each destroyed object.
---@field collections fun()[]
---@field unfreed fun()[] Each frees the memory of an asset that has been unloaded.

---@class engine.Game
---@field leftovers engine.Leftovers

local leftovers = {}

--- The components of so many take about a millisecond.
local OBJECTS_A_FRAME = 500

--- A large texture alone takes about this long to free.
local FREEING_NANOSECONDS = 1e6

--- Destroys an object and all below it, and leaves for later what no script can tell.
---@param game engine.Game
---@param top engine.Object
function leftovers.destroy(game, top)
  objects.destroy(top, game.leftovers.components)
end

--- Unloads the assets that nothing retains, and in time those that only the leftovers do.
---@param game engine.Game
function leftovers.collect_assets(game)
  table.insert(game.leftovers.collections, collection.begin(game.leftovers.unfreed))
end

---@param lists engine.ComponentRecord[][]
---@param count integer
local function remove_components(lists, count)
  for index = #lists, math.max(#lists - count, 0) + 1, -1 do
    records.end_all(lists[index])
    lists[index] = nil
  end
end

--- Does one frame's share, and tells whether there was any.
---@param left engine.Leftovers
---@return boolean
local function clear_some(left)
  if left.components[1] then
    without_compiling(remove_components, left.components, OBJECTS_A_FRAME)
  elseif left.collections[1] then
    table.remove(left.collections, 1)()
  elseif left.unfreed[1] then
    local deadline = uv.hrtime() + FREEING_NANOSECONDS
    repeat
      table.remove(left.unfreed)()
    until not left.unfreed[1] or uv.hrtime() >= deadline
  else
    return false
  end
  return true
end

---@param game engine.Game
function leftovers.clear_all(game)
  repeat
  until not clear_some(game.leftovers)
end

---@type engine.System
leftovers.system = {
  name = "leftovers",
  start = function(game)
    game.leftovers = { components = {}, collections = {}, unfreed = {} }
  end,
  begin_frame = function(game)
    clear_some(game.leftovers)
  end,
  stop = leftovers.clear_all,
}

return leftovers
