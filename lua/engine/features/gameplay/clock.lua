-- `engine.time`: the game's clock as scripts see it.

local Schema = require("engine.core.schema")
local field = require("engine.core.schema.field")
local members = require("engine.core.members")
local time = require("engine.runtime.time")

---@class engine.Time
---@field scale number Game seconds for each real one. At 0 the game is paused.
---@field fixed_step number Game seconds between calls of `fixed_update`.
---@field now number Game seconds since the start. Read-only, as are the rest.
---@field delta number Game seconds that this frame covers.
---@field unscaled_now number
---@field unscaled_delta number
---@field frame integer 1 during the first.

-- The limits bound how many fixed steps one frame can owe.
local SETTINGS = Schema.new("engine.time", {
  scale = field.number(1, { min = 0, max = 100 }),
  fixed_step = field.number(1, { min = 0.001 }),
})

local getters, setters = {}, {}
for name in ("scale fixed_step now delta unscaled_now unscaled_delta frame"):gmatch("%S+") do
  getters[name] = function()
    return time[name]
  end
end
for name in pairs(SETTINGS.by_name) do
  setters[name] = function(_, value)
    local checked, problem = SETTINGS:check_field(name, value)
    time[name] = checked or error(problem, 0)
  end
end

local metatable = members.metatable("engine.time", {}, getters, setters)
return setmetatable({}, metatable) --[[@as engine.Time]]
