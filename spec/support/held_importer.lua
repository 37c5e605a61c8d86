-- An importer that does nothing until the spec lets it, so that no spec depends on its speed.

local files = require("engine.core.files")
local importer = require("engine.assets.importer")
local project = require("spec.support.project")
local uv = require("luv")

local held = {}

local PROGRAM, WAIT = importer.program, importer.wait

local SCRIPT = [[
#!/bin/sh
here=$(dirname "$0")
echo "$1" >>"$here/started"
while [ -e "$here/hold" ]; do sleep 0.01; done
exec "$here/real" "$@"
]]

local folder

--- Where the process has slept until an import ended, since `hold`.
held.waits = {}

--- Holds every import from now on. One that the process waits for is let go, and noted in `waits`.
function held.hold()
  if not folder then
    folder = project.folder({ importer = SCRIPT })
    assert(uv.fs_chmod(folder .. "/importer", tonumber("755", 8)))
    assert(uv.fs_symlink(uv.fs_realpath(PROGRAM), folder .. "/real"))
  end
  assert(files.write(folder .. "/hold", "", { disposable = true }))
  importer.program, held.waits = folder .. "/importer", {}
  function importer.wait()
    table.insert(held.waits, debug.traceback())
    held.release()
    WAIT()
  end
  return importer.program
end

function held.release()
  os.remove(folder .. "/hold")
end

--- The files that imports have been started on, in order.
function held.started()
  local names = {}
  for path in (files.read(folder .. "/started") or ""):gmatch("[^\n]+") do
    names[#names + 1] = files.name(path)
  end
  return names
end

--- Calls `turn` until it returns something, as it must within a minute.
function held.repeat_until(turn)
  local limit = uv.hrtime() + 60e9
  while not turn() do
    assert(uv.hrtime() < limit, "it never happened")
    uv.sleep(1)
  end
end

function held.restore()
  if folder then
    held.release()
  end
  importer.program, importer.wait, folder = PROGRAM, WAIT, nil
end

return held
