-- The events that a device would send for a control.

local WHEEL = { up = { 0, 1 }, down = { 0, -1 }, left = { -1, 0 }, right = { 1, 0 } }
local STICK = { left = { "x", -1 }, right = { "x", 1 }, up = { "y", -1 }, down = { "y", 1 } }

---@param gamepad integer
---@param part string
---@param down boolean
---@param pushed table<string, true>
---@return table
local function of_gamepad(gamepad, part, down, pushed)
  local side, direction = part:match("^(%a+)_stick_(%a+)$")
  if side or part:find("_trigger$") then
    local axis = side and side .. "_" .. STICK[direction][1] or part
    local sign = side and STICK[direction][2] or 1
    pushed[gamepad .. axis .. sign] = down or nil
    local value = down and sign or pushed[gamepad .. axis .. -sign] and -sign or 0
    return { type = "gamepad_axis", gamepad = gamepad, axis = axis, value = value }
  end
  return { type = down and "gamepad_down" or "gamepad_up", gamepad = gamepad, button = part }
end

---@param control string
---@param down boolean
---@param pushed table<string, true> Kept between calls, so that a stick goes back to a held side.
---@return table? event Nil for letting go of the wheel.
return function(control, down, pushed)
  local gamepad, part = control:match("^gamepad(%d*)_(.*)$")
  local turn, button = WHEEL[control:match("^wheel_(.*)$")], control:match("^mouse_(.*)$")
  if gamepad then
    return of_gamepad(math.floor(tonumber(gamepad) or 1), part, down, pushed)
  elseif turn then
    return down and { type = "wheel", dx = turn[1], dy = turn[2] } or nil
  elseif button then
    return { type = down and "mouse_down" or "mouse_up", button = button, clicks = 1 }
  end
  return { type = down and "key_down" or "key_up", key = control, position = control }
end
