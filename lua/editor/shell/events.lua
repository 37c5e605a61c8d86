-- Tells plugins what has happened. docs/plugins.md lists each event's arguments.

local errors = require("engine.runtime.scripts.errors")
local log = require("engine.core.log")
local registries = require("editor.core.registries")

local events = {}

events.NAMES = {
  activated = true,
  saved = true,
  changed_on_disk = true,
  log = true,
  play = true,
  frame = true,
  setting = true,
}

--- A listener that raises is reported and not called again, as it might be on every frame.
---@param name string
---@param ... any
function events.emit(name, ...)
  for _, listener in ipairs(registries.listeners.items) do
    if listener.event == name and not listener.failed then
      local ok, failure = errors.call(listener.run, ...)
      if not ok then
        listener.failed = true
        log.error(errors.placed(failure, listener.blame), failure.stack)
      end
    end
  end
end

return events
