-- Volume buses. Each sound goes through one, and then through "master".

local Schema = require("engine.core.schema")
local field = require("engine.core.schema.field")
local members = require("engine.core.members")
local suggest = require("engine.core.suggest")

---@class engine.Bus
---@field volume number
---@field paused boolean

---@alias engine.Buses table<string, engine.Bus>

local buses = {}

buses.VOLUME = field.number(1, { min = 0, max = 4, step = 0.05 })

local BUS = Schema.new("bus", { volume = buses.VOLUME, paused = field.boolean(false) })

--- The buses of every project, and those that one declares.
---@param volumes table<string, number>
---@return engine.Buses
function buses.new(volumes)
  local all = { master = BUS:check(), music = BUS:check(), effects = BUS:check() }
  for name, volume in pairs(volumes) do
    all[name] = BUS:check({ volume = volume })
  end
  return all
end

---@param all engine.Buses
---@param name any
---@return string
function buses.unknown(all, name)
  return ("project.json has no bus '%s'%s"):format(tostring(name), suggest(name, all))
end

local getters, setters = {}, {}
for key in pairs(BUS.by_name) do
  getters[key] = function(self)
    return self._bus[key]
  end
  setters[key] = function(self, value)
    local checked, problem = BUS:check_field(key, value)
    if problem then
      error(problem, 0)
    end
    self._bus[key] = checked
  end
end
local Proxy = members.metatable("a bus", {}, getters, setters)

--- A bus as scripts hold it, which checks what it is given.
---@param bus engine.Bus|table
---@return engine.Bus
function buses.proxy_of(bus)
  bus.proxy = bus.proxy or setmetatable({ _bus = bus }, Proxy)
  return bus.proxy
end

return buses
