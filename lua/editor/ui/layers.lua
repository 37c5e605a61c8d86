-- What floats above a root's content: menus, dialogs, tooltips and toasts.

local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.LayerOptions
---@field anchor? editor.ui.Rect Opens below this; in the middle of the root without one.
---@field side? "beside"|"top"|"corner" Beside the anchor; or at the root's top or bottom right.
---@field modal? boolean Dims what is below, and stays when that is clicked.
---@field passive? boolean Never takes the keyboard, and is not closed by a click elsewhere.
---@field ghost? boolean Passive, and the pointer goes through it.
---@field bare? boolean Has no background.
---@field owner? editor.ui.Widget Gets the pointer even so, and closes the layer when it goes.
---@field on_close? fun(cancelled: boolean)

---@class editor.ui.Layer: editor.ui.LayerOptions
---@field widget editor.ui.Widget
---@field previous_focus? editor.ui.Widget
---@field previous_ring? boolean
---@field close fun(self: editor.ui.Layer, cancelled?: boolean)

---@class editor.ui.Layers
---@field root editor.ui.Root
---@field stack editor.ui.Layer[] From the bottom up.
local Layers = {}
Layers.__index = Layers

local SHADOW = 12
local MARGIN = 4
--- From the right, and from the bottom, where a status bar may be.
local CORNER_X, CORNER_Y = 8, 28
local TOP_FRACTION = 0.12

---@param root editor.ui.Root
---@return editor.ui.Layers
function Layers.new(root)
  return setmetatable({ root = root, stack = {} }, Layers)
end

---@param layer editor.ui.Layer
function Layers:damage(layer)
  self.root:damage(layer.modal and self.root.rect or rect.inset(layer.widget.rect, -2 * SHADOW))
end

---@param widget editor.ui.Widget
---@param options editor.ui.LayerOptions
---@return editor.ui.Layer
function Layers:open(widget, options)
  local layer =
    values.merge(options, { widget = widget, passive = options.passive or options.ghost })
  function layer.close(_, cancelled)
    self:close(layer, cancelled)
  end

  if not layer.passive then
    self.root.pointer:cancel()
    layer.previous_focus, layer.previous_ring = self.root.focused, self.root.focus_shown
    self.root:focus(nil)
  end
  self.stack[#self.stack + 1] = layer
  widget:attach(self.root)
  widget:refresh()
  self:damage(layer)
  return layer
end

--- Closes a layer, and the menus and dialogs above it.
---@param layer editor.ui.Layer
---@param cancelled? boolean
function Layers:close(layer, cancelled)
  if not values.index_of(self.stack, layer) or layer.widget.closing then
    return
  end
  layer.widget.closing = true
  local top = self:top()
  while not layer.passive and top and top ~= layer and not top.widget.closing do
    self:close(top, cancelled)
    top = self:top()
  end

  self.root:release(layer.widget)
  values.remove(self.stack, layer)
  self:damage(layer)
  layer.widget:attach(nil)
  layer.widget.closing = nil
  if layer.previous_focus and layer.previous_focus.root and not self.root.focused then
    self.root:focus(layer.previous_focus, layer.previous_ring)
  end
  if layer.on_close then
    self.root:call(layer.on_close, cancelled or false)
  end
end

--- Closes the layers whose owner is `widget` or inside it.
---@param widget editor.ui.Widget
function Layers:close_owned(widget)
  for _, layer in ipairs({ unpack(self.stack) }) do
    if widget:contains(layer.owner) then
      self:close(layer)
    end
  end
end

--- The highest layer that takes the keyboard.
---@return editor.ui.Layer?
function Layers:top()
  for index = #self.stack, 1, -1 do
    if not self.stack[index].passive then
      return self.stack[index]
    end
  end
end

--- The widget that the pointer can reach at a point.
---@param point { x: number, y: number }
---@return editor.ui.Widget?
---@return editor.ui.Layer? layer The one that holds it, or that it owns.
function Layers:hit(point)
  for index = #self.stack, 1, -1 do
    local layer = self.stack[index]
    local found = not layer.ghost and layer.widget:hit(point)
    found = found or (layer.owner and layer.owner.reachable and layer.owner:hit(point))
    if found or layer.modal then
      return found or nil, layer
    end
  end
  return not self:top() and self.root.content:hit(point) or nil
end

--- Closes what a click at a point falls outside of.
---@param point { x: number, y: number }
---@return boolean closed
function Layers:dismiss(point)
  local _, kept = self:hit(point)
  local top, closed = self:top(), false
  while top and top ~= kept and not top.modal do
    self:close(top)
    top, closed = self:top(), true
  end
  return closed
end

---@param layer editor.ui.Layer
---@param bounds editor.ui.Rect
---@return editor.ui.Rect
local function position(layer, bounds)
  local width, height = layer.widget:measure(bounds.width)
  width, height = math.min(width, bounds.width), math.min(height, bounds.height)
  local right, bottom = bounds.x + bounds.width - width, bounds.y + bounds.height - height
  local anchor, x, y = layer.anchor, right / 2, bottom / 2

  if anchor and layer.side == "beside" then
    x, y = anchor.x + anchor.width, anchor.y
    x = x > right and anchor.x - width or x
  elseif anchor then
    x, y = anchor.x, anchor.y + anchor.height
    y = y > bottom and anchor.y - height >= 0 and anchor.y - height or y
  elseif layer.side == "top" then
    y = bounds.height * TOP_FRACTION
  elseif layer.side == "corner" then
    x, y = right - CORNER_X, bottom - CORNER_Y
  end
  x, y = values.clamp(x, bounds.x, right), values.clamp(y, bounds.y, bottom)
  return rect.new(math.floor(x), math.floor(y), width, height)
end

function Layers:arrange()
  for _, layer in ipairs(self.stack) do
    local area = position(layer, rect.inset(self.root.rect, MARGIN))
    if not values.same(area, layer.widget.rect) then
      self:damage(layer)
      self.root:damage(rect.inset(area, -2 * SHADOW))
    end
    layer.widget:place(area)
  end
end

---@param painter editor.ui.Painter
function Layers:draw(painter)
  for _, layer in ipairs(self.stack) do
    local area = layer.widget.rect
    if layer.modal then
      painter:fill(self.root.rect, "scrim")
    end
    if not layer.bare then
      painter:shadow(area, layer.ghost and SHADOW / 2 or SHADOW)
      painter:fill(area, "popup", theme.POPUP_RADIUS)
      painter:border(area, "border", theme.POPUP_RADIUS)
    end
    layer.widget:draw(painter)
  end
end

return Layers
