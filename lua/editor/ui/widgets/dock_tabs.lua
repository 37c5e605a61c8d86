-- The strip of tabs above one group of a dock.

local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.DockTabs: editor.ui.Widget
---@field dock editor.ui.Dock
---@field ids string[]
---@field active string
---@field tabs editor.ui.Rect[]
local Tabs = Widget:extend({ shows_hover = true, tab_stop = true })

local PADDING = 10
local ICON_WIDTH = 21
local COMPACT_WIDTH = 28

--- When the titles do not fit, the tabs behind show only their icons.
function Tabs:arrange()
  local widths, total, rest = {}, 0, self.rect
  for index, id in ipairs(self.ids) do
    local props = self.dock.panels[id].props
    local text = self.root.painter:measure(props.title or id)
    widths[index] = text + (props.icon and ICON_WIDTH or 0) + 2 * PADDING
    total = total + widths[index]
  end
  self.tabs, self.compact = {}, total > self.rect.width
  for index, id in ipairs(self.compact and self.ids or {}) do
    if id ~= self.active and self.dock.panels[id].props.icon then
      total, widths[index] = total - widths[index] + COMPACT_WIDTH, COMPACT_WIDTH
    end
  end
  for index, width in ipairs(widths) do
    self.tabs[index], rest =
      rect.cut(rest, math.floor(width * math.min(1, self.rect.width / total)))
  end
end

---@param point { x: number, y: number }
---@return string?
function Tabs:id_at(point)
  for index, tab in ipairs(self.tabs) do
    if rect.contains(tab, point) then
      return self.ids[index]
    end
  end
end

---@param event engine.Event
---@return boolean
function Tabs:mouse_down(event)
  local id, dock = self:id_at(event), self.dock
  if id and event.button == "left" then
    dock:show(id)
  elseif id and event.button == "right" then
    self.root:menu({
      {
        text = "Close Panel",
        icon = "close",
        run = function()
          dock:hide(id)
        end,
      },
    })
  end
  return id ~= nil
end

---@param event engine.Event
---@return boolean
function Tabs:key_down(event)
  local step = event.key == "left" and -1 or event.key == "right" and 1
  if step then
    self.dock:show(self.ids[(values.index_of(self.ids, self.active) - 1 + step) % #self.ids + 1])
  end
  return step and true or false
end

---@param event engine.Event
function Tabs:mouse_move(event)
  if self:id_at(event) ~= self.lit then
    self.lit = self:id_at(event)
    self.elided_text = self.compact and self.lit and self.dock.panels[self.lit].props.title or nil
    self:redraw()
  end
end

---@param event engine.Event
---@return table?
function Tabs:drag_payload(event)
  local id = self:id_at(event)
  local panel = self.dock.panels[id]
  return panel
    and {
      kind = "panel",
      dock = self.dock,
      id = id,
      text = panel.props.title,
      icon = panel.props.icon,
    }
end

---@param painter editor.ui.Painter
function Tabs:paint(painter)
  painter:clipped(self.rect, function()
    local area = self.rect
    painter:fill(rect.new(area.x, area.y, area.width, area.height * 2), "header", theme.RADIUS)
    for index, id in ipairs(self.ids) do
      local tab, props = self.tabs[index], self.dock.panels[id].props
      local active, lit = id == self.active, id == self.lit and self.root.pointer.hovered == self
      if active or lit then
        local shape = rect.new(tab.x, tab.y, tab.width, tab.height * 2)
        painter:fill(shape, active and "panel" or "hover", theme.RADIUS)
      end

      local inner = rect.inset(tab, math.min(PADDING, math.floor(tab.width * 0.22)), 0)
      if props.icon then
        painter:icon(
          props.icon,
          rect.cut(inner, theme.ICON_SIZE),
          active and "accent" or "text_faint"
        )
        inner = select(2, rect.cut(inner, ICON_WIDTH))
      end
      if inner.width > PADDING then
        painter:text(props.title or id, inner, { color = active and "text" or "text_dim" })
      end
    end
  end)
end

return Tabs
