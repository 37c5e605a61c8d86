-- A titled group that folds away.

local Box = require("editor.ui.widgets.box")
local basic = require("editor.ui.widgets.basic")
local controls = require("editor.ui.widgets.controls")
local theme = require("editor.ui.theme")

--- A row that is pressed like a button.
---@class editor.ui.SectionHeader: editor.ui.Box
local Header = Box:extend({
  defaults = { direction = "row", height = 28, padding = { 4, 0 }, gap = 4 },
  tab_stop = true,
  shows_hover = true,
  mouse_down = controls.Button.mouse_down,
  mouse_up = controls.Button.mouse_up,
  key_down = controls.Button.key_down,
})

function Header:activate()
  local section = assert(self.parent)
  section:assign("open", not section.props.open)
  section:emit("on_toggle", section.props.open)
  self.root.stale = true
end

--- The title and icons are part of the header; only controls take the pointer for themselves.
---@param point { x: number, y: number }
---@return editor.ui.Widget?
function Header:hit(point)
  local found = Box.hit(self, point)
  return found and ((found.tab_stop or found.focusable) and found or self)
end

---@param painter editor.ui.Painter
function Header:paint(painter)
  if not self.parent.props.flat then
    painter:fill(self.rect, "section", theme.RADIUS)
  end
  controls.Button.paint_state(self --[[@as any]], painter, self.rect)
end

---@class editor.ui.Section: editor.ui.Box
local Section = Box:extend({ defaults = { open = true } })

function Section:init()
  Box.init(self)
  local props = self.props
  self.body = Box:new({
    padding = props.padding or { 4, 6 },
    gap = props.gap or 4,
    unpack(self.children),
  })
  props.padding, props.gap = nil, nil

  self.arrow, self.icon = basic.Icon:new(), basic.Icon:new()
  self.title = basic.Label:new({
    font = not props.flat and "bold" or nil,
    color = props.flat and "text_dim" or nil,
    grow = 1,
  })
  self.header =
    self:append(Header:new({ self.arrow, self.icon, self.title, unpack(props.actions or {}) }))
  self:append(self.body)
end

function Section:refreshed()
  local props = self.props
  self.arrow:assign("icon", props.open and "expand_more" or "chevron_right")
  self.icon:assign("icon", props.icon)
  self.icon:assign("visible", props.icon ~= nil)
  self.title:assign("text", props.title)
  self.body:assign("visible", props.open or false)
end

---@param part any
---@return editor.ui.Rect?
function Section:locate(part)
  return part == "title" and self.title.rect or nil
end

return Section
