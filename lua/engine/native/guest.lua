-- A second Lua state on its own C stack, which takes turns with this one and trades plain data.

local buffer = require("string.buffer")
local ffi = require("ffi")
local host = require("lluna.host")
local library = require("engine.native.library")

local C = library.C

---@class engine.Guest
---@field private handle integer
local Guest = {}
Guest.__index = Guest

local STATES = {
  [C.LL_GUEST_WAITING] = "waiting",
  [C.LL_GUEST_ENDED] = "ended",
  [C.LL_GUEST_FAILED] = "failed",
  [C.LL_GUEST_ABANDONED] = "abandoned",
}

--- Makes a guest whose first turn runs `module`, which must return a `Guest.main`.
---@param module string
---@return engine.Guest
function Guest.new(module)
  return setmetatable({ handle = library.created(C.ll_guest_create(module)) }, Guest)
end

--- Gives the guest a turn.
---@param message any
---@return "waiting"|"ended"|"failed"|"abandoned" state
---@return any reply What it yielded or returned, or why it failed or was abandoned.
function Guest:resume(message)
  local encoded = buffer.encode(message)
  local state = STATES[C.ll_guest_resume(self.handle, encoded, #encoded)]
  local size = library.new("size_t[1]")
  local reply = C.ll_guest_reply(self.handle, size)
  reply = ffi.string(reply, size[0])
  if state == "failed" or state == "abandoned" then
    return state, reply
  end
  return state, buffer.decode(reply)
end

--- What the guest posted in its last turn, however that ended.
---@return any[]
function Guest:posted()
  local size, values = library.new("size_t[1]"), {}
  local bytes = C.ll_guest_posted(self.handle, size)
  local reader = size[0] > 0 and buffer.new():set(ffi.string(bytes, size[0]))
  while reader and #reader > 0 do
    values[#values + 1] = reader:decode()
  end
  return values
end

--- Closes the guest's state wherever it stands, and frees every native thing that it made.
function Guest:destroy()
  C.ll_guest_destroy(self.handle)
end

--- Inside a guest: wraps the function that takes the first message and returns the last reply.
---@param run fun(message: any): any
---@return fun(encoded: string): string
function Guest.main(run)
  return function(encoded)
    return buffer.encode((run(buffer.decode(encoded))))
  end
end

--- Inside a guest: ends its turn, and returns the message that starts the next.
---@param reply any
---@return any message
function Guest.yield(reply)
  return buffer.decode(host.yield(buffer.encode(reply)))
end

--- Inside a guest: leaves a value for `posted`.
---@param value any
function Guest.post(value)
  host.post(buffer.encode(value))
end

return Guest
