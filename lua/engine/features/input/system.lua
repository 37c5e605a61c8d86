-- The settings of input and the window, and their turn in each frame of a game.

local Presses = require("engine.features.input.presses")
local State = require("engine.features.input.state")
local controls = require("engine.features.input.controls")
local events = require("engine.features.input.events")
local field = require("engine.core.schema.field")
local project = require("engine.runtime.project")
local time = require("engine.runtime.time")

---@class engine.Game
---@field input engine.InputState
---@field presses engine.Presses
---@field window { fullscreen: boolean, vsync: boolean } As the game has asked for it to be.
---@field cursor_locked boolean
---@field reads_text? boolean A script has asked for typed text in the last frame.

project.add_settings({
  actions = field.map(field.array(controls.field)),
  axes = field.map(field.record({ negative = field.string(), positive = field.string() })),
  gamepad_dead_zone = field.number(0.2, { min = 0, max = 0.9 }),
  fullscreen = field.boolean(false),
  resizable = field.boolean(true),
  vsync = field.boolean(true),
})

---@param handlers table<string, engine.InputHandler>
---@return fun(game: engine.Game, event: engine.Event)
local function dispatch(handlers)
  return function(game, event)
    if handlers[event.type] then
      handlers[event.type](game.input, event)
    end
  end
end

local let_go = dispatch(events.let_go)

---@type engine.System
return {
  name = "input",
  start = function(game)
    game.input, game.cursor_locked = State.new(project.settings.actions), false
    game.presses = Presses.new()
    game.window = { fullscreen = project.settings.fullscreen, vsync = project.settings.vsync }
  end,
  begin_frame = function(game)
    local state = game.input
    State.forget(state.in_frame)
    -- What is pressed in a pause menu must not reach the first fixed step after it.
    if state.paused then
      State.forget(state.in_step)
      state.step_read_text = false
    end
    game.presses:begin_frame(state.paused)
    state.paused = time.scale == 0
  end,
  before_event = function(game, event)
    game.presses:hear(event)
    let_go(game, event)
  end,
  event = dispatch(events.take),
  before_fixed_update = function(game)
    game.input.changes = game.input.in_step
    game.presses:begin_step()
  end,
  fixed_update = function(game)
    game.input.step_read_text = game.input.in_step.text_read
    State.forget(game.input.in_step)
    game.input.changes = game.input.in_frame
    game.presses:end_step()
  end,
  end_frame = function(game)
    game.presses:end_frame()
    game.reads_text = game.input.in_frame.text_read or game.input.step_read_text
  end,
}
