-- `engine.input`: the project's named actions.

local field = require("engine.schema.field")
local project = require("engine.project")
local suggest = require("engine.suggest")
local systems = require("engine.runtime.systems")

project.add_settings({ actions = field.map(field.array(field.string())) })

local input = {}

local held = {}

--- Keys that went down and up, since the last frame and since the last fixed step.
local in_frame = { key_down = {}, key_up = {} }
local in_step = { key_down = {}, key_up = {} }
local changes = in_frame

---@param sets table<string, table<string, true>>
local function clear(sets)
  for _, keys in pairs(sets) do
    for key in pairs(keys) do
      keys[key] = nil
    end
  end
end

---@param action string
---@param keys table<string, true>
---@return boolean
local function any_of(action, keys)
  local actions = project.settings.actions
  if not actions[action] then
    error(("project.json has no action '%s'%s"):format(action, suggest(action, actions)), 0)
  end
  for _, key in ipairs(actions[action]) do
    if keys[key] then
      return true
    end
  end
  return false
end

---@param action string
---@return boolean
function input.held(action)
  return any_of(action, held)
end

--- Whether it went down this frame. `fixed_update` sees each press exactly once.
---@param action string
---@return boolean
function input.pressed(action)
  return any_of(action, changes.key_down)
end

---@param action string
---@return boolean
function input.released(action)
  return any_of(action, changes.key_up)
end

systems.register({
  name = "input",
  order = 20,
  start = function()
    clear({ held, in_step.key_down, in_step.key_up })
  end,
  begin_frame = function()
    clear(in_frame)
  end,
  event = function(_, event)
    if in_frame[event.type] and not event.repeated then
      held[event.position] = event.type == "key_down" or nil
      in_frame[event.type][event.position], in_step[event.type][event.position] = true, true
    elseif event.type == "blur" then
      clear({ held })
    end
  end,
  before_fixed_update = function()
    changes = in_step
  end,
  fixed_update = function()
    clear(in_step)
    changes = in_frame
  end,
})

return input
