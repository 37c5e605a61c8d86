-- The window, its events as plain tables, and the clock.

local ffi = require("ffi")
local library = require("engine.native.library")
local resources = require("engine.native.resources")

local C = library.C

---@alias engine.EventType "quit"|"redraw"|"focus"|"blur"|"key_down"|"key_up"|"text"
---| "mouse_down"|"mouse_up"|"mouse_move"|"mouse_leave"|"wheel"|"drop_file"|"composition"
---| "gamepad_added"|"gamepad_removed"|"gamepad_down"|"gamepad_up"|"gamepad_axis"

---@class engine.Event
---@field type engine.EventType
---@field x number The cursor, in pixels from the top left.
---@field y number
---@field dx number Its movement, or the wheel's notches (up is positive).
---@field dy number
---@field ctrl boolean
---@field shift boolean
---@field alt boolean
---@field button? string One of `window.MOUSE_BUTTONS` or `window.GAMEPAD_BUTTONS`.
---@field clicks? integer 2 on a double click.
---@field key? string What the cap says, in lower case: "z", "return", "left_shift", "f5".
---@field position? string What it would say on a US keyboard.
---@field repeated? boolean
---@field text? string Typed text, an input method's unfinished text, or a dropped file's path.
---@field caret? integer How many characters of a composition lie before its caret.
---@field gamepad? integer From 1.
---@field name? string Of a gamepad that was added.
---@field axis? "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@field value? number -1 to 1, with right and down positive. A trigger gives 0 to 1.

local window = {}

local EVENT_TYPES = {
  [C.LL_EVENT_QUIT] = "quit",
  [C.LL_EVENT_REDRAW] = "redraw",
  [C.LL_EVENT_FOCUS] = "focus",
  [C.LL_EVENT_BLUR] = "blur",
  [C.LL_EVENT_KEY_DOWN] = "key_down",
  [C.LL_EVENT_KEY_UP] = "key_up",
  [C.LL_EVENT_TEXT] = "text",
  [C.LL_EVENT_COMPOSITION] = "composition",
  [C.LL_EVENT_MOUSE_DOWN] = "mouse_down",
  [C.LL_EVENT_MOUSE_UP] = "mouse_up",
  [C.LL_EVENT_MOUSE_MOVE] = "mouse_move",
  [C.LL_EVENT_MOUSE_LEAVE] = "mouse_leave",
  [C.LL_EVENT_WHEEL] = "wheel",
  [C.LL_EVENT_DROP_FILE] = "drop_file",
  [C.LL_EVENT_GAMEPAD_ADDED] = "gamepad_added",
  [C.LL_EVENT_GAMEPAD_REMOVED] = "gamepad_removed",
  [C.LL_EVENT_GAMEPAD_DOWN] = "gamepad_down",
  [C.LL_EVENT_GAMEPAD_UP] = "gamepad_up",
  [C.LL_EVENT_GAMEPAD_AXIS] = "gamepad_axis",
}

window.MAX_GAMEPADS = C.LL_MAX_GAMEPADS

-- These three are in SDL's order.
window.MOUSE_BUTTONS = { "left", "middle", "right", "back", "forward" }
window.GAMEPAD_BUTTONS = {
  "a",
  "b",
  "x",
  "y",
  "back",
  "guide",
  "start",
  "left_stick",
  "right_stick",
  "left_shoulder",
  "right_shoulder",
  "dpad_up",
  "dpad_down",
  "dpad_left",
  "dpad_right",
  "share",
  "paddle1",
  "paddle2",
  "paddle3",
  "paddle4",
  "touchpad",
}
local GAMEPAD_AXES = { "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger" }

---@enum (key) engine.Cursor
local CURSORS = {
  arrow = C.LL_CURSOR_ARROW,
  text = C.LL_CURSOR_TEXT,
  hand = C.LL_CURSOR_HAND,
  resize_x = C.LL_CURSOR_RESIZE_X,
  resize_y = C.LL_CURSOR_RESIZE_Y,
  refuse = C.LL_CURSOR_REFUSE,
}

local raw_event = library.new("ll_event")
local size = library.new("int32_t[2]")

---@class engine.WindowOptions
---@field title string
---@field width integer
---@field height integer
---@field offscreen? boolean Only a graphics context, with no display needed.
---@field vsync? boolean
---@field fullscreen? boolean
---@field fixed_size? boolean
---@field least_scale? number Multiplies the size by `window.scale()`, or by this if it is more.

--- Has the display and the graphics driver made ready meanwhile, for an `open` that is to come.
function window.prepare()
  C.ll_window_prepare()
end

--- Opens the process's one window.
---@param options engine.WindowOptions
---@return true? ok
---@return string? message
function window.open(options)
  return library.result(C.ll_window_open(library.new("ll_window_desc", options)))
end

function window.close()
  C.ll_window_close()
end

function window.swap()
  C.ll_window_swap()
end

---@param title string
function window.set_title(title)
  C.ll_window_set_title(title)
end

