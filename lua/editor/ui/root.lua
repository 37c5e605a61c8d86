-- One whole interface: it takes events, keeps a widget tree laid out, and draws it.

local Box = require("editor.ui.widgets.box")
local Layers = require("editor.ui.layers")
local Painter = require("editor.ui.painter")
local Pointer = require("editor.ui.pointer")
local Surface = require("editor.ui.surface")
local dialog = require("editor.ui.widgets.dialog")
local file_picker = require("editor.ui.widgets.file_picker")
local keyboard = require("editor.ui.keyboard")
local menu = require("editor.ui.widgets.menu")
local pick = require("editor.ui.widgets.pick")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local toast = require("editor.ui.widgets.toast")
local values = require("editor.ui.values")
local window = require("engine.native.window")

---@alias editor.ui.Clipboard { get: (fun(): string), set: fun(text: string) }

---@class editor.ui.RootOptions
---@field width integer In pixels.
---@field height integer
---@field scale? number Pixels to a unit.
---@field theme? "dark"|"light"
---@field content? editor.ui.Widget
---@field on_error? fun(message: string) Hears of callbacks that raise; by default, stderr does.
---@field capture? fun(problem: any): any Makes what `on_error` hears; by default, a traceback.
---@field clock? fun(): number
---@field clipboard? editor.ui.Clipboard

--- What a frame took, from the start of its turn until the window had it.
---@class editor.ui.FrameTime
---@field seconds number
---@field busy number How many of those passed before drawing.
---@field withheld boolean The desktop held it back.

---@class editor.ui.Root
---@field width integer
---@field height integer
---@field scale number
---@field theme "dark"|"light"
---@field theme_changes? table<string, integer>
---@field rect editor.ui.Rect
---@field content editor.ui.Widget
---@field focused? editor.ui.Widget
---@field last_focused? editor.ui.Widget Where Tab goes on from.
---@field key_press? { focused: editor.ui.Widget?, ctrl: boolean } Whose text may follow.
---@field focus_shown boolean The focus came from the keyboard, so it has a ring.
---@field on_error fun(message: string)
---@field capture fun(problem: any): any
---@field clock fun(): number
---@field clipboard editor.ui.Clipboard
---@field painter editor.ui.Painter
---@field pointer editor.ui.Pointer
---@field layers editor.ui.Layers
---@field surface editor.ui.Surface
---@field timers { due: number, run: function }[]
---@field stale boolean A callback ran since the bindings were read.
---@field unprepared table<editor.ui.Viewport, true> To be prepared before they are next painted.
---@field rendered editor.ui.Viewport[] Those whose scenes the last `draw` drew.
---@field resized editor.ui.Custom[] Those yet to hear of their new size.
---@field toasts? editor.ui.Layer
local Root = { menu = menu.open, pick = pick.open, dialog = dialog.open, toast = toast.show }
Root.__index = Root

local MOST_LAYOUTS = 4
Root.choose_files = file_picker.open

local KEY_EVENTS = {
  key_down = true,
  key_up = true,
  text = true,
  composition = true,
  gamepad_down = true,
  gamepad_axis = true,
}
local POINTER_EVENTS = {
  mouse_move = true,
  mouse_down = true,
  mouse_up = true,
  mouse_leave = true,
  wheel = true,
  drop_file = true,
}

---@param message string
local function print_error(message)
  io.stderr:write(tostring(message), "\n")
end

---@param options editor.ui.RootOptions
---@return editor.ui.Root
function Root.new(options)
  local self = setmetatable({
    on_error = options.on_error or print_error,
    capture = options.capture or debug.traceback,
    clock = options.clock or window.clock,
    clipboard = options.clipboard or { get = window.clipboard, set = window.set_clipboard },
    painter = Painter.new(1, theme.colors(options.theme or "dark")),
    theme = options.theme or "dark",
    surface = Surface.new(),
    content = Box:new(),
    timers = {},
    unprepared = {},
    rendered = {},
    resized = {},
  }, Root)
  self.pointer, self.layers = Pointer.new(self), Layers.new(self)
  self:resize(options.width, options.height, options.scale or 1)
  self:set_content(options.content or self.content)
  return self
end

