-- A row of titles that open menus.

local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")

---@class editor.ui.MenuBar: editor.ui.Widget
---@field titles editor.ui.Rect[]
local MenuBar = Widget:extend({ reachable = true, shows_hover = true })

local PADDING = 8

---@return { text: string, items: editor.ui.MenuItems }[]
function MenuBar:menus()
  return self.props.menus or {}
end

---@return number width
---@return number height
function MenuBar:natural_size()
  local width = 0
  for _, each in ipairs(self:menus()) do
    width = width + self.root.painter:measure(each.text) + 2 * PADDING
  end
  return width, theme.CONTROL_HEIGHT
end

function MenuBar:arrange()
  local rest = self.rect
  self.titles = {}
  for index, each in ipairs(self:menus()) do
    self.titles[index], rest = rect.cut(rest, self.root.painter:measure(each.text) + 2 * PADDING)
  end
end

---@param part any A title.
---@return editor.ui.Rect?
function MenuBar:locate(part)
  for index, each in ipairs(self:menus()) do
    if each.text == part then
      return self.titles[index]
    end
  end
end

---@param point { x: number, y: number }
---@return integer?
function MenuBar:index_at(point)
  for index, title in ipairs(self.titles) do
    if rect.contains(title, point) then
      return index
    end
  end
end

---@param index integer?
function MenuBar:open(index)
  if self.menu then
    self.menu.layer:close()
  end
  self.menu = index
    and self.root:menu(self:menus()[index].items, {
      anchor = rect.inset(self.titles[index], 0, -2),
      owner = self,
      on_close = function()
        self.menu, self.opened = nil, nil
        self:redraw()
      end,
    })
  self.opened = self.menu and index
  self:redraw()
end

--- Opens the first menu whose title starts with a letter.
---@param letter string
function MenuBar:open_by_letter(letter)
  for index, each in ipairs(self:menus()) do
    if each.text:sub(1, 1):lower() == letter then
      self:open(index)
      if self.menu then
        self.root:settle()
        self.menu:step(1)
      end
      return
    end
  end
end

---@param direction -1|1
function MenuBar:open_next(direction)
  self:open((self.opened - 1 + direction) % #self.titles + 1)
end

---@param event engine.Event
---@return boolean
function MenuBar:mouse_down(event)
  local index = self:index_at(event)
  self:open(index ~= self.opened and index or nil)
  return true
end

---@param event engine.Event
function MenuBar:mouse_move(event)
  local index = self:index_at(event)
  if index ~= self.lit then
    self.lit = index
    self:redraw()
  end
  if index and self.opened and index ~= self.opened then
    self:open(index)
  end
end

---@param painter editor.ui.Painter
function MenuBar:paint(painter)
  for index, each in ipairs(self:menus()) do
    if index == self.opened then
      painter:fill(self.titles[index], "control", theme.RADIUS)
    elseif index == self.lit and self.root.pointer.hovered == self then
      painter:fill(self.titles[index], "hover", theme.RADIUS)
    end
    painter:text(each.text, self.titles[index], { align = "center" })
  end
end

return MenuBar
