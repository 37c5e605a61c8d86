-- `lluna new`: makes a project.

local log = require("engine.core.log")
local stubs = require("editor.stubs")
local templates = require("editor.launcher.templates")

---@param options { project: string, template: string }
---@return integer status
return function(options)
  local ok, problem = templates.create(options.project, options.template)
  if ok then
    stubs.refresh(options.project)
  else
    log.error(problem --[[@as string]])
  end
  return ok and 0 or 1
end
