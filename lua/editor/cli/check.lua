-- `lluna check`: imports and validates everything in a project, and lists one problem a line.

local check = require("editor.check")
local find_usage = require("editor.export.usage")
local stubs = require("editor.stubs")

require("editor.built_in")

---@param options { project: string }
---@return integer status
return function(options)
  stubs.refresh(options.project)
  local passed = check.run(options.project, nil, function(report)
    find_usage(report) -- for the errors that an export would be refused for
  end)
  return check.close() and passed and 0 or 1
end
