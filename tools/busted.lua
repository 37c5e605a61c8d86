-- Runs busted inside the Lluna host, where the native layer is: build/lluna --lua tools/busted.lua

local files = require("engine.core.files")
local uv = require("luv")

-- No spec, and no program that one starts, may read or change the user's own settings.
local home = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-home-XXXXXX"))
uv.os_setenv("XDG_CONFIG_HOME", home .. "/config")
uv.os_setenv("XDG_STATE_HOME", home .. "/state")
uv.os_setenv("XDG_DATA_HOME", home .. "/data")

-- Busted would close the Lua state as it exits, and luv crashes then if a handle is still closing.
local exit = os.exit
rawset(os, "exit", function(status)
  files.remove(home)
  exit(status)
end)

-- Busted raises nil when a spec has failed.
local ok, problem = pcall(require("busted.runner"), { standalone = false })
files.remove(home)
if not ok and problem then
  error(problem, 0)
end
return ok and 0 or 1
