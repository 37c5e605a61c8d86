-- Panels in tabbed groups, between splitters that can be dragged.

local Box = require("editor.ui.widgets.box")
local Tabs = require("editor.ui.widgets.dock_tabs")
local Widget = require("editor.ui.widget")
local dock_layout = require("editor.ui.dock_layout")
local keyboard = require("editor.ui.keyboard")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.Panel
---@field id string
---@field content editor.ui.Widget
---@field title? string|fun(): string
---@field icon? string
---@field beside? string With `side` and `share`: where it goes if the layout does not name it.
---@field side? editor.ui.DockSide
---@field share? number

---@class editor.ui.Dock: editor.ui.Widget
---@field top? editor.ui.DockNode
---@field panels table<string, editor.ui.Widget>
---@field places table<string, editor.ui.Panel>
---@field hidden string[]
---@field groups { node: editor.ui.DockNode, rect: editor.ui.Rect, strip: editor.ui.DockTabs }[]
---@field splitters table[]
local Dock = Widget:extend({ defaults = { grow = 1 }, stretches = true })

local Frame = Box:extend({ clips = true, defaults = { background = "panel", visible = false } })

local GAP = 4
local TAB_HEIGHT = 28
local MIN_LENGTH = 112
local EDGE_FRACTION = 0.25

function Dock:init()
  self.panels, self.places, self.groups, self.splitters, self.strips = {}, {}, {}, {}, {}
  self:set_layout(self.props.layout)
end

--- The arrangement as plain data, fit for JSON.
---@return editor.ui.DockNode
function Dock:layout()
  return values.merge(dock_layout.clean(self.top) or {}, { hidden = values.merge(self.hidden) })
end

