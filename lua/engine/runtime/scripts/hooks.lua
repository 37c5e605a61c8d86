-- The names of a behaviour's hooks, besides those that start with "on_".

local log = require("engine.core.log")

local hooks = {}

hooks.NAMES = { "start", "update", "fixed_update", "late_update", "destroy", "draw_gizmos" }

--- A name without what differs between one engine's spelling of it and another's.
---@param name any
---@return string
local function bare(name)
  return (tostring(name):lower():gsub("_", ""))
end

---@type table<string, string>
local by_bare_name = {}
for _, name in ipairs(hooks.NAMES) do
  by_bare_name[bare(name)] = name
end

--- Has misspellings of a hook that starts with "on_" warned of too.
---@param name string
function hooks.add(name)
  by_bare_name[bare(name)] = name
end

--- Warns of a method such as `FixedUpdate` in a class with no `fixed_update`.
---@param declared engine.ComponentType[]
function hooks.warn_of_misspellings(declared)
  for _, each in ipairs(declared) do
    for key, method in pairs(each.class or {}) do
      local hook = by_bare_name[bare(key)]
      if hook and not each.class[hook] and type(method) == "function" then
        local line = debug.getinfo(method, "S").linedefined
        local message = "%s:%d: %s:%s is not a hook; did you mean '%s'?"
        log.warning(message:format(each.path, line, each.name, key, hook))
      end
    end
  end
end

return hooks
