-- Runs what plugins have asked to be done to an exported game.

local errors = require("engine.runtime.scripts.errors")
local registry = require("editor.core.registries").export_steps

---@class editor.Export
---@field folder string Where the game has been written, as an absolute path.
---@field name string The executable's.

--- Stops at the first step that fails.
---@param export editor.Export
---@return true? ok
---@return string? problem
return function(export)
  for _, step in ipairs(registry.items) do
    local ok, failure = errors.call(step.run, { folder = export.folder, name = export.name })
    if not ok then
      return nil, ("%s (export step '%s')"):format(errors.placed(failure, step.blame), step.id)
    end
  end
  return true
end
