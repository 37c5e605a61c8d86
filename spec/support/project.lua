-- Temporary project folders, and catching what is logged.

local files = require("engine.core.files")
local log = require("engine.core.log")
local uv = require("luv")

local project = {}

local made = {}

--- Makes a temporary folder holding `contents`, a map of relative path to text.
function project.folder(contents)
  local root = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-spec-XXXXXX"))
  made[#made + 1] = root
  for path, text in pairs(contents or {}) do
    assert(files.write(root .. "/" .. path, text, { disposable = true }))
  end
  return root
end

--- Deletes every folder made so far. Call it from `after_each` or `teardown`.
function project.clean()
  for _, root in ipairs(made) do
    files.remove(root)
  end
  made = {}
end

--- Runs `action` and returns the texts that it logged, which stay off the terminal.
function project.logged(action)
  local texts = {}
  local stop = log.listen(function(entry)
    texts[#texts + 1] = entry.text
  end)
  local was_shown = log.to_terminal
  log.to_terminal = false
  local ok, failure = xpcall(action, debug.traceback)
  log.to_terminal = was_shown
  stop()
  if not ok then
    error(failure, 0)
  end
  return texts
end

return project
