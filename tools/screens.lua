-- Saves a picture of each of the editor's panels, menus and dialogs, for looking over by eye:
--
--   build/lluna --lua tools/screens.lua FOLDER [SIZE [TOUR...]]
--
-- Run it in the checkout. SIZES and tools/screens/tours.lua have the names; by default, all.

package.path = "./?.lua;" .. package.path

local files = require("engine.core.files")
local uv = require("luv")

local SIZES = {
  { name = "normal", width = 1280, height = 720, scale = 1 },
  { name = "dense", width = 2560, height = 1440, scale = 2 },
  { name = "cramped", width = 1280, height = 720, scale = 2 },
}

local output, only_size = arg[1], arg[2]
if not output then
  io.stderr:write("usage: build/lluna --lua tools/screens.lua FOLDER [SIZE [TOUR...]]\n")
  return 2
end
local chosen = {}
for index = 3, #arg do
  chosen[arg[index]] = true
end

-- The user's own settings are neither read nor changed.
local home = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-screens-XXXXXX"))
for _, name in ipairs({ "CONFIG", "STATE", "DATA" }) do
  uv.os_setenv(("XDG_%s_HOME"):format(name), home .. "/" .. name:lower())
end

require("spec.support.graphics")
local Visit = require("tools.screens.visit")
local tours = require("tools.screens.tours")

local taken, failed = 0, 0
for _, size in ipairs(SIZES) do
  for _, tour in ipairs((only_size or size.name) == size.name and tours or {}) do
    if chosen[tour.name] or not next(chosen) then
      local visit =
        Visit.new(size, home .. "/island", ("%s/%s/%s"):format(output, size.name, tour.name))
      local ok, problem = xpcall(tour.run, debug.traceback, visit)
      if not ok then
        io.stderr:write(("%s, %s: %s\n"):format(size.name, tour.name, problem))
      end
      visit:close()
      taken, failed = taken + visit.count, failed + (ok and 0 or 1)
    end
  end
end
files.remove(home)
print(("%d pictures in %s; %d tours failed"):format(taken, output, failed))
return (failed > 0 or taken == 0) and 1 or 0
