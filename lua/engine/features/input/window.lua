-- `engine.window`: size, fullscreen and vsync. Only a game with a window of its own changes
-- anything real; in the editor or headless it is told what it asked for, so its menus still work.

local Game = require("engine.runtime.game")
local field = require("engine.core.schema.field")
local native = require("engine.native.window")
local recorded_inputs = require("engine.core.recorded_inputs")

local SWITCH = field.boolean()
local SIDE = field.integer(1, { min = 1, max = 16384 })
local MODE = field.record({
  width = SIDE,
  height = SIDE,
  refresh_rate = field.integer(0, { min = 0, max = 10000 }),
})

local window = {}

---@return engine.Game
local function running()
  return Game.running("engine.window")
end

---@param declared engine.Field
---@param what string
---@param value any
---@return any
local function checked(declared, what, value)
  local result, problem = declared:check(value)
  if problem then
    error(("the window's %s %s"):format(what, problem), 0)
  end
  return result
end

--- The size of the game's picture, in pixels.
---@return integer width
---@return integer height
function window.size()
  local view = running().view
  return view.width, view.height
end

--- Asks for another size, which `size` reports from the frame when the desktop has granted it.
---@param width integer
---@param height integer
function window.set_size(width, height)
  width, height = checked(SIDE, "width", width), checked(SIDE, "height", height)
  if running().mode == "window" then
    native.set_size(width, height)
  end
end

---@param game engine.Game
---@return engine.DisplayMode[]
local function display_modes(game)
  if game.mode == "window" then
    return native.display_modes()
  end
  return { { width = game.view.width, height = game.view.height, refresh_rate = 60 } }
end

--- What the display can switch to, largest first. Without a window, only the game's size.
---@return engine.DisplayMode[]
function window.display_modes()
  return recorded_inputs.ask("window.display_modes", display_modes, running())
end

---@param game engine.Game
---@return boolean
local function is_fullscreen(game)
  if game.mode == "window" then
    return native.is_fullscreen()
  end
  return game.window.fullscreen
end

---@return boolean
function window.fullscreen()
  return recorded_inputs.ask("window.fullscreen", is_fullscreen, running())
end

---@param fullscreen boolean
---@param mode? engine.DisplayMode By default the desktop's, which switches fastest.
---@return true? ok
---@return string? problem
function window.set_fullscreen(fullscreen, mode)
  local game = running()
  mode = mode and checked(MODE, "display mode", mode)
  game.window.fullscreen = checked(SWITCH, "fullscreen", fullscreen)
  if game.mode == "window" then
    return native.set_fullscreen(fullscreen, mode or nil)
  end
  return true
end

---@return boolean
function window.vsync()
  return running().window.vsync
end

---@param vsync boolean
function window.set_vsync(vsync)
  local game = running()
  game.window.vsync = checked(SWITCH, "vsync", vsync)
  if game.mode == "window" then
    native.set_vsync(vsync)
  end
end

return window
