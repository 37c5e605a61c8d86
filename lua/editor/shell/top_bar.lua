-- Lays out the menus and the toolbar's three sides: on one line, or on two in a narrow window.

local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")

--- Its children are the menus, then the left, centre and right of the toolbar.
---@class editor.TopBar: editor.ui.Widget
local TopBar = Widget:extend()

local PADDING, GAP, LINE = 4, 12, 24

--- The right side gives way, but it keeps room for a document's tab.
local LEAST_RIGHT = 180

---@param available number
---@return number[] widths What the menus, the left and the centre need.
---@return boolean fits On one line.
function TopBar:widths(available)
  local widths, total = {}, 2 * PADDING + LEAST_RIGHT
  for index = 1, 3 do
    widths[index] = self.children[index]:measure(math.huge)
    total = total + widths[index] + GAP
  end
  return widths, total <= available
end

---@param available number
---@return number width
---@return number height
function TopBar:natural_size(available)
  local _, fits = self:widths(available)
  return 0, PADDING + (fits and 1 or 2) * (LINE + PADDING)
end

function TopBar:arrange()
  local area, widths, fits = rect.inset(self.rect, PADDING), self:widths(self.rect.width)
  local tools_y = fits and area.y or area.y + LINE + PADDING
  local left = fits and widths[1] + GAP or 0
  local middle = math.min((area.width - widths[3]) / 2, area.width - LEAST_RIGHT - GAP - widths[3])
  local center = math.max(math.floor(middle), left + widths[2] + GAP)
  local right = (fits and center + widths[3] or widths[1]) + GAP

  self.children[1]:place(rect.new(area.x, area.y, widths[1], LINE))
  self.children[2]:place(rect.new(area.x + left, tools_y, widths[2], LINE))
  self.children[3]:place(rect.new(area.x + center, tools_y, widths[3], LINE))
  self.children[4]:place(rect.new(area.x + right, area.y, area.width - right, LINE))
end

return TopBar
