-- Play: runs a copy of a scene in a second Lua state, one frame for each of the editor's.

local Guest = require("engine.native.guest")
local Pacer = require("engine.runtime.pacer")
local access = require("engine.core.file_access")
local audio = require("engine.native.audio")
local Remote = require("editor.play.live.remote")
local World = require("editor.play.live.world")
local breakpoints = require("editor.shell.texts.breakpoints")
local display = require("engine.native.display")
local events = require("editor.shell.events")
local field = require("engine.core.schema.field")
local kinds = require("engine.assets.kinds")
local loading = require("engine.assets.loading")
local log = require("engine.core.log")
local presenter = require("engine.runtime.presenter")
local profile = require("editor.play.profile")
local project = require("engine.runtime.project")
local render = require("engine.native.render")
local safe_mode = require("editor.shell.safe_mode")
local settings = require("editor.shell.settings")
local unsaved_files = require("editor.play.unsaved")
local values = require("editor.ui.values")
local window = require("engine.native.window")
local workspace = require("editor.shell.workspace")

---@class editor.PlaySession
---@field guest engine.Guest
---@field target integer
---@field size string Of the target.
---@field events engine.Event[]
---@field paused boolean
---@field steps integer Frames to run although paused.
---@field clock? number When the last frame ran.
---@field pacer engine.Pacer
---@field max_frame_rate number
---@field cursor_locked? boolean
---@field caret? engine.Caret
---@field reads_text? boolean
---@field remote editor.Remote
---@field world? editor.World Once the game has loaded.
---@field drawn? string What the target shows, while paused.
---@field document? editor.Document
---@field halt? editor.Halt While the debugger has it stopped, in the middle of a frame.
---@field debug editor.DebugOptions As the game last had them.
---@field reload_due? table<string, true> The paths that have changed during a halt or an import.
---@field importing? boolean While it waits for an import, before or in the middle of a frame.

local play = {}

local STEP = 1 / 60

--- The editor wakes up to this many seconds before a frame is due.
local EARLY = 0.002

--- How often a game that waits for an import looks whether that has ended, in seconds.
local IMPORT_INTERVAL = 0.02

local PAUSE_ON_ERROR = "editor.pause_on_error"
settings.built_in({ id = PAUSE_ON_ERROR, field = field.boolean(false) })

local halt_count = 0

---@type editor.PlaySession?
local session

--- That of the game now, or of the last one.
---@type editor.World?
local latest_world

local width, height = 640, 360

---@return "stopped"|"playing"|"paused"
function play.state()
  return session and (session.paused and "paused" or "playing") or "stopped"
end

--- What the game draws into, while there is one.
---@return integer?
function play.target()
  return session and session.target
end

--- The running game, with a document's methods.
---@return editor.World?
function play.world()
  return session and session.world
end

