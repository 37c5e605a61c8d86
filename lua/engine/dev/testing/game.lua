-- A game that a spec steps. It is played as any other is, by a player that waits in a coroutine.

local controls = require("engine.features.input.controls")
local event_of = require("engine.dev.testing.events")
local expect = require("engine.core.expect")
local field = require("engine.core.schema.field")
local log = require("engine.core.log")
local player = require("engine.dev.player")
local project = require("engine.runtime.project")
local record = require("engine.dev.replay.record")
local render = require("engine.native.render")
local screenshots = require("engine.dev.testing.screenshots")
local suggest = require("engine.core.suggest")

---@class engine.TestGame
---@field scene engine.Scene
---@field ended boolean Whether the game has quit. Its scene can still be looked at.
---@field frame_rate number Frames in a second, for `step`. It may be changed between frames.
---@field package _game engine.Game
---@field package _thread thread
---@field package _frame? engine.Frame The next to run. None stops the game.
---@field package _events table[] For the next frame.
---@field package _later string[] Controls to let go of in the one after.
---@field package _pushed table<string, true>
---@field package _mouse number[]
local TestGame = {}
TestGame.__index = TestGame

TestGame._FRAME_RATE = field.number(60, { min = 1, max = 10000 })

local WAITING = {}

--- Lets the player run until it waits again.
---@param self engine.TestGame
---@return string? problem The errors that the game reported meanwhile.
local function resume(self)
  local reported, was_shown = {}, log.to_terminal
  local stop_listening = log.listen(function(entry)
    if entry.level == "error" then
      reported[#reported + 1] = entry.text
    elseif was_shown then
      (entry.level == "info" and io.stdout or io.stderr):write(entry.text, "\n")
    end
  end)
  log.to_terminal = false
  local ok, result = coroutine.resume(self._thread)
  while result ~= WAITING and coroutine.status(self._thread) == "suspended" do
    reported[#reported + 1] = "a script called coroutine.yield outside a coroutine"
    ok, result = coroutine.resume(self._thread)
  end
  log.to_terminal = was_shown
  stop_listening()

  reported[#reported + 1] = not ok and tostring(result) or nil
  self.ended = result ~= WAITING or self._game.quitting
  return reported[1] and table.concat(reported, "\n")
end

--- Opens the project afresh, and loads a scene. `start` hooks wait for the first frame.
---@param options { scene?: string, data?: engine.SceneData, size: integer[], seed: number }
---@param recording? string The file to record it in.
---@return engine.TestGame
---@return string? problem
function TestGame._start(options, recording)
  local self =
    setmetatable({ _events = {}, _later = {}, _pushed = {}, _mouse = { 0, 0 } }, TestGame)
  self.frame_rate = TestGame._FRAME_RATE.default
  ---@type engine.GameHost
  local game_host = {
    mode = "headless",
    tested = true,
    seed = options.seed,
    open = function()
      return options.size[1], options.size[2]
    end,
    next_frame = function(game)
      if not self._game then
        self._game, self.scene = game, game.scene
        coroutine.yield(WAITING)
      end
      return self._frame
    end,
    present = function()
      coroutine.yield(WAITING)
    end,
  }
  self._thread = coroutine.create(function()
    local played = { project = project.root, scene = options.scene, data = options.data }
    if recording then
      record(player, played, game_host, recording)
    else
      player(played, game_host)
    end
  end)
  return self, resume(self)
end

--- Destroys everything in it.
---@return string? problem
function TestGame:_stop()
  self._frame = nil
  return coroutine.status(self._thread) == "suspended" and resume(self) or nil
end

--- Runs a frame without drawing it.
---@param frame { elapsed: number, events: table[], width: integer, height: integer }
---@return string? problem
function TestGame:_run(frame)
  self._frame = setmetatable({ hidden = true }, { __index = frame })
  return resume(self)
end

---@param self any
---@return engine.Game
local function running(self)
  if getmetatable(self) ~= TestGame then
    error("call a game's method with a colon, as in game:step()", 3)
  elseif coroutine.status(self._thread) == "dead" then
    error("this game has stopped, as one does when the next is loaded", 3)
  end
  return self._game
end

--- Adds an event to the next frame.
---@param self engine.TestGame
---@param event? table
local function send(self, event)
  if event then
    event.x, event.y = unpack(self._mouse)
    event.dx, event.dy = event.dx or 0, event.dy or 0
    table.insert(self._events, event)
  end
end

---@param self engine.TestGame
---@param control string
---@param down boolean
local function set_control(self, control, down)
  send(self, event_of(control, down, self._pushed))
end

--- Runs frames of `1 / frame_rate` seconds, or as many as there are before the game quits. Raises
--- if the game reports an error.
---@param frames? integer By default, one.
function TestGame:step(frames)
  local view = running(self).view
  local rate, mistake = TestGame._FRAME_RATE:check(self.frame_rate)
  if not rate then
    error("frame_rate " .. mistake, 2)
  end

  for _ = 1, expect("the number of frames", "number", frames or 1) do
    if self.ended then
      return
    end
    local frame =
      { elapsed = 1 / rate, events = self._events, width = view.width, height = view.height }
    self._events = {}
    while self._later[1] do
      set_control(self, table.remove(self._later, 1), false)
    end
    local problem = self:_run(frame)
    if problem then
      error(problem, 2)
    end
  end
end

--- The first object of that name. Raises if there is none.
---@param name string
---@return engine.Object
function TestGame:find(name)
  local found, names = running(self).scene:find(name), {}
  if found then
    return found
  end
  for _, object in ipairs(self.scene:objects()) do
    names[object.name] = true
  end
  error(("the game has no object '%s'%s"):format(name, suggest(name, names)), 2)
end

--- The first control of an action; otherwise the control of that name.
---@param game engine.Game
---@param name string
---@return string
local function control_of(game, name)
  local bindings = game.input.bindings
  for _, control in ipairs(bindings[name] or {}) do
    if control ~= "" then
      return control
    end
  end
  if bindings[name] then
    error(("the action '%s' is bound to nothing"):format(name), 3)
  elseif controls.problem(name) then
    error(("there is no action or control '%s'%s"):format(name, suggest(name, bindings)), 3)
  end
  return name
end

---@param name string
---@return string
local function checked_control(name)
  local problem = controls.problem(name)
  return problem and error("the control " .. problem, 3) or name
end

--- Holds an action down, from the next frame until `release`. A name that no action has is taken
--- for a control's.
---@param name string
function TestGame:hold(name)
  set_control(self, control_of(running(self), name), true)
end

---@param name string
function TestGame:release(name)
  set_control(self, control_of(running(self), name), false)
end

--- As `hold`, for the next frame alone.
---@param name string
function TestGame:press(name)
  local control = control_of(running(self), name)
  self:press_key(control)
end

--- Holds a key or any other control down, even if an action has its name.
---@param control string
function TestGame:hold_key(control)
  running(self)
  set_control(self, checked_control(control), true)
end

---@param control string
function TestGame:release_key(control)
  running(self)
  set_control(self, checked_control(control), false)
end

--- As `hold_key`, for the next frame alone.
---@param control string
function TestGame:press_key(control)
  running(self)
  set_control(self, checked_control(control), true)
  table.insert(self._later, control)
end

--- Moves the mouse in the next frame, to pixels from the top left.
---@param x number
---@param y number
function TestGame:move_mouse(x, y)
  running(self)
  local from = self._mouse
  self._mouse = { expect("x", "number", x), expect("y", "number", y) }
  send(self, { type = "mouse_move", dx = x - from[1], dy = y - from[2] })
end

--- Types text in the next frame.
---@param text string
function TestGame:type(text)
  running(self)
  send(self, { type = "text", text = expect("the text", "string", text) })
end

--- Draws the game, and raises unless that looks like spec/screenshots/NAME.png.
---@param name string
---@param options? engine.ScreenshotOptions
function TestGame:compare_screenshot(name, options)
  local game = running(self)
  local width, height = game.view.width, game.view.height
  local target = render.create_target(width, height)
  game:draw(target)
  local problem = screenshots.compare(target, width * height, name, options)
  render.destroy_target(target)
  if problem then
    error(problem, 2)
  end
end

return TestGame
