-- The entry point of an exported game.

if not pcall(require, "luv") then
  io.stderr:write("The game cannot start: keep the folder lib/ that came with it beside it.\n")
  os.exit(1)
end

require("engine.launch.bundled_files")()

local argparse = require("argparse")
local bundle = require("engine.native.bundle")
local declare_flags = require("engine.launch.flags")
local files = require("engine.core.files")
local log = require("engine.core.log")
local project = require("engine.runtime.project")
local start_error_log = require("engine.launch.error_log")
local window = require("engine.native.window")

local BAD_USAGE = 2

---@param arguments string[]
---@return integer status
return function(arguments)
  -- With no flag there is sure to be a window.
  if not arguments[1] then
    window.prepare()
  end
  local run, player = require("engine.launch.run"), require("engine.runtime.player")

  local folder, name = bundle.root .. "/game", files.name(bundle.root)
  project.settings = assert(project.read_settings(folder))
  local about = project.about()

  local parser = argparse(name, about.title)
  parser:flag("--version", "Show the version and exit.")
  declare_flags(parser)
  local ok, options = parser:pparse(arguments)
  if not ok then
    io.stderr:write(parser:get_usage(), "\n\n", name, ": ", options, "\n")
    return BAD_USAGE
  elseif options.version then
    print(about.title .. (about.version ~= "" and " " .. about.version or ""))
    return 0
  end

  if not options.headless then
    window.prepare()
  end
  start_error_log(project.settings)
  options.project = folder
  local ended, status = xpcall(run, debug.traceback, player, options)
  if not ended then
    log.error(("%s: internal error: %s"):format(name, tostring(status)))
  end
  return ended and status or 1
end
