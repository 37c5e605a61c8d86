-- `lluna test`: runs a game's busted specs, headless.

local assets = require("engine.assets")
local conditions = require("engine.dev.replay.conditions")
local engine = require("engine")
local files = require("engine.core.files")
local log = require("engine.core.log")
local project = require("engine.runtime.project")
local screenshots = require("engine.dev.testing.screenshots")
local spec_from = require("engine.dev.testing.spec_from")
local test = require("engine.dev.testing")
local watchdog = require("engine.dev.watchdog")
local window = require("engine.native.window")

---@class editor.TestOptions
---@field project string
---@field spec string[]
---@field filter? string
---@field output? string
---@field from? string
---@field update_screenshots? boolean

---@param options editor.TestOptions
---@return string[]? arguments
---@return string? problem
local function busted_arguments(options)
  -- Insulating would load the engine's modules again, and FFI types can be declared only once.
  local arguments = {
    "--directory=" .. project.root,
    "-e",
    'require("engine.dev.testing.busted")',
    "--lpath=./?.lua;./?/init.lua",
    "--no-auto-insulate",
  }
  arguments[#arguments + 1] = options.filter and "--filter=" .. options.filter:gsub("%p", "%%%0")
  arguments[#arguments + 1] = options.output and "--output=" .. options.output
  for _, given in ipairs(options.spec[1] and options.spec or { "spec" }) do
    local path = project.relative(given)
    if not files.kind(project.root .. "/" .. path) then
      return nil, ("%s: the project has no such spec or folder of specs"):format(given)
    end
    arguments[#arguments + 1] = "./" .. path
  end
  return arguments
end

---@param options editor.TestOptions
---@return boolean passed
---@return string? problem
local function run(options)
  local ok, problem = project.open(options.project)
  if ok and options.from then
    options.spec[1], problem = spec_from(options.from)
    ok = options.spec[1] ~= nil
    if ok then
      io.stderr:write(options.spec[1], ": written from the recording\n")
    end
  end
  local arguments
  if ok then
    arguments, problem = busted_arguments(options)
  end
  if not arguments then
    return false, problem
  end
  ok, problem = window.open({ title = "Lluna", width = 1, height = 1, offscreen = true })
  if not ok then
    return false, "lluna: " .. problem
  end

  assets.import_all():wait()
  _G.arg, screenshots.update = arguments, options.update_screenshots or false
  rawset(engine, "test", test)
  -- Busted raises no message when a spec has failed.
  local passed, failure = pcall(require("busted.runner"), { standalone = false })
  if passed and test._count == 0 then
    local hint = options.filter and (" has '%s' in its name"):format(options.filter) or " was found"
    return false, "lluna: no test" .. hint
  end
  return passed, not passed and type(failure) == "string" and failure or nil
end

---@param options editor.TestOptions
---@return integer status
return function(options)
  -- Specs may use saves without loading a game.
  local lift = conditions.impose(nil, {})
  watchdog.start("game")
  local passed, problem = run(options)
  test._stop()
  lift()
  assets.close()
  if problem then
    log.error(problem)
  end
  return passed and not test._stopped_badly and 0 or 1
end
