-- Drives a toolkit root with the event tables that the window would send.

local Root = require("editor.ui.root")

local Driver = {}
Driver.__index = Driver

local driver = {}

--- Drives an existing root.
function driver.attach(root)
  return setmetatable({ root = root, x = 0, y = 0 }, Driver)
end

--- Makes a root with its own clock and clipboard. An error in a callback fails the spec.
function driver.new(content, options)
  options = options or {}
  local self = driver.attach(nil)
  self.now, self.clipboard, self.errors = 0, "", {}
  self.root = Root.new({
    width = options.width or 400,
    height = options.height or 300,
    scale = options.scale,
    theme = options.theme,
    content = content,
    on_error = options.on_error or function(message)
      table.insert(self.errors, message)
    end,
    clock = function()
      return self.now
    end,
    clipboard = {
      get = function()
        return self.clipboard
      end,
      set = function(text)
        self.clipboard = text
      end,
    },
  })
  self:wait(0)
  return self
end

function Driver:check()
  if self.errors and self.errors[1] then
    error(table.remove(self.errors, 1), 0)
  end
end

--- Sends one event, with `fields` over the defaults. Returns whether it was consumed.
function Driver:send(kind, ...)
  local event = { type = kind, x = self.x, y = self.y, dx = 0, dy = 0 }
  event.ctrl, event.shift, event.alt = false, false, false
  for _, fields in ipairs({ ... }) do
    for name, value in pairs(fields) do
      event[name] = value
    end
  end
  local consumed = self.root:dispatch(event)
  self:check()
  return consumed
end

--- Moves to a pixel, to a widget by its id, or to a row, tab or title of one.
function Driver:move(id, part, modifiers)
  local x, y = id, part
  if type(id) == "string" then
    x, y = self.root:locate(id, part)
    assert(x, ("nothing to click for %s %s"):format(id, tostring(part or "")))
  end
  local movement = { dx = x - self.x, dy = y - self.y }
  self.x, self.y = x, y
  return self:send("mouse_move", movement, modifiers)
end

function Driver:press(fields)
  return self:send("mouse_down", { button = "left", clicks = 1 }, fields)
end

function Driver:release(fields)
  return self:send("mouse_up", { button = "left", clicks = 1 }, fields)
end

function Driver:click(id, part, fields)
  self:move(id, part)
  self:press(fields)
  self:release(fields)
end

function Driver:double_click(id, part)
  self:click(id, part)
  self:click(self.x, self.y, { clicks = 2 })
end

--- Presses on something and moves far enough to start a drag. Follow with move and release.
function Driver:grab(id, part)
  self:move(id, part)
  self:press()
  self:move(self.x + 8 * self.root.scale, self.y)
end

--- Presses and releases a key such as "return" or "ctrl+shift+z".
function Driver:key(chord)
  local fields = { key = chord:match("[^+]+$") }
  fields.position = fields.key
  for modifier in chord:gmatch("(%a+)%+") do
    fields[modifier] = true
  end
  local consumed = self:send("key_down", fields)
  self:send("key_up", fields)
  return consumed
end

function Driver:type(text)
  for character in text:gmatch(".[\128-\191]*") do
    self:send("text", { text = character })
  end
end

--- Lets time pass. Returns whether the root needs drawing.
function Driver:wait(seconds)
  self.now = (self.now or 0) + seconds
  local needs_drawing = self.root:update()
  self:check()
  return needs_drawing
end

return driver
