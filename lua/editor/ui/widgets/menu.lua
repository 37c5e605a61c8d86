-- Menus, with their submenus.

local Scroll = require("editor.ui.widgets.scroll")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")

--- "-" in a list of items is a separator. Any field but `run` may be a function that gives it.
---@class editor.ui.MenuItem
---@field text string
---@field run? fun()
---@field icon? string
---@field shortcut? string Only shown.
---@field enabled? boolean|fun(): boolean
---@field checked? boolean|fun(): boolean
---@field items? editor.ui.MenuItems

---@alias editor.ui.MenuItems (editor.ui.MenuItem|"-")[]|fun(): table

---@class editor.ui.Menu: editor.ui.Scroll
---@field entries table[] The items with their functions called, and `top` and `height`.
---@field layer editor.ui.Layer
---@field above? editor.ui.Menu The menu that opened this one.
local Menu = Scroll:extend({ defaults = { id = "menu", min_width = 160 } })

local menu = {}

local PADDING = 4
local SEPARATOR_HEIGHT = 9
local GUTTER = 28
local SHORTCUT_GAP = 24
local SUBMENU_DELAY = 0.15

---@param root editor.ui.Root
---@param items any
---@return table[]
local function resolve(root, items)
  local entries, top, separated = {}, PADDING, false
  for _, item in ipairs(type(items) == "function" and (root:guard(items) or {}) or items or {}) do
    if item == "-" then
      separated = #entries > 0
    elseif item then
      top = top + (separated and SEPARATOR_HEIGHT or 0)
      local entry = { top = top, separated = separated }
      for name, value in pairs(item) do
        local lazy = type(value) == "function" and name ~= "run" and name ~= "items"
        entry[name] = value
        if lazy then
          entry[name] = root:guard(value) or false
        end
      end
      entry.text = tostring(entry.text or "")
      entries[#entries + 1], top, separated = entry, top + theme.CONTROL_HEIGHT, false
    end
  end
  return entries
end

--- Opens a menu, by default at the pointer. With no items it opens nothing.
---@param root editor.ui.Root
---@param items editor.ui.MenuItems?
---@param options? table Those of a popup, and `min_width`.
---@return editor.ui.Menu?
function menu.open(root, items, options)
  local entries = resolve(root, items)
  if #entries == 0 then
    return nil
  end
  options = options or {}
  options.anchor = options.anchor or rect.new(root.pointer.x, root.pointer.y, 0, 0)
  local widget = Menu:new({ min_width = options.min_width })
  widget.entries = entries
  widget.layer = root:popup(widget, options)
  return widget
end

---@return number width
---@return number height
function Menu:natural_size()
  local painter, text, shortcut = self.root.painter, 0, 0
  for _, entry in ipairs(self.entries) do
    text = math.max(text, (painter:measure(entry.text)))
    shortcut = math.max(shortcut, entry.shortcut and painter:measure(entry.shortcut) or 0)
  end
  local bottom = self.entries[#self.entries].top + theme.CONTROL_HEIGHT
  return GUTTER + text + SHORTCUT_GAP + shortcut + 4 * PADDING, bottom + PADDING
end

---@param entry table
---@return editor.ui.Rect
function Menu:entry_rect(entry)
  local area = rect.inset(self.rect, PADDING, 0)
  return rect.new(area.x, area.y + entry.top - self.offset, area.width, theme.CONTROL_HEIGHT)
end

---@param part any An item's text.
---@return editor.ui.Rect?
function Menu:locate(part)
  for _, entry in ipairs(self.entries) do
    if entry.text == part then
      self:scroll_to(self:entry_rect(entry))
      return self:entry_rect(entry)
    end
  end
end

---@param index integer?
function Menu:highlight(index)
  if index ~= self.current then
    self.current = index
    self:redraw()
  end
end

--- Has the highlighted item's submenu open, and no other.
function Menu:sync_submenu()
  local entry, below = self.entries[self.current], self.below
  if not self.root or (below and below.root and below.source == entry) then
    return
  elseif below then
    below.layer:close()
  end
  self.below = nil
  if entry and entry.items then
    local options = { anchor = rect.inset(self:entry_rect(entry), -2, -PADDING), side = "beside" }
    self.below = menu.open(self.root, entry.items, options)
  end
  if self.below then
    self.below.above, self.below.source, self.below.source_index = self, entry, self.current
  end
end

---@return editor.ui.Menu
function Menu:first()
  return self.above and self.above:first() or self
end

function Menu:activate()
  local entry, root = self.entries[self.current], self.root
  if entry and entry.items then
    self:sync_submenu()
  elseif entry then
    self:first().layer:close()
    if entry.run then
      root:call(entry.run)
    end
  end
end

--- Submenus follow after a moment, so that the pointer can cut across other items to reach one.
---@param event engine.Event
---@return boolean
function Menu:mouse_move(event)
  if Scroll.mouse_move(self, event) then
    return true
  end
  local found
  for index, entry in ipairs(self.entries) do
    if entry.enabled ~= false and rect.contains(self:entry_rect(entry), event) then
      found = index
    end
  end
  if self.above then
    self.above:highlight(self.source_index)
  end
  if found ~= self.current then
    self:highlight(found)
    self.root:after(SUBMENU_DELAY, function()
      if self.current == found then
        self:sync_submenu()
      end
    end)
  end
  return true
end

---@param event engine.Event
---@return boolean
function Menu:mouse_down(event)
  return Scroll.mouse_down(self, event) or self:mouse_move(event)
end

---@return boolean
function Menu:mouse_up()
  if self.grip then
    self:capture_lost()
  else
    self:activate()
  end
  return true
end

-- The press that opened the menu may be released on an item.
Menu.mouse_drop = Menu.mouse_up

---@param direction -1|1
function Menu:step(direction)
  local count = #self.entries
  local index = self.current or (direction > 0 and 0 or 1)
  for _ = 1, count do
    index = (index - 1 + direction) % count + 1
    if self.entries[index].enabled ~= false then
      self:highlight(index)
      self:scroll_to(self:entry_rect(self.entries[index]))
      return
    end
  end
end

--- Highlights the next item that starts with a letter.
---@param letter string
function Menu:seek(letter)
  local before = self.current
  for _ = 1, #self.entries do
    self:step(1)
    if self.current and self.entries[self.current].text:sub(1, 1):lower() == letter then
      return
    end
  end
  self:highlight(before)
end

---@param event engine.Event
---@return boolean
function Menu:key_down(event)
  local key, entry, bar = event.key or "", self.entries[self.current], self:first().layer.owner
  if key == "up" or key == "down" then
    self:step(key == "up" and -1 or 1)
  elseif key == "home" or key == "end" then
    self:highlight(nil)
    self:step(key == "home" and 1 or -1)
  elseif #key == 1 and not event.ctrl and not event.alt then
    self:seek(key)
  elseif key == "return" or key == "space" or (key == "right" and entry and entry.items) then
    self:activate()
    if self.below and self.below.root then
      self.root:settle()
      self.below:step(1)
    end
  elseif key == "left" and self.above then
    self.layer:close()
  elseif (key == "left" or key == "right") and bar and bar.open_next then
    bar:open_next(key == "left" and -1 or 1)
  else
    return false
  end
  return true
end

---@param painter editor.ui.Painter
function Menu:paint(painter)
  for index, entry in ipairs(self.entries) do
    local area, lit = self:entry_rect(entry), index == self.current
    if entry.separated then
      painter:fill(rect.new(area.x + PADDING, area.y - 5, area.width - 2 * PADDING, 1), "border")
    end
    if lit then
      painter:fill(area, "accent_fill", theme.RADIUS)
    end

    local ink = lit and "on_accent" or entry.enabled == false and "text_faint" or nil
    local gutter, rest = rect.cut(area, GUTTER)
    if entry.checked or entry.icon then
      painter:icon(entry.checked and "check" or entry.icon, gutter, ink or "text_dim")
    end
    painter:text(entry.text, rest, { color = ink })
    if entry.items then
      painter:icon("chevron_right", rect.cut(rest, -20), ink or "text_dim")
    elseif entry.shortcut then
      painter:text(
        entry.shortcut,
        rect.inset(rest, 8, 0),
        { color = ink or "text_dim", align = "right" }
      )
    end
  end
end

return menu
