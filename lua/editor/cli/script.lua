-- `lluna script`: runs a Lua file with the editor API and the project's plugins, and no window.

local errors = require("engine.runtime.scripts.errors")
local files = require("engine.core.files")
local log = require("engine.core.log")
local scripts = require("engine.runtime.scripts")
local watchdog = require("engine.dev.watchdog")
local workspace = require("editor.shell.workspace")

require("editor.built_in")

---@param options { project: string, file: string, arg: string[] }
---@return integer status
return function(options)
  local ok, problem = workspace.open_project(options.project)
  if not ok then
    log.error(problem --[[@as string]])
    return 1
  end

  -- The file is looked for in the current folder, and then in the project.
  local outside = files.kind(options.file) and options.file or nil
  local chunk, syntax_problem = scripts.compile(options.file, outside)
  local ran, failure = false, { message = syntax_problem }
  if chunk then
    watchdog.unhurried = "@" .. options.file
    ran, failure = errors.call(chunk, unpack(options.arg))
  end
  if not ran then
    log.error(failure.message, failure.stack)
    -- It has not finished with the work that it recovered.
    for _, document in ipairs(workspace.documents) do
      if document._recovered then
        document._journal:abandon()
      end
    end
  end
  workspace.close_project()
  return ran and 0 or 1
end
