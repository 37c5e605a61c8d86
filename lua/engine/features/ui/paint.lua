-- Draws a UI that has been laid out.

local canvas = require("engine.native.canvas")
local look = require("engine.features.ui.look")

--- Sets the canvas's clip and transform for a node.
---@param node engine.ui.Node
local function enter(node)
  local left, top = node.clip_left, node.clip_top
  canvas.clip(left, top, node.clip_right - left, node.clip_bottom - top)
  canvas.transform(node.xx, node.xy, node.yx, node.yy, node.dx, node.dy)
end

---@param node engine.ui.Node
local function draw_node(node)
  local tree, image, control, text = node.tree, node.image, node.control, node.text
  if node.opacity <= 0 then
    return
  end

  if (image or control) and node:shows(node.y, node.height) then
    enter(node)
    node.light = look.light(node)
    if image then
      image.type.draw(image, node)
    end
    if control then
      control.type.draw(control, node)
    end
  end
  if text then
    enter(node)
    text.type.draw(text, node)
  end

  for _, child in ipairs(node.children) do
    draw_node(child)
  end
  if control and tree.focused == control and (tree.shows_focus or control.type.caret) then
    enter(node)
    look.ring(node)
  end
end

---@param tree engine.ui.Tree
---@param target integer
return function(tree, target)
  canvas.begin(target)
  for _, root in ipairs(tree.roots) do
    draw_node(root)
  end
  if tree.popup then
    canvas.clip(0, 0, tree.width, tree.height)
    canvas.transform(1, 0, 0, 1, 0, 0)
    tree.popup:draw()
  end
  canvas.finish()
end
