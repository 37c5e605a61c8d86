-- The display's rate, whether the window shows on it, and waiting between frames.

local C = require("engine.native.library").C

local display = {}

--- In hertz, of the display that the window is on now, if that is known.
---@return integer?
function display.refresh_rate()
  local rate = C.ll_display_refresh_rate()
  return rate > 0 and rate or nil
end

--- Whether the window is minimised, or on another workspace. Wayland never says so.
---@return boolean
function display.is_hidden()
  return (C.ll_window_is_hidden())
end

---@param seconds number Up to 1.
function display.sleep(seconds)
  C.ll_sleep(seconds)
end

return display
