-- Builds a game's UI from nested tables, sends it events, and reads the pixels that it draws.

local Game = require("engine.runtime.game")
local canvas = require("engine.native.canvas")
local games = require("spec.support.game")
local render = require("engine.native.render")
local systems = require("engine.runtime.systems")

local ui = { stop = games.stop, step = games.step }

--- Whether the last event got past the UI.
local passed
games.add_system_after("ui", {
  name = "after the UI",
  event = function()
    passed = true
  end,
})

--- Makes an object: `name`, components by their names, and children in the array part.
function ui.build(description, parent, scene)
  local object = (scene or Game.current.scene):create(description.name, parent)
  for key, values in pairs(description) do
    if type(key) == "string" and key ~= "name" then
      object:add(key, values)
    end
  end
  for _, child in ipairs(description) do
    ui.build(child, object, scene)
  end
  return object
end

--- Starts a 400x300 game with one canvas, on which by default a unit is a pixel.
function ui.start(description, contents)
  local game = games.start(contents, 400, 300)
  description.Canvas = description.Canvas or {}
  description.Canvas.scaling = description.Canvas.scaling or "none"
  description.name = description.name or "canvas"
  ui.build(description)
  return game
end

function ui.object(name)
  return assert(Game.current.scene:find(name), name)
end

function ui.get(name, type_name)
  return ui.object(name):get(type_name)
end

--- A RectTransform's values for a rectangle from its parent's top left.
function ui.at(x, y, width, height, values)
  values = values or {}
  values.anchor_min, values.anchor_max, values.pivot = { 0, 0 }, { 0, 0 }, values.pivot or { 0, 0 }
  values.position, values.size = { x, y }, { width or 0, height or 0 }
  return values
end

--- An object's x, y, width and height.
function ui.rect(name)
  local object = ui.object(name)
  local rect = (object:get("RectTransform") or object:add("RectTransform")).rect
  return { rect.x, rect.y, rect.width, rect.height }
end

--- Runs a frame with one event. Returns whether the UI consumed it.
function ui.send(kind, event)
  event = event or {}
  event.type, passed = kind, false
  games.step(1, { event })
  return not passed
end

--- Sends a mouse event at a point, or at the middle of a named object.
function ui.mouse(kind, x, y, event)
  if type(x) == "string" then
    local rect = ui.rect(x)
    x, y, event = rect[1] + rect[3] / 2, rect[2] + rect[4] / 2, y
  end
  event = event or {}
  event.x, event.y, event.dx, event.dy = x, y, event.dx or 0, event.dy or 0
  event.button = event.button or "left"
  return ui.send(kind, event)
end

function ui.click(x, y)
  local consumed = ui.mouse("mouse_down", x, y)
  ui.mouse("mouse_up", x, y)
  return consumed
end

--- Presses keys such as "return" or "ctrl+a". Returns whether the UI consumed the last.
function ui.keys(...)
  local consumed
  for _, chord in ipairs({ ... }) do
    local key = chord:match("[^+]+$")
    local ctrl, shift = chord:find("ctrl+", 1, true), chord:find("shift+", 1, true)
    consumed = ui.send("key_down", { key = key, position = key, ctrl = ctrl, shift = shift })
    ui.send("key_up", { key = key, position = key })
  end
  return consumed
end

function ui.buttons(...)
  local consumed
  for _, button in ipairs({ ... }) do
    consumed = ui.send("gamepad_down", { gamepad = 1, button = button })
    ui.send("gamepad_up", { gamepad = 1, button = button })
  end
  return consumed
end

function ui.axis(axis, value)
  return ui.send("gamepad_axis", { gamepad = 1, axis = axis, value = value })
end

--- The name of the object that has the focus.
function ui.focused()
  local focused = require("engine").ui.focused()
  return focused and focused.object.name
end

--- A list that gains the argument (or true) of each emission of a signal.
function ui.listen(component, signal)
  local heard = {}
  component[signal]:connect(component, function(value)
    heard[#heard + 1] = value == nil or value
  end)
  return heard
end

local Picture = {}
Picture.__index = Picture

--- The red, green and blue bytes of a pixel.
function Picture:at(x, y)
  local start = (y * self.width + x) * 4
  return { self.bytes:byte(start + 1, start + 3) }
end

--- The box around the pixels whose red is at least half, and how many they are.
function Picture:ink()
  local ink = { left = math.huge, top = math.huge, right = 0, bottom = 0, count = 0 }
  for index = 0, #self.bytes / 4 - 1 do
    if self.bytes:byte(index * 4 + 1) >= 128 then
      local x, y = index % self.width, math.floor(index / self.width)
      ink.left, ink.right = math.min(ink.left, x), math.max(ink.right, x + 1)
      ink.top, ink.bottom, ink.count = math.min(ink.top, y), y + 1, ink.count + 1
    end
  end
  return ink
end

--- What `draw(target)` puts on black. By default, that is the running game's UI.
function ui.picture(draw, width, height)
  require("spec.support.graphics")
  width, height = width or Game.current.view.width, height or Game.current.view.height
  local target = render.create_target(width, height)
  canvas.begin(target)
  canvas.rect(0, 0, width, height, 0x000000ff, 0, 0)
  canvas.finish()
  if draw then
    draw(target)
  else
    systems.run("draw", Game.current, target)
  end

  local bytes = render.read_target(target, width, height)
  render.destroy_target(target)
  return setmetatable({ bytes = bytes, width = width }, Picture)
end

return ui
