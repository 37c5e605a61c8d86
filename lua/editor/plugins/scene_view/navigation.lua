-- Turns the mouse and the flight keys into movements of the scene view's camera.

local vec3 = require("engine").vec3

---@class editor.Navigation
---@field camera editor.SceneCamera
---@field private buttons table<string, true> Those held since the gesture began.
---@field private keys table<string, true>
---@field private fast boolean
local Navigation = {}
Navigation.__index = Navigation

--- By the key's position, so that they stay together on any keyboard.
local FLIGHT = {
  w = vec3.forward,
  s = -vec3.forward,
  d = vec3.right,
  a = -vec3.right,
  e = vec3.up,
  q = -vec3.up,
}
local SLOWEST_FLIGHT = 2
local FAST_FLIGHT = 4

---@param camera editor.SceneCamera
---@return editor.Navigation
function Navigation.new(camera)
  return setmetatable({ camera = camera, buttons = {}, keys = {}, fast = false }, Navigation)
end

--- Whether a gesture is under way.
---@return boolean
function Navigation:active()
  return next(self.buttons) ~= nil
end

---@private
---@param event engine.Event
---@param view engine.View
function Navigation:drag(event, view)
  local buttons, camera = self.buttons, self.camera
  if buttons.middle or (buttons.left and (buttons.right or event.shift)) then
    camera:shift(vec3(-event.dx, event.dy, 0) * view:pixel_size(camera.distance))
  elseif buttons.right and not camera.orthographic then
    camera:look(event.dx, event.dy)
  else
    camera:orbit(event.dx, event.dy)
  end
end

---@param event engine.Event
---@param view engine.View
---@return boolean consumed
function Navigation:handle(event, view)
  local kind, active = event.type, self:active()
  if kind == "wheel" then
    self.camera:zoom(event.dy)
    return true
  elseif kind == "mouse_down" and (active or event.button ~= "left" or event.alt) then
    self.buttons[event.button] = true
    return true
  elseif not active then
    return false
  end

  if kind == "mouse_move" then
    self:drag(event, view)
  elseif kind == "mouse_up" then
    self.buttons[event.button] = nil
  elseif kind == "capture_lost" or kind == "blur" then
    self.buttons = {}
  elseif kind == "key_down" or kind == "key_up" then
    self.fast = event.shift
    self.keys[event.position] = kind == "key_down" and FLIGHT[event.position] and true or nil
  end
  self.keys = self.buttons.right and self.keys or {}
  return true
end

---@param elapsed number
---@return boolean moved
function Navigation:advance(elapsed)
  local speed = math.max(self.camera.distance, SLOWEST_FLIGHT) * (self.fast and FAST_FLIGHT or 1)
  for key in pairs(self.keys) do
    self.camera:shift(FLIGHT[key] * (speed * elapsed))
  end
  return self.camera:advance(elapsed) or next(self.keys) ~= nil
end

return Navigation