--- Takes an arrangement. What makes no sense in it is ignored.
---@param data any
function Dock:set_layout(data)
  self.top, self.hidden = dock_layout.clean(data), {}
  local hidden = type(data) == "table" and data.hidden
  for _, id in ipairs(type(hidden) == "table" and hidden or {}) do
    self.hidden[#self.hidden + 1] = type(id) == "string" and id or nil
  end
  for _, child in ipairs(self.children) do
    if child.panel_id then
      self:give_place(self.places[child.panel_id])
    end
  end
  self:sync()
end

---@param panel editor.ui.Panel
function Dock:give_place(panel)
  if not dock_layout.group_of(self.top, panel.id) then
    local place = { side = panel.side, share = panel.share }
    self.top =
      dock_layout.put(self.top, panel.id, dock_layout.group_of(self.top, panel.beside), place)
  end
end

--- Adds a panel, replacing any with its id.
---@param panel editor.ui.Panel
function Dock:add(panel)
  self:remove(panel.id)
  local frame = Frame:new({ title = panel.title, icon = panel.icon, panel.content })
  frame.panel_id, panel.content.props.grow = panel.id, 1
  self.panels[panel.id], self.places[panel.id] = self:append(frame), panel
  self:give_place(panel)
  self:sync()
  if self.root then
    self:refreshed()
  end
end

--- Takes a panel away. The layout keeps its place for when it comes back.
---@param id string
function Dock:remove(id)
  if self.panels[id] then
    self.panels[id]:detach()
    self.panels[id], self.places[id] = nil, nil
    self:sync()
  end
end

--- Reopens a panel if need be, and brings its tab to the front.
---@param id string
function Dock:show(id)
  local group = dock_layout.group_of(self.top, id)
  if group and not self:is_shown(id) then
    values.remove(self.hidden, id)
    group.active = id
    self:rearranged()
  end
end

---@param id string
function Dock:hide(id)
  if not values.index_of(self.hidden, id) then
    self.hidden[#self.hidden + 1] = id
    self:rearranged()
  end
end

--- Shows a panel and gives it the keyboard, or its tab if nothing in it takes that.
---@param id string
function Dock:focus_panel(id)
  self:show(id)
  self.root:settle()
  for _, strip in ipairs(self.strips) do
    if strip.active == id then
      self.root:focus(keyboard.first_stop(self.panels[id]) or strip, true)
    end
  end
end

--- Moves the keyboard to the next or the previous of the panels that show.
---@param direction -1|1
function Dock:focus_next(direction)
  local from, focused = direction > 0 and 0 or 1, self.root.focused
  for index, strip in ipairs(self.strips) do
    from = (strip == focused or self.panels[strip.active]:contains(focused)) and index or from
  end
  if self.strips[1] then
    self:focus_panel(self.strips[(from - 1 + direction) % #self.strips + 1].active)
  end
end

--- Whether a panel is open and in front.
---@param id string
---@return boolean
function Dock:is_shown(id)
  return self.panels[id] ~= nil and self.panels[id].props.visible
end

--- A title may be a binding, and shows even while its panel does not.
function Dock:refreshed()
  for _, frame in pairs(self.panels) do
    local title = frame.props.title
    if frame.bindings.title then
      frame:read("title")
    end
    if frame.props.title ~= title then
      self:sync()
    end
  end
end

function Dock:rearranged()
  self:sync()
  self:emit("on_layout", self:layout())
end

--- The part of a node that has panels to show, with a strip of tabs for each group.
---@param node editor.ui.DockNode
---@return table?
function Dock:prune(node)
  local view = { node = node }
  for _, child in ipairs(node.children or {}) do
    view[#view + 1] = self:prune(child)
  end
  local ids = {}
  for _, id in ipairs(node.tabs or {}) do
    ids[#ids + 1] = self.panels[id] and not values.index_of(self.hidden, id) and id or nil
  end
  if #ids > 0 then
    local number = #self.groups + 1
    local strip = self.strips[number] or self:append(Tabs:new({ on_drag = true }))
    strip.dock, strip.ids, strip.active = self, ids, ids[values.index_of(ids, node.active) or 1]
    strip:invalidate()
    self.strips[number], self.groups[number], view.strip = strip, view, strip
  end
  return (view.strip or #view > 0) and view or nil
end

function Dock:sync()
  self.groups = {}
  self.view = self.top and self:prune(self.top)
  while #self.strips > #self.groups do
    table.remove(self.strips):detach()
  end

  local front = {}
  for _, strip in ipairs(self.strips) do
    front[strip.active] = true
  end
  for id, frame in pairs(self.panels) do
    if frame.props.visible ~= (front[id] or false) then
      frame:set({ visible = front[id] or false })
    end
  end
  self:invalidate()
end

--- Divides a length by the children's shares. One that would be too small to use takes from the
--- largest.
---@param view table
---@param room number
---@return number[]
local function divide(view, room)
  local sizes, total, largest = {}, 0, 1
  for index, child in ipairs(view) do
    total = total + child.node.share
    largest = child.node.share > view[largest].node.share and index or largest
  end
  local least, rest = math.min(MIN_LENGTH, room / #view), room
  for index, child in ipairs(view) do
    sizes[index] = math.floor(math.max(room * child.node.share / total, least) + 0.5)
    rest = rest - sizes[index]
  end
  sizes[largest] = math.max(sizes[largest] + rest, 0)
  return sizes
end

---@param view table
---@param area editor.ui.Rect
function Dock:arrange_view(view, area)
  view.rect = area
  if view.strip then
    view.strip:place(rect.new(area.x, area.y, area.width, math.min(TAB_HEIGHT, area.height)))
    local body = rect.new(area.x, area.y + TAB_HEIGHT, area.width, area.height - TAB_HEIGHT)
    self.panels[view.strip.active]:place(body)
    return
  end

  local is_row = view.node.split == "row"
  local start, length = is_row and "x" or "y", is_row and "width" or "height"
  local position, sizes = area[start], divide(view, math.max(area[length] - GAP * (#view - 1), 0))
  for index, child in ipairs(view) do
    local size = sizes[index]
    self:arrange_view(child, values.merge(area, { [start] = position, [length] = size }))
    position = position + size + GAP
    if index < #view then
      local grip = values.merge(area, { [start] = position - GAP - 1, [length] = GAP + 2 })
      table.insert(
        self.splitters,
        { child, view[index + 1], rect = grip, start = start, length = length }
      )
    end
  end
end

function Dock:arrange()
  self.splitters = {}
  if self.view then
    self:arrange_view(self.view, self.rect)
  end
end

---@param part any A panel's id.
---@return editor.ui.Rect?
function Dock:locate(part)
  for _, strip in ipairs(self.strips) do
    local index = values.index_of(strip.ids, part)
    if index then
      return strip.tabs[index]
    end
  end
end

--- The first of some groups or splitters under a point.
---@param candidates table[]
---@param point { x: number, y: number }
---@return table?
local function under(candidates, point)
  for _, candidate in ipairs(candidates) do
    if candidate.rect and rect.contains(candidate.rect, point) then
      return candidate
    end
  end
end

--- Splitters, and everything while a tab is dragged, belong to the dock itself.
---@param point { x: number, y: number }
---@return editor.ui.Widget?
function Dock:hit(point)
  local found, drag = Widget.hit(self, point), self.root.pointer.drag
  self.props.on_drop = drag and drag.payload.dock == self
  return found and (self.props.on_drop or under(self.splitters, point)) and self or found
end

---@param event engine.Event
---@return boolean
function Dock:mouse_down(event)
  self.held = event.button == "left" and under(self.splitters, event) or nil
  return self.held ~= nil
end

---@param event engine.Event
---@return boolean
function Dock:mouse_move(event)
  local splitter = self.held or under(self.splitters, event)
  self.cursor = splitter and (splitter.start == "x" and "resize_x" or "resize_y")
  if not splitter or not self.held then
    return false
  end
  local first, second = splitter[1], splitter[2]
  local room = first.rect[splitter.length] + second.rect[splitter.length]
  local shares, least = first.node.share + second.node.share, math.min(MIN_LENGTH, room / 2)
  if room > 0 then
    local size = event[splitter.start] - first.rect[splitter.start] - GAP / 2
    first.node.share = shares * values.clamp(size, least, room - least) / room
    second.node.share = shares - first.node.share
    self:invalidate()
  end
  return true
end

function Dock:mouse_up()
  self.held = nil
  self:emit("on_layout", self:layout())
end

Dock.capture_lost = Dock.mouse_up

---@param _payload table
---@param event engine.Event
---@return boolean
function Dock:drag_over(_payload, event)
  local group, previous = under(self.groups, event), self.landing
  self.landing = nil
  if group then
    local area, side = group.rect, "center"
    local x, y = (event.x - area.x) / area.width, (event.y - area.y) / area.height
    local preview, nearest = area, math.min(x, y, 1 - x, 1 - y)
    if nearest < EDGE_FRACTION and not rect.contains(group.strip.rect, event) then
      side = nearest == x and "left"
        or nearest == y and "top"
        or nearest == 1 - x and "right"
        or "bottom"
      local width = (side == "left" or side == "right") and area.width / 2 or area.width
      local height = width == area.width and area.height / 2 or area.height
      local left = area.x + (side == "right" and width or 0)
      preview = rect.new(left, area.y + (side == "bottom" and height or 0), width, height)
    end
    local before = group.strip:id_at(event)
    self.landing = { node = group.node, side = side, share = 0.5, before = before, rect = preview }
  end
  if not values.same(previous and previous.rect, self.landing and self.landing.rect) then
    self:redraw()
  end
  return group ~= nil
end

---@param payload table
function Dock:drop(payload)
  self.top = dock_layout.put(self.top, payload.id, self.landing.node, self.landing)
  dock_layout.group_of(self.top, payload.id).active = payload.id
  self:rearranged()
end

---@param painter editor.ui.Painter
function Dock:paint_over(painter)
  local drag = self.root.pointer.drag
  if drag and drag.target == self and self.landing then
    painter:fill(self.landing.rect, "selection_dim", theme.RADIUS)
    painter:border(self.landing.rect, "accent", theme.RADIUS, 2)
  end
end

return Dock
