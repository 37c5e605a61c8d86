-- Signals: one script announces something, and whoever has connected to it is called.

local errors = require("engine.runtime.scripts.errors")
local expect = require("engine.core.expect")
local owners = require("engine.features.gameplay.owners")
local script_monitor = require("engine.core.script_monitor")

---@class engine.Connection
---@field package _owner engine.Owner?
---@field package _listener function?
local Connection = {}
Connection.__index = Connection

--- Stops the listener from being called. Doing so twice is harmless.
function Connection:disconnect()
  self._owner, self._listener = nil, nil
end

--- False once it has been disconnected, or its owner has gone.
---@return boolean
function Connection:is_connected()
  return self._owner ~= nil and self._owner.alive
end

---@class engine.Signal
---@field package _connections engine.Connection[] Replaced, never shortened: `emit` may be in it.
---@field package _sweep_at integer How long the list may grow before ended ones are dropped.
local Signal = {}
Signal.__index = Signal

---@return engine.Signal
function Signal.new()
  return setmetatable({ _connections = {}, _sweep_at = 1 }, Signal)
end

---@param signal engine.Signal
local function sweep(signal)
  local kept = {}
  for _, connection in ipairs(signal._connections) do
    if connection:is_connected() then
      kept[#kept + 1] = connection
    end
  end
  signal._connections, signal._sweep_at = kept, 2 * #kept + 1
end

---@param self any
---@param method string
local function expect_signal(self, method)
  if getmetatable(self) ~= Signal then
    error(("call a signal's method with a colon, as in signal:%s(...)"):format(method), 0)
  end
end

--- Calls `listener` with the arguments of each later `emit`, for as long as `owner` lives.
---@param owner engine.Owner
---@param listener function
---@return engine.Connection
function Signal:connect(owner, listener)
  expect_signal(self, "connect")
  owners.expect(owner)
  expect("the listener", "function", listener)
  if #self._connections >= self._sweep_at then
    sweep(self)
  end

  local connection = setmetatable({ _owner = owner, _listener = listener }, Connection)
  table.insert(self._connections, connection)
  return connection
end

--- Calls the listeners now, in the order they connected. One that raises is reported and
--- disconnected, and the rest go on.
---@param ... any
function Signal:emit(...)
  expect_signal(self, "emit")
  local connections, ended = self._connections, false
  for index = 1, #connections do
    local connection = connections[index]
    local owner, listener = connection._owner, connection._listener
    if not (owner and listener and owner.alive) then
      ended = true
    elseif not owners.has_failed(owner) then
      local caller = script_monitor.enter(owners.path(owner))
      local ok, failure = xpcall(listener, errors.capture, ...)
      script_monitor.leave(caller)
      if not ok then
        connection:disconnect()
        owners.report(owner, failure)
      end
    end
  end

  if ended then
    sweep(self)
  end
end

return Signal