---@param texture integer
---@return true? ok
---@return string? message
function window.set_icon(texture)
  local image = library.found(C.ll_texture_get(texture))
  if image.format == C.LL_FORMAT_FLOAT then
    return nil, "it is an HDR image"
  end
  local pixels, message = resources.read_pixels(texture)
  if not pixels then
    return nil, message
  end
  C.ll_window_set_icon(image.width, image.height, pixels)
  return true
end

---@return integer width
---@return integer height
function window.size()
  C.ll_window_size(size)
  return size[0], size[1]
end

---@param width integer
---@param height integer
function window.set_size(width, height)
  library.check(C.ll_window_set_size(width, height))
end

--- The scale that suits an interface on this window, if that is on a desktop.
---@return number?
function window.scale()
  local scale = C.ll_window_scale()
  return scale > 0 and scale or nil
end

---@param vsync boolean
function window.set_vsync(vsync)
  C.ll_window_set_vsync(vsync)
end

---@class engine.DisplayMode
---@field width integer
---@field height integer
---@field refresh_rate integer In hertz; 0 if unknown.

--- The modes of the window's display, largest first.
---@return engine.DisplayMode[]
function window.display_modes()
  local modes, raw = {}, library.new("ll_display_mode")
  while C.ll_display_mode_at(#modes, raw) do
    modes[#modes + 1] = { width = raw.width, height = raw.height, refresh_rate = raw.refresh_rate }
  end
  return modes
end

---@param fullscreen boolean
---@param mode? engine.DisplayMode By default the desktop's, with no switch.
---@return true? ok
---@return string? message
function window.set_fullscreen(fullscreen, mode)
  local raw = mode and library.new("ll_display_mode", mode)
  return library.result(C.ll_window_set_fullscreen(fullscreen, raw))
end

--- Starts or stops gamepad events. Starting takes a while, and reports each gamepad that is
--- already there as added. While one is there, waiting for events keeps the process busier.
---@param enabled boolean
---@return true? ok
---@return string? message
function window.enable_gamepads(enabled)
  return library.result(C.ll_gamepads_enable(enabled))
end

---@return boolean
function window.is_fullscreen()
  return (C.ll_window_is_fullscreen())
end

---@param locked boolean
function window.lock_cursor(locked)
  C.ll_window_lock_cursor(locked)
end

---@param cursor engine.Cursor
function window.set_cursor(cursor)
  library.check(C.ll_window_set_cursor(CURSORS[cursor]))
end

--- Lets the input method have the keys. Without it a key still gives its own character as text.
---@param enabled boolean
function window.enable_text_input(enabled)
  C.ll_text_input_enable(enabled)
end

--- Says where the caret is, for the input method to put its candidates beside.
---@param x integer
---@param y integer
---@param height integer
function window.place_text_input(x, y, height)
  C.ll_text_input_place(x, y, height)
end

---@return string
function window.clipboard()
  return (ffi.string(C.ll_clipboard_get()))
end

---@param text string
function window.set_clipboard(text)
  C.ll_clipboard_set(text)
end

--- Seconds on a clock that never steps back.
---@return number
function window.clock()
  return (C.ll_clock())
end

---@param name ffi.cdata*
---@return string
local function key_name(name)
  return (ffi.string(name):lower():gsub(" ", "_"))
end

--- Every `position` that a key event may have.
---@return string[]
function window.key_positions()
  local positions, index = {}, 0
  while C.ll_key_position(index) ~= nil do
    local name = key_name(C.ll_key_position(index))
    positions[#positions + 1] = name ~= "" and name or nil
    index = index + 1
  end
  return positions
end

---@param event engine.Event
local function describe_gamepad(event)
  event.gamepad = raw_event.gamepad
  if event.type == "gamepad_added" then
    event.name = ffi.string(raw_event.text)
  elseif event.type == "gamepad_axis" then
    event.axis, event.value = GAMEPAD_AXES[raw_event.control + 1], raw_event.value
  elseif event.type ~= "gamepad_removed" then
    event.button = window.GAMEPAD_BUTTONS[raw_event.control + 1]
  end
end

--- The next event, or nil if none comes within `timeout` seconds (default: do not wait).
---@param timeout? number
---@return engine.Event?
function window.poll(timeout)
  if not C.ll_event_poll(raw_event, timeout or 0) then
    return nil
  end

  ---@type engine.Event
  local event = {
    type = EVENT_TYPES[raw_event.kind],
    x = raw_event.x,
    y = raw_event.y,
    dx = raw_event.dx,
    dy = raw_event.dy,
    ctrl = raw_event.ctrl,
    shift = raw_event.shift,
    alt = raw_event.alt,
  }
  if raw_event.gamepad > 0 then
    describe_gamepad(event)
  elseif raw_event.button > 0 then
    event.button = window.MOUSE_BUTTONS[math.min(raw_event.button, #window.MOUSE_BUTTONS)]
    event.clicks = raw_event.clicks
  elseif raw_event.key ~= nil then
    event.key = key_name(raw_event.key)
    event.position = key_name(raw_event.position)
    event.repeated = raw_event.repeated
  elseif raw_event.text ~= nil then
    event.text = ffi.string(raw_event.text)
    event.caret = event.type == "composition" and raw_event.caret or nil
  end
  return event
end

return window
