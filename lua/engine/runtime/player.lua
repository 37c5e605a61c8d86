-- The one way into a game. `lluna run` and the editor's Play differ only in the host they pass.

local Game = require("engine.runtime.game")
local access = require("engine.core.file_access")
local assets = require("engine.assets")
local log = require("engine.core.log")
local project = require("engine.runtime.project")
local render = require("engine.native.render")
local script_monitor = require("engine.core.script_monitor")
local systems = require("engine.runtime.systems")
local unsaved = require("engine.runtime.unsaved")
local uv = require("luv")

---@class engine.Frame
---@field elapsed number Real seconds since the last.
---@field events engine.Event[]
---@field width integer
---@field height integer
---@field target integer What to draw into.
---@field hidden? boolean Nobody would see it, so nothing is drawn.
---@field untimed? boolean The time since the last went on a pause, or on waiting for the desktop.
---@field passing? boolean Unless the game quits in it, nobody sees it. Its drawing is a dry run.
---@field changed? table<string, true> Files that engine.dev.player takes up first.

--- Where a game shows, and where its time and events come from.
---@class engine.GameHost
---@field mode "window"|"headless"|"editor"
---@field open fun(settings: table): (integer?, integer|string) The size, or nil and why not.
---@field next_frame fun(game: engine.Game): engine.Frame? Nil ends the game.
---@field seed? number For `math.random`.
---@field tested? boolean A spec steps the game, and can reach into it between frames.
---@field stepped? fun(game: engine.Game) Called when a frame has run, before it is drawn.
---@field present fun(game: engine.Game, frame: engine.Frame): boolean? True ends the game.

---@alias engine.Player fun(options: engine.PlayOptions, game_host: engine.GameHost): integer

---@class engine.PlayOptions
---@field project string
---@field scene? string By default, the project's start scene.
---@field data? engine.SceneData To play in place of what the scene's file holds.
---@field unsaved? engine.UnsavedFiles To read in place of the files.
---@field stash_log? engine.StashLog The editor's.

--- What `os.exit` raises to leave the script that called it.
local EXIT = { message = "os.exit was called", stack = "", exit = true }

--- The status that it was given.
---@type integer?
local exit_status

---@param status any
local function exit(status)
  exit_status = status == false and 1 or tonumber(status) or 0
  error(EXIT)
end

---@param game engine.Game
---@param game_host engine.GameHost
local function run_frames(game, game_host)
  local frame = not exit_status and game_host.next_frame(game) or nil
  while frame do
    if frame.hidden or frame.untimed then
      systems.run("interrupt", game)
    end
    script_monitor.beat()
    game:resize(frame.width, frame.height)
    game:frame(frame.elapsed, frame.events)
    game.quitting = game.quitting or exit_status ~= nil
    if game_host.stepped then
      game_host.stepped(game)
    end
    if not frame.hidden then
      render.dry_run(frame.passing == true and not game.quitting)
      game:draw(frame.target)
      render.dry_run(false)
    end
    frame = not (game_host.present(game, frame) or game.quitting) and game_host.next_frame(game)
      or nil
  end
end

---@param options engine.PlayOptions
---@param game_host engine.GameHost
---@return integer status
local function play(options, game_host)
  local errors_before = log.error_count
  -- A headless run is the same every time, and any other differs.
  math.randomseed(game_host.seed or game_host.mode == "headless" and 0 or uv.hrtime())
  local ok, problem = project.open(options.project)
  local width, height = nil, problem ---@type integer?, any
  if ok then
    width, height = game_host.open(project.settings)
  end
  if not width then
    log.error(height)
    return 1
  end

  -- A broken file that the game never uses is no failure of the game.
  assets.import_all({ quiet = true }):wait()
  local game = Game.start({ mode = game_host.mode, width = width, height = height })
  local scene = options.scene and project.relative(options.scene) or project.settings.start_scene
  ok, problem = game:load(scene, options.data)
  if problem then
    log.error(problem)
  end

  if ok then
    run_frames(game, game_host)
  end
  script_monitor.beat()
  game:stop()
  assets.close()

  local failed = not ok or (game_host.mode == "headless" and log.error_count > errors_before)
  return failed and 1 or exit_status or 0
end

--- Plays a project until it quits or the host ends it.
---@param options engine.PlayOptions
---@param game_host engine.GameHost
---@return integer status For the process to exit with.
return function(options, game_host)
  local real_exit = os.exit
  rawset(os, "exit", exit)
  exit_status = nil
  access.stash_log = options.stash_log
  local lift = unsaved.impose(options.unsaved)
  local status = play(options, game_host)
  lift()
  rawset(os, "exit", real_exit)
  return status
end