---@param content editor.ui.Widget
function Root:set_content(content)
  self:release(self.content)
  self.content:attach(nil)
  self.content = content
  content:attach(self)
  content:refresh()
  self:damage(self.rect)
end

---@param width integer In pixels.
---@param height integer
---@param scale? number
function Root:resize(width, height, scale)
  self.width, self.height, self.scale = math.max(width, 1), math.max(height, 1), scale or self.scale
  self.rect = rect.new(0, 0, self.width / self.scale, self.height / self.scale)
  self.painter.scale = self.scale
  self.content:attach(self)
  for _, layer in ipairs(self.layers.stack) do
    layer.widget:attach(self)
  end
  self:damage(self.rect)
end

---@param name "dark"|"light"
---@param changes? table<string, integer> Colours in place of its own, by token.
function Root:set_theme(name, changes)
  self.theme, self.theme_changes, self.painter.colors = name, changes, theme.colors(name, changes)
  self:damage(self.rect)
end

--- Calls a function. If it raises, reports that and returns nil.
---@param callback function
---@param ... any
---@return any
function Root:guard(callback, ...)
  local ok, result = xpcall(callback, self.capture, ...)
  if ok then
    return result
  end
  self.on_error(result)
end

--- As `guard`, for a function that may change what bindings read.
---@param callback function
---@param ... any
---@return any
function Root:call(callback, ...)
  local result = self:guard(callback, ...)
  self.stale = true
  return result
end

--- Calls a widget's method, if it has it and is still shown.
---@param widget editor.ui.Widget?
---@param method string
---@param argument? any
---@return any
function Root:send(widget, method, argument)
  return widget and widget.root and widget[method] and self:guard(widget[method], widget, argument)
end

--- Re-reads every binding that shows. It happens by itself after a widget's callback.
function Root:refresh()
  self.stale = false
  self.content:refresh()
  for _, layer in ipairs({ unpack(self.layers.stack) }) do
    if layer.widget.root then
      layer.widget:refresh()
    end
  end
end

--- Brings bindings and layout up to date. Widgets hear of a new size only between two layouts, as
--- what they do about it may change the tree.
function Root:settle()
  for pass = 1, MOST_LAYOUTS do
    if self.stale then
      self:refresh()
    end
    self.content:place(self.rect)
    self.layers:arrange()

    local resized = self.resized
    if not resized[1] or pass == MOST_LAYOUTS then
      return
    end
    self.resized, self.stale = {}, true
    for _, widget in ipairs(resized) do
      widget:emit("on_resize", unpack(widget.reported_size))
    end
  end
end

---@param area editor.ui.Rect
function Root:damage(area)
  self.surface:damage(rect.intersection(area, self.rect))
end

--- Gives a widget the keyboard. With nil, ends any typing, which commits it.
---@param widget editor.ui.Widget?
---@param from_keyboard? boolean
function Root:focus(widget, from_keyboard)
  local previous = self.focused
  if widget == previous then
    return
  end
  self.focused = nil
  if previous then
    previous:redraw()
    self:send(previous, "blur", { type = "blur" })
  end
  if not widget or widget.root ~= self or not widget:is("visible") then
    return
  end

  self.focused, self.last_focused, self.focus_shown = widget, widget, from_keyboard or false
  widget:redraw()
  self:send(widget, "focus", { type = "focus" })
  local ancestor = from_keyboard and widget.parent
  while ancestor do
    self:send(ancestor, "scroll_to", widget.rect)
    ancestor = ancestor.parent
  end
end

--- Takes the focus, the pointer and its popups from a widget that is hidden or going away.
---@param widget editor.ui.Widget
function Root:release(widget)
  self.layers:close_owned(widget)
  -- Twice at most: a field that loses the focus may hand it to the list that it is in.
  while widget:contains(self.focused) do
    self:focus(nil)
  end
  self.pointer:release(widget)
end

