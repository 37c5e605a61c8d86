-- `engine.test`: what a game's specs start games with. docs/testing.md is its manual.

local Replayer = require("engine.dev.replay.replayer")
local Schema = require("engine.core.schema")
local TestGame = require("engine.dev.testing.game")
local conditions = require("engine.dev.replay.conditions")
local expect = require("engine.core.expect")
local field = require("engine.core.schema.field")
local file = require("engine.dev.replay.file")
local log = require("engine.core.log")
local project = require("engine.runtime.project")

local test = {}

---@class engine.TestOptions
---@field width? integer By default, the project's.
---@field height? integer
---@field seed? integer For `math.random`. By default 0, as in any headless run.
---@field frame_rate? number Frames in a second. By default, 60.
---@field record? string A file to save the play in, for `engine.test.replay`.

local SIDE = field.integer(1, { min = 1, max = 16384 })
local OPTIONS = Schema.new("options", {
  width = SIDE,
  height = SIDE,
  seed = field.integer(0),
  frame_rate = TestGame._FRAME_RATE,
  record = field.string(""),
})

---@type engine.TestGame?
local current

--- Ends the conditions that it plays under.
---@type fun()?
local lift

--- Whether a game has reported an error while stopping, when its spec was over.
test._stopped_badly = false

--- How many tests have begun.
test._count = 0

--- Stops the game that was loaded last, if there is one.
function test._stop()
  local problem = current and current:_stop()
  if lift then
    lift()
  end
  current, lift = nil, nil
  if problem then
    log.error(problem)
    test._stopped_badly = true
  end
end

--- Starts a game, with its scripts run afresh and no saves. The one before it stops.
---@param scene? string By default, the start scene.
---@param options? engine.TestOptions
---@return engine.TestGame
function test.load(scene, options)
  options = expect("the options", "table", options or {})
  local checked, problem = OPTIONS:check(options)
  if not checked then
    error(problem, 2)
  end

  test._stop()
  lift = conditions.impose(nil, {})
  current, problem = TestGame._start({
    scene = scene and expect("the scene", "string", scene),
    size = { options.width or project.settings.width, options.height or project.settings.height },
    seed = checked.seed,
  }, options.record)
  current.frame_rate = checked.frame_rate
  return problem and error(problem, 2) or current
end

--- Plays a whole recording, and raises if the game reports an error. The game can then be looked
--- at and stepped further.
---@param path string
---@return engine.TestGame game
---@return string? divergence Names the first frame that did not end as it did when recorded.
function test.replay(path)
  local recording, problem = file.read(expect("the path", "string", path))
  if not recording then
    error(problem, 2)
  end

  test._stop()
  local replayer = Replayer.new(recording)
  lift = replayer.lift
  current, problem = TestGame._start(recording)
  while not (problem or current.ended) and replayer.count < #recording.frames do
    problem = current:_run(assert(replayer:next()))
    replayer:compare(current.scene._game, current.ended)
  end
  if problem then
    error(("%s (in frame %d of %s)"):format(problem, replayer.count, path), 2)
  end
  return current, replayer.divergence
end

return test
