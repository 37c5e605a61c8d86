-- The open list of a dropdown. It lies over everything, and has all the input until it closes.

local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local look = require("engine.features.ui.look")

---@class engine.ui.Popup
---@field record engine.ui.Record The dropdown.
---@field tree engine.ui.Tree
---@field marked integer The option that the mouse or the keys are on.
---@field first number The top one that shows.
---@field labels table<integer, engine.ui.Label>
---@field x number This and the rest are as `place` last left them.
---@field y number
---@field width number
---@field height number
---@field rows integer How many options show.
---@field row number The height of each.
---@field rim number
local Popup = {}
Popup.__index = Popup

local MOST_ROWS = 8

-- In ems.
local ROW, RIM, BAR = 1.9, 0.25, 0.25

local MARK_OPACITY = 0.3

--- Puts it under the dropdown, or above if more rows fit there.
---@return engine.ui.Node
function Popup:place()
  local tree, count = self.tree, #self.record.values.options
  local node = tree.node_of[self.record]
  local left, top, right, bottom = node:around(node.x, node.y, node.width, node.height)
  self.row, self.rim = math.max(1, look.em(node, ROW)), look.em(node, RIM)

  local wanted = math.min(count, MOST_ROWS)
  local below = math.min(wanted, math.floor((tree.height - bottom - 3 * self.rim) / self.row))
  local above = math.min(wanted, math.floor((top - 3 * self.rim) / self.row))
  self.rows = math.max(1, below, above)
  self.width, self.height = math.floor(right - left), self.rows * self.row + 2 * self.rim
  self.x = math.floor(math.max(0, math.min(left, tree.width - self.width)))
  self.y = math.floor(below >= above and bottom + self.rim or top - self.rim - self.height)
  self.first = math.max(1, math.min(self.first, count - self.rows + 1))
  return node
end

---@param option integer
function Popup:mark(option)
  self:place()
  self.marked = math.max(1, math.min(option, #self.record.values.options))
  self.first = math.min(self.marked, math.max(self.first, self.marked - self.rows + 1))
end

---@param record engine.ui.Record
---@param tree engine.ui.Tree
function Popup.open(record, tree)
  if record.values.options[1] then
    tree.popup = setmetatable({ record = record, tree = tree, first = 1, labels = {} }, Popup)
    tree.popup:mark(record.values.selected)
  end
end

function Popup:close()
  self.tree.popup = nil
end

function Popup:choose()
  self:close()
  if self.record.values.options[self.marked] then
    element.enter(self.record, "selected", self.marked)
  end
end

--- Takes an event of the mouse.
---@param event engine.Event
function Popup:point(event)
  if event.type == "wheel" then
    self.first = self.first - event.dy
  end
  self:place()

  local row = math.floor((event.y - self.y - self.rim) / self.row)
  local inside = event.x >= self.x and event.x < self.x + self.width
  inside = inside and event.y >= self.y and event.y < self.y + self.height
  if inside then
    self.marked = math.floor(self.first) + math.max(0, math.min(row, self.rows - 1))
  end
  if event.type == "mouse_down" and not inside then
    self:close()
  elseif event.type == "mouse_up" and event.button == "left" and inside then
    self:choose()
  end
end

function Popup:draw()
  local node, values = self:place(), self.record.values
  local theme, x, y, width, height = node.theme, self.x, self.y, self.width, self.height
  local radius, rim, first = theme.corner_radius * node.scale, self.rim, math.floor(self.first)
  canvas.shadow(x, y + rim, width, height, look.pack(look.BLACK, 0.4), radius, 2 * rim)
  local solid = 1 / math.max(theme.control_color.a, 0.01)
  canvas.rect(x, y, width, height, look.pack(theme.control_color, solid), radius, 0)
  canvas.rect(x, y, width, height, look.pack(theme.text_color, 0.2), radius, look.stroke(node, 1))

  local padding, count = look.em(node, look.PADDING), #values.options
  for option = first, math.min(first + self.rows - 1, count) do
    local top = y + rim + (option - first) * self.row
    if option == self.marked then
      local mark = look.pack(theme.accent_color, MARK_OPACITY)
      canvas.rect(x + rim, top, width - 2 * rim, self.row, mark, radius * 0.6, 0)
    end
    local rgba = option == values.selected and look.pack(theme.accent_color, 1, 0.35)
      or look.pack(theme.text_color, 1)
    local label = look.label(self.labels, option, node, values.options[option])
    label:draw_line(x + padding, top, width - 2 * padding, self.row, "left", rgba)
  end

  if count > self.rows then
    local bar, each = look.em(node, BAR), (height - 4 * rim) / count
    local top, rgba = y + 2 * rim + (first - 1) * each, look.pack(theme.text_color, 0.4)
    canvas.rect(x + width - rim - bar, top, bar, math.max(bar, self.rows * each), rgba, bar, 0)
  end
end

return Popup
