-- Lays out and draws the UI of a scene that no game runs, over what a target holds.

local Tree = require("engine.features.ui.tree")
local paint = require("engine.features.ui.paint")

--- Afterwards, each RectTransform's `rect` is for this size.
---@param scene engine.Scene
---@param target integer
---@param width integer
---@param height integer
return function(scene, target, width, height)
  if scene:_active("Canvas")[1] then
    local tree = Tree.of(scene)
    tree:update(width, height)
    paint(tree, target)
  end
end
