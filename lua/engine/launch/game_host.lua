-- The host of a game that has the process to itself: a window, or nothing but a render target.

local InputMethod = require("engine.runtime.input_method")
local Pacer = require("engine.runtime.pacer")
local Watcher = require("engine.core.watcher")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local display = require("engine.native.display")
local log = require("engine.core.log")
local presenter = require("engine.runtime.presenter")
local project = require("engine.runtime.project")
local render = require("engine.native.render")
local unwatched = require("engine.assets.unwatched")
local window = require("engine.native.window")

---@class engine.GameHostOptions
---@field headless? boolean Draws offscreen, and steps exactly 1/60 s a frame.
---@field frames? integer Ends the game after this many.
---@field width? integer By default, the project's. Giving it keeps the game in a window.
---@field height? integer
---@field screenshot? string Saves the last frame as this PNG.

local HEADLESS_STEP = 1 / 60

--- A wait for events is counted in whole milliseconds.
local SHORTEST_POLL = 0.001

---@param path string
local function show_icon(path)
  local found, icon = pcall(assets.get, path, "texture")
  local problem = not found and icon or not icon.error and select(2, window.set_icon(icon.handle))
  if problem then
    log.warning(("%s: the icon cannot be used: %s"):format(project.FILE, problem))
  end
end

---@param options engine.GameHostOptions
---@return engine.GameHost
return function(options)
  local frame = { elapsed = HEADLESS_STEP, events = {}, width = 0, height = 0, target = 0 }
  local count, last_clock, closing, cursor_locked = 0, nil, false, false
  local input_method = InputMethod.new()
  local pacer = Pacer.new()
  local watcher ---@type engine.Watcher?

  ---@param settings table
  ---@return integer? width
  ---@return integer|string height_or_problem
  local function open(settings)
    watcher = not database.packed and Watcher.new(database.root) or nil
    frame.width, frame.height = options.width or settings.width, options.height or settings.height
    local ok, problem = window.open({
      title = project.about().title,
      width = frame.width,
      height = frame.height,
      offscreen = options.headless or false,
      vsync = settings.vsync and not options.headless,
      fullscreen = settings.fullscreen and not (options.headless or options.width),
      fixed_size = not settings.resizable,
    })
    if not ok then
      local hint = assert(problem):find("display") and "; --headless needs none" or ""
      return nil, "lluna: " .. problem .. hint
    end
    if options.headless then
      frame.target = render.create_target(frame.width, frame.height)
    else
      frame.width, frame.height = window.size()
      if settings.icon ~= "" then
        show_icon(settings.icon)
      end
    end
    return frame.width, frame.height
  end

  ---@param timeout? number For the first.
  local function take_events(timeout)
    local event = window.poll(timeout)
    while event do
      frame.events[#frame.events + 1] = event
      input_method:hear(event)
      closing = closing or event.type == "quit"
      event = window.poll()
    end
  end

  --- Waits until a frame is due, and gathers its events. A hidden window wakes when it is shown.
  ---@param game engine.Game
  local function await_frame(game)
    local rate, remaining
    repeat
      rate = Pacer.limit(game.quality.max_frame_rate, game.window.vsync)
      remaining = pacer:remaining(window.clock(), rate)
      local dozes = display.is_hidden() and remaining > SHORTEST_POLL
      if dozes then
        take_events(remaining)
      end
    until not dozes
    display.sleep(remaining)
    pacer:begin(window.clock(), rate)
    take_events()
  end

  ---@param game engine.Game
  ---@return engine.Frame
  local function next_frame(game)
    count = count + 1
    frame.changed = watcher
      and (watcher:changes(window.clock()) or unwatched.changes(window.clock()))
    if options.headless then
      frame.passing = options.screenshot ~= nil and count ~= options.frames
      return frame
    end

    -- Looking for devices is slow, so it waits until there is a picture, and is no game time.
    if count == 2 then
      local _, problem = window.enable_gamepads(true)
      if problem then
        log.warning("lluna: " .. problem)
      end
      last_clock = nil
    end

    for index = #frame.events, 1, -1 do
      frame.events[index] = nil
    end
    await_frame(game)

    local now = window.clock()
    frame.elapsed, last_clock = last_clock and now - last_clock or HEADLESS_STEP, now
    frame.width, frame.height = window.size()
    frame.hidden = display.is_hidden() and not options.screenshot
    frame.untimed = presenter.withheld or display.is_hidden()
    return frame
  end

  ---@param game engine.Game
  ---@return boolean last
  local function present(game)
    local last = closing or game.quitting or count == options.frames
    if last and options.screenshot then
      local _, problem = render.save_png(frame.target, options.screenshot)
      if problem then
        log.error(problem)
      end
    end
    if not options.headless then
      if not frame.hidden then
        presenter.present(game.quality.auto_quality and last_clock or nil)
      end
      input_method:follow(game.caret, game.reads_text)
      if cursor_locked ~= game.cursor_locked then
        cursor_locked = game.cursor_locked
        window.lock_cursor(cursor_locked)
      end
    end
    return last
  end

  local mode = options.headless and "headless" or "window"
  return { mode = mode, open = open, next_frame = next_frame, present = present }
end
