-- A virtual list: selecting, activating, renaming, dragging and dropping its items.

local Rows = require("editor.ui.widgets.rows")
local TextField = require("editor.ui.widgets.text_field")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@alias editor.ui.DropPlace "before"|"into"|"after"

---@class editor.ui.List: editor.ui.Rows
---@field current? any The item that the keyboard moves from.
---@field anchor? any The item that Shift extends from.
local List = Rows:extend({ focusable = true, keeps_focus = true })

local EDGE_FRACTION = 0.25

function List:init()
  Rows.init(self)
  self:changed("selection")
  self.outdated = true
end

---@param name string
function List:changed(name)
  if name == "selection" then
    local selection = self.props.selection or {}
    self.selected = {}
    for _, item in ipairs(selection) do
      self.selected[item] = true
    end
    if #selection > 0 and not self.selected[self.current] then
      self.current, self.anchor = selection[#selection], selection[#selection]
      self.unrevealed = self.current
    end
  elseif name == "key" then
    self.offset = 0
  end
end

function List:load_items()
  self.items = self.props.items or {}
  if #self.items ~= self.count then
    self.count = #self.items
    self:invalidate()
  end
end

function List:refreshed()
  self:load_items()
  if self.unrevealed ~= nil then
    self:reveal(self.unrevealed)
    self.unrevealed = nil
  end
  Rows.refreshed(self)
end

function List:arrange()
  Rows.arrange(self)
  local index = self.editor and values.index_of(self.items, self.renamed)
  if index then
    self.editor:place(rect.inset(self:text_rect(index, self:describe(self.renamed)), -4, 0))
  elseif self.editor then
    self.editor:cancel()
  end
end

---@param items any[]
function List:select(items)
  if not values.same(items, self.props.selection or {}, 1) then
    self:assign("selection", items)
    self.unrevealed = nil
    self:emit("on_select", values.merge(items))
  end
end

--- Selects a row as a click or an arrow key with these modifiers does.
---@param index integer
---@param event { ctrl: boolean?, shift: boolean? }
function List:choose(index, event)
  local item, items = self.items[index], {}
  local from = self.props.multiple and event.shift and values.index_of(self.items, self.anchor)
  if from then
    for each = from, index, from < index and 1 or -1 do
      items[#items + 1] = self.items[each]
    end
  else
    items = self.props.multiple and event.ctrl and values.merge(self.props.selection or {}) or {}
    if not values.remove(items, item) then
      items[#items + 1] = item
    end
  end
  local anchor = from and self.anchor or item
  self:select(items)
  self.current, self.anchor = item, anchor
end

---@param item any
function List:activate(item)
  self:emit("on_activate", item)
end

--- Opens a text field over an item's row.
---@param item any
function List:rename(item)
  local root = self.root
  if not root or not self:is("visible") then
    return
  end
  root:focus(nil)
  self:refresh()
  self:reveal(item)
  self.renamed = item
  self.editor = self:append(TextField:new({
    value = self:describe(item).text,
    on_commit = function(text)
      self:emit("on_rename", item, text)
    end,
    on_blur = function()
      local editor = self.editor
      self.editor, self.renamed = nil, nil
      editor:detach()
      root:focus(self)
    end,
  }))
  root:focus(self.editor)
end

--- A row that can be dragged is selected on release, so that a drag leaves the inspector alone.
---@param event engine.Event
---@return boolean
function List:mouse_down(event)
  if Rows.mouse_down(self, event) then
    return true
  end
  local index = self:index_at(event.y)
  local item = self.items[index]
  if event.button == "right" and self.props.on_context_menu then
    local root = self.root
    if item ~= nil and not self.selected[item] then
      self:choose(index, {})
    end
    root:menu(self:emit("on_context_menu", item))
  elseif event.button ~= "left" then
    return false
  elseif item == nil then
    self:select(event.ctrl and self.props.selection or {})
  elseif (event.clicks or 1) % 2 == 0 and self.current == item and not event.ctrl then
    self:activate(item)
  elseif self.props.on_drag then
    self.pressed = index
  else
    self.pressed = nil
    self:choose(index, event)
  end
  return true
end

---@param event engine.Event
function List:mouse_up(event)
  local index = self.pressed
  self:capture_lost()
  if index and self.items[index] ~= nil then
    self:choose(index, event)
  end
end

function List:capture_lost()
  self.pressed = nil
  Rows.capture_lost(self)
end

---@param event engine.Event
---@return boolean
function List:key_down(event)
  local key, count = event.key, #self.items
  local index = values.index_of(self.items, self.current)
  local page = math.max(1, math.floor(self.rect.height / self:row_height()) - 1)
  local moves =
    { up = -1, down = 1, pageup = -page, pagedown = page, home = -count, ["end"] = count }

  if self.editor or event.alt or count == 0 then
    return false
  elseif moves[key] and not event.ctrl then
    self:choose(values.clamp((index or 0) + moves[key], 1, count), event)
    self:reveal(self.current)
  elseif key == "a" and event.ctrl and not event.shift and self.props.multiple then
    self:select(values.merge(self.items))
  elseif (key == "return" or key == "keypad_enter") and index then
    self:activate(self.current)
  elseif key == "f2" and index and self.props.on_rename then
    self:rename(self.current)
  else
    return false
  end
  return true
end

---@return table?
function List:drag_payload()
  local item = self.items[self.pressed]
  if item == nil then
    return nil
  end
  local items = self.selected[item] and values.merge(self.props.selection) or { item }
  local payload, look = self:ask("on_drag", items), self:describe(item)
  local text = #items > 1 and ("%d items"):format(#items) or look.text
  return payload and values.merge({ text = text, icon = look.icon }, payload)
end

--- Where the content of the next row starts.
---@param index integer
---@return number
function List:indent_after(index)
  return self:content_rect(math.min(index + 1, #self.items)).x
end

--- Finds where a drop would land, and whether it is accepted. A row that takes nothing before or
--- after it is "into" all over, and the space below the rows is "into" nil.
---@param payload table
---@param event engine.Event
---@return boolean
function List:drag_over(payload, event)
  local height = self:row_height()
  if
    event.y < self.rect.y + height / 2 or event.y > self.rect.y + self.rect.height - height / 2
  then
    self:set_offset(self.offset + (event.y < self.rect.y + height and -height or height) / 2)
  end

  local index = self:index_at(event.y)
  local item, places = self.items[index], { "into" }
  if item ~= nil then
    local fraction = (event.y - self:row_rect(index).y) / height
    local side = fraction < 0.5 and "before" or "after"
    local on_edge = fraction < EDGE_FRACTION or fraction > 1 - EDGE_FRACTION
    places = on_edge and { side, "into" } or { "into", side }
    if on_edge and side == "after" and self:content_rect(index).x < self:indent_after(index) then
      -- The line between a parent and its first child leads among the children.
      index, item, places = index + 1, self.items[index + 1], { "before" }
    end
  end

  local landing = { index = item ~= nil and index or nil, place = places[1] }
  for _, place in ipairs(places) do
    if not self.props.accepts or self:ask("accepts", payload, item, place) then
      landing.place, landing.accepted = place, true
      break
    end
  end
  if not values.same(landing, self.landing) then
    self.landing = landing
    self:redraw()
  end
  return landing.accepted or false
end

---@param payload table
function List:drop(payload)
  self:emit("on_drop", payload, self.items[self.landing.index], self.landing.place)
end

---@param painter editor.ui.Painter
function List:paint_over(painter)
  Rows.paint_over(self, painter)
  local drag, landing = self.root.pointer.drag, self.landing
  if not drag or drag.target ~= self or not landing then
    return
  end
  local index = self.items[landing.index] ~= nil and landing.index
  if index and landing.accepted and landing.place ~= "into" then
    local area = self:content_rect(index)
    local y = area.y + (landing.place == "after" and area.height or 0)
    painter:fill(rect.new(area.x, y - 1, area.width, 2), "accent")
    painter:circle(area.x, y, 3, "accent")
  else
    local area = index and self:row_rect(index) or rect.inset(self.rect, 2)
    painter:border(area, landing.accepted and "accent" or "error", theme.RADIUS)
  end
end

return List