--- What the user has changed in the latest game and a document could take, and that document.
---@param document? editor.Document By default, the scene that the game began with.
---@return editor.Tweak[]
---@return editor.Document?
function play.tweaks(document)
  document = document or latest_world and latest_world.source
  local own = {}
  for _, tweak in ipairs(latest_world and latest_world:tweaks() or {}) do
    own[#own + 1] = tweak.document == document and tweak or nil
  end
  return own, document
end

--- Whether the game has asked for the cursor.
---@return boolean
function play.wants_cursor()
  return session ~= nil and not session.paused and session.cursor_locked == true
end

--- Where the player is typing, in the game's pixels.
---@return engine.Caret?
---@return boolean? reads_text A script wants text, with or without a field.
function play._typing()
  if session and not session.paused then
    return session.caret, session.reads_text
  end
end

--- Sets the game's size in pixels, from its next frame on.
---@param new_width integer
---@param new_height integer
function play.resize(new_width, new_height)
  width, height = new_width, new_height
end

--- Queues an event for the game's next frame.
---@param event engine.Event
function play.send(event)
  if session then
    table.insert(session.events, event)
  end
end

--- Gives the game a turn, and ends the session if the game does not want another.
---@param current editor.PlaySession
---@param message any
---@return any answer
local function resume(current, message)
  local state, reply = current.guest:resume(message)
  local entries = current.guest:posted()
  current.importing = state == "waiting" and reply.importing
  if state ~= "waiting" then
    session, current.remote.send = nil, nil
    current.guest:destroy()
    render.destroy_target(current.target)
    window.enable_gamepads(false)
    audio.suspend(false)
  end

  for _, entry in ipairs(entries) do
    log.add(entry)
  end
  if state == "failed" or state == "abandoned" then
    local cause, stack = reply:match("^([^\n]*)\n?(.*)$")
    log.error(state == "failed" and "Play has stopped: " .. cause or cause, stack)
  else
    current.cursor_locked, current.caret = reply.cursor_locked, reply.caret
    current.reads_text = reply.reads_text
    current.max_frame_rate = reply.max_frame_rate or current.max_frame_rate
    if reply.profile then
      profile._add(reply.profile)
    end
  end
  if state ~= "waiting" then
    events.emit("play", "stopped")
  elseif reply.halt then
    current.halt, current.paused, current.clock = reply.halt, true, nil
    halt_count = halt_count + 1
    audio.suspend(true)
    events.emit("play", "paused")
  elseif current.importing then
    current.clock = nil
  elseif not (current.world or current.halt or message.request) then
    current.world = World.new(current.remote, current.document)
    latest_world = current.world
  end
  return state == "waiting" and reply.answer or nil
end

--- Where the debugger has stopped the game, if it has.
---@return editor.Halt?
function play.halt()
  return session and session.halt
end

--- Whether the game is waiting for an import.
---@return boolean
function play._is_importing()
  return session ~= nil and session.importing == true
end

---@return integer
function play._halt_count()
  return halt_count
end

--- Makes one of the debugger's requests, if there is a game.
---@param ... any
---@return any
function play._ask(...)
  return session and resume(session, { debug = { ... } })
end

---@return editor.DebugOptions
local function debug_options()
  return { breakpoints = breakpoints.in_files(), pause_on_error = settings.get(PAUSE_ON_ERROR) }
end

---@param current editor.PlaySession
local function send_debug_options(current)
  local options = debug_options()
  if not values.same(options, current.debug) then
    current.debug = options
    play._ask("configure", options)
  end
end

--- Ends a halt. The game runs to its next one, or to the end of its frame.
---@param stride editor.Stride
---@param stays_paused? boolean
function play._go_on(stride, stays_paused)
  local current = session
  if not (current and current.halt) then
    return
  end
  send_debug_options(current)
  current.halt = nil
  resume(current, { stride = stride })
  if current.world then
    current.world.frames = current.world.frames + 1
  end
  if session and not current.halt and not stays_paused then
    play.pause(false)
  end
end

--- Ends the game, after its frame has finished and its `destroy` hooks have run.
function play.stop()
  if session then
    send_debug_options(session) -- Now, so that no change to them undoes the detaching.
  end
  play._ask("detach")
  play._go_on("continue", true)
  if session then
    resume(session, nil)
  end
end

--- Plays a scene, or given a prefab or nothing the project's start scene. The game finds every open
--- document and script as it stands, saved or not.
---@param document? editor.Document
---@param record? string A file to record the play in.
function play.start(document, record)
  if safe_mode.untrusted then
    error("playing runs the project's code: press Leave Safe Mode first, and trust it", 0)
  end
  play.stop()
  local options = { project = project.root, width = width, height = height }
  options.record = record and (record:find("^/") and record or project.root .. "/" .. record)
  document = document and document.source or document
  if not (document and kinds.at(document.path or "").playable) then
    document = workspace.find(project.relative(project.settings.start_scene))
  end
  options.scene = document and document.path

  local started
  started = {
    target = render.create_target(width, height),
    size = width .. "x" .. height,
    guest = Guest.new("editor.play.guest"),
    remote = Remote.new(function(request)
      return resume(started, { request = request })
    end),
    events = {},
    paused = false,
    steps = 1,
    pacer = Pacer.new(),
    max_frame_rate = 0,
    document = document,
    debug = debug_options(),
  }
  session, latest_world = started, nil
  -- Started afresh for each game, so that each is told of the gamepads that are plugged in.
  local _, problem = window.enable_gamepads(true)
  if problem then
    log.warning("lluna: " .. problem)
  end
  events.emit("play", "playing")
  -- Only now, as a listener may have saved some.
  options.unsaved = unsaved_files()
  options.stash_log, options.takes_turns = access.stash_log, loading.defers_imports
  started.debug = debug_options()
  options.debug = started.debug
  resume(started, options)
end

---@param paused boolean
function play.pause(paused)
  if play.halt() and not paused then
    play._go_on("continue")
  elseif session and session.paused ~= paused then
    session.paused, session.clock = paused, nil
    audio.suspend(paused)
    events.emit("play", play.state())
  end
end

--- Pauses, and has one more frame run.
function play.step()
  play.pause(true)
  if play.halt() then
    play._go_on("continue", true)
  elseif session then
    session.steps = session.steps + 1
  end
end

--- Has the game take up the changes to the project's files, even while it is paused.
---@param changed table<string, true> Their paths.
function play._reload(changed)
  if not session then
    return
  end
  local due, world = session.reload_due or {}, session.world
  for path in pairs(changed) do
    due[path] = true
  end
  -- It plays on with what it has until the editor has imported what is new.
  session.reload_due = (session.halt or session.importing or loading.has_deferred()) and due or nil
  if world and not session.reload_due then
    world.frames = world.frames + 1
    send_debug_options(session)
    resume(session, { reload = true, changed = due })
  end
end

--- Seconds until the game's next frame is due.
---@return number
function play._timeout()
  if play._is_importing() then
    return IMPORT_INTERVAL
  elseif not session or session.paused then
    return math.huge
  end
  return session.pacer:remaining(window.clock(), Pacer.limit(session.max_frame_rate, false))
end

--- Runs the game's next frame, if one is due.
---@param editor_imports? boolean A game that is yet to start leaves the importing to the editor.
---@return boolean ran
function play._frame(editor_imports)
  if session and session.importing and (session.world or not editor_imports) then
    resume(session, {})
  end
  if session and session.reload_due then
    play._reload({})
  end
  local current = session
  local world = current and current.world
  if not (current and world) or current.halt or current.importing then
    return false
  end
  send_debug_options(current)

  local remaining = current.paused and 0 or play._timeout()
  if remaining > EARLY then
    return false
  end
  display.sleep(remaining)

  local size, now = width .. "x" .. height, window.clock()
  if size ~= current.size then
    current.size = size
    render.resize_target(current.target, width, height)
  end
  if current.paused and current.steps == 0 then
    local wanted = size .. " " .. world.frames
    if wanted ~= current.drawn then
      current.drawn = wanted
      current.remote:ask("redraw", current.target, width, height)
    end
    return false
  end

  world.frames = world.frames + 1
  current.pacer:begin(now, Pacer.limit(current.max_frame_rate, false))
  local frame = {
    elapsed = current.clock and now - current.clock or STEP,
    events = current.events,
    width = width,
    height = height,
    target = current.target,
    hidden = display.is_hidden(),
    untimed = not current.clock or presenter.withheld,
    profiled = profile.recording(),
  }
  current.events, current.steps = {}, math.max(current.steps - 1, 0)
  current.clock = not current.paused and now or nil
  resume(current, frame)
  return true
end

return play
