-- A row that goes on to further lines when it is too narrow.

local Box = require("editor.ui.widgets.box")
local rect = require("editor.ui.rect")

---@class editor.ui.Flow: editor.ui.Box
local Flow = Box:extend()

--- Each child's place, from the corner, and the size of them all.
---@param available number
---@return table<editor.ui.Widget, editor.ui.Rect> places
---@return number width
---@return number height
function Flow:lines(available)
  local places, gap = {}, self.props.gap or 0
  local x, y, right, bottom = 0, 0, 0, 0
  for _, child in ipairs(self:shown()) do
    local width, height = child:measure(math.huge)
    if x > 0 and x + width > available then
      x, y = 0, bottom + gap
    end
    places[child] = rect.new(x, y, math.min(width, available), height)
    right, bottom = math.max(right, x + places[child].width), math.max(bottom, y + height)
    x = x + width + gap
  end
  return places, right, bottom
end

---@param available number
---@return number width
---@return number height
function Flow:natural_size(available)
  local _, width, height = self:lines(available)
  return width, height
end

function Flow:arrange()
  for child, place in pairs((self:lines(self.rect.width))) do
    child:place(rect.new(self.rect.x + place.x, self.rect.y + place.y, place.width, place.height))
  end
end

return Flow