--- Takes an event of the window.
---@param event engine.Event
---@return boolean consumed If not, it is the caller's to use as a shortcut.
function Root:dispatch(event)
  self:settle()
  local scale, consumed = self.scale, false
  event = values.merge(event, { x = (event.x or 0) / scale, y = (event.y or 0) / scale })

  if KEY_EVENTS[event.type] then
    consumed = keyboard.dispatch(self, event)
  elseif POINTER_EVENTS[event.type] then
    if event.type == "mouse_move" then
      event.dx, event.dy = (event.dx or 0) / scale, (event.dy or 0) / scale
    end
    self.pointer.x, self.pointer.y = event.x, event.y
    consumed = self.pointer[event.type](self.pointer, event)
  elseif event.type == "blur" then
    self.pointer:cancel()
  elseif event.type == "redraw" then
    self:damage(self.rect)
  end
  self:settle()
  return consumed
end

--- The shape that the window's cursor should have.
---@return engine.Cursor
function Root:cursor()
  return self.pointer:cursor()
end

--- Where the caret is, in pixels, while text is being typed.
---@return integer? x
---@return integer? y
---@return integer? height
function Root:caret()
  local focused = self.focused
  if focused and focused.caret then
    return focused:caret()
  end
end

--- Calls a function once, later.
---@param seconds number
---@param callback fun()
---@return fun() cancel
function Root:after(seconds, callback)
  local timer = { due = self.clock() + seconds, run = callback }
  self.timers[#self.timers + 1] = timer
  return function()
    values.remove(self.timers, timer)
  end
end

--- Seconds until `update` has something to do unprompted; nil if it never will.
---@return number?
function Root:timeout()
  local due = math.huge
  for _, timer in ipairs(self.timers) do
    due = math.min(due, timer.due)
  end
  return due < math.huge and math.max(0, due - self.clock()) or nil
end

--- Runs due timers and lays out.
---@return boolean needs_drawing
function Root:update()
  local now = self.clock()
  for _, timer in ipairs({ unpack(self.timers) }) do
    if timer.due <= now and values.remove(self.timers, timer) then
      self:call(timer.run)
    end
  end
  self:settle()
  return #self.surface.regions > 0
end

--- Draws to a target, or to the window.
---@param target? integer
function Root:draw(target)
  self:settle()
  self.rendered = {}
  for widget in pairs(self.unprepared) do
    if not widget.root or widget:is("visible") then
      self.unprepared[widget] = nil
      self:send(widget, "prepare")
    end
  end

  local painter = self.painter
  self.surface:present(self.width, self.height, function(region)
    painter:reset(region)
    painter:fill(region, "window")
    self.content:draw(painter)
    self.layers:draw(painter)
  end, target)
end

--- Says what the frame that was drawn last has taken, which viewports fit their pictures to.
---@param frame editor.ui.FrameTime
function Root:presented(frame)
  for _, widget in ipairs(self.rendered) do
    self:send(widget, "presented", frame)
  end
end

--- Paints the focus ring and the accept or refuse look over a widget that has them.
---@param widget editor.ui.Widget
---@param painter editor.ui.Painter
function Root:paint_marks(widget, painter)
  local drag = self.pointer.drag
  if drag and drag.target == widget and not widget.drag_over then
    painter:border(widget.rect, drag.accepted and "accent" or "error", theme.RADIUS, 2)
  elseif widget == self.focused and self.focus_shown then
    painter:border(widget.rect, "accent", theme.RADIUS)
  end
end

--- Floats a widget above the content.
---@param widget editor.ui.Widget
---@param options? editor.ui.LayerOptions
---@return editor.ui.Layer
function Root:popup(widget, options)
  return self.layers:open(widget, options or {})
end

--- The showing widget with this id, looking in the highest popup first.
---@param id string
---@return any
function Root:find(id)
  self:settle()
  for index = #self.layers.stack, 1, -1 do
    local found = self.layers.stack[index].widget:find(id)
    if found then
      return found
    end
  end
  return self.content:find(id)
end

--- Where to click, in window pixels, for a widget or for one of its rows, tabs or titles.
---@param id string
---@param part? any
---@return integer? x
---@return integer? y
function Root:locate(id, part)
  local widget = self:find(id)
  local area = widget and widget.rect
  if widget and part ~= nil then
    area = widget:locate(part)
  end
  if area then
    local x, y = area.x + area.width / 2, area.y + area.height / 2
    return math.floor(x * self.scale), math.floor(y * self.scale)
  end
end

--- Frees the image that the root draws into.
function Root:destroy()
  self.surface:destroy()
  self:damage(self.rect)
end

return Root
