-- Widgets that only show something: labels, icons, separators and the empty state.

local Box = require("editor.ui.widgets.box")
local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")

---@class editor.ui.Label: editor.ui.Widget
local Label = Widget:extend({ shrinks = true })

---@return string
function Label:content()
  return self.props.text == nil and "" or tostring(self.props.text)
end

---@param available number
---@return number width
---@return number height
function Label:natural_size(available)
  return self.root.painter:measure(self:content(), self.props, self.props.wrap and available or nil)
end

function Label:arrange()
  local elided = not self.props.wrap and self:natural_size(math.huge) > self.rect.width
  self.elided_text = elided and self:content() or nil
end

---@param painter editor.ui.Painter
function Label:paint(painter)
  painter:text(self:content(), self.rect, self.props)
end

---@class editor.ui.Icon: editor.ui.Widget
local Icon = Widget:extend({ defaults = { size = theme.ICON_SIZE, color = "text_dim" } })

---@return number width
---@return number height
function Icon:natural_size()
  return self.props.size, self.props.size
end

---@param painter editor.ui.Painter
function Icon:paint(painter)
  if self.props.icon then
    painter:icon(self.props.icon, self.rect, self.props.color, self.props.size)
  end
end

---@class editor.ui.Separator: editor.ui.Widget
local Separator = Widget:extend({ stretches = true })

---@return number width
---@return number height
function Separator:natural_size()
  return self.parent and self.parent.is_row and 9 or 0, 1
end

---@param painter editor.ui.Painter
function Separator:paint(painter)
  local area = self.rect
  if self.parent and self.parent.is_row then
    painter:fill(rect.inset(area, (area.width - 1) / 2, 4), "border")
  else
    painter:fill(rect.inset(area, 0, (area.height - 1) / 2), "border")
  end
end

---@class editor.ui.Placeholder: editor.ui.Box
local Placeholder = Box:extend({
  defaults = { grow = 1, align = "center", justify = "center", gap = 8, padding = 16 },
})

function Placeholder:init()
  Box.init(self)
  local actions = { unpack(self.children) }
  self.parts = {
    icon = Icon:new({ size = 32, color = "text_faint" }),
    title = Label:new({ font = "bold", color = "text_dim" }),
    text = Label:new({ color = "text_dim", wrap = true, align = "center", max_width = 280 }),
  }
  self:set_children({ self.parts.icon, self.parts.title, self.parts.text, unpack(actions) })
end

function Placeholder:refreshed()
  for name, part in pairs(self.parts) do
    part:assign(name == "icon" and "icon" or "text", self.props[name])
    part:assign("visible", self.props[name] ~= nil)
  end
end

return { Label = Label, Icon = Icon, Separator = Separator, Placeholder = Placeholder }
