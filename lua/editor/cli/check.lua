-- `lluna check`: imports and validates everything in a project, and lists one problem a line.

local check = require("editor.check")
local stubs = require("editor.stubs")

---@param options { project: string }
---@return integer status
return function(options)
  stubs.refresh(options.project)
  local passed = check.run(options.project)
  return check.close() and passed and 0 or 1
end
