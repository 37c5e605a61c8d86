-- `engine.ui`. docs/game-ui.md is its manual.

local Game = require("engine.runtime.game")
local Tree = require("engine.features.ui.tree")
local base = require("engine.core.schema.base")
local component = require("engine.scene.component")
local focus = require("engine.features.ui.focus")
local vec2 = require("engine.core.math.vec2")

local ui = {}

---@return engine.ui.Tree
local function running()
  local tree = Tree.current(Game.running("engine.ui").scene)
  focus.validate(tree)
  return tree
end

--- The control that has the focus.
---@return engine.Component?
function ui.focused()
  local record = running().focused
  return record and component.proxy_of(record)
end

function ui.clear_focus()
  focus.set(running(), nil)
end

--- The topmost object that would take a click at a point, in window pixels.
---@param point engine.Vec2
---@return engine.Object?
function ui.object_at(point)
  if not vec2.is(point) then
    error("the point " .. select(2, base.refuse("a vec2", point)), 0)
  end
  local node = running():node_at(point.x, point.y)
  return node and node.object
end

return ui
