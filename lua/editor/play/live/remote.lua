-- Stand-ins, in the editor, for the game's objects, components and assets. Each use is a request.

local wire = require("editor.play.live.wire")

---@class editor.Remote
---@field send? fun(packed: any): any Nil once the game has stopped.
---@field on_set fun(target: any, key: string, value: any) Carries out an assignment.
---@field on_call fun(target: any, key: string, ...: any): any Calls a method.
---@field private known table<string, table<number, any>> Stand-ins by class and id.
---@field private value_of fun(reference: editor.LiveReference): any
local Remote = {}
Remote.__index = Remote

--- What a stand-in stands for; nil for any other value.
---@param value any
---@return editor.LiveReference?
function Remote.reference_of(value)
  return type(value) == "table" and rawget(value, "__reference") or nil
end

---@param remote editor.Remote
---@return table
local function stand_in_metatable(remote)
  return {
    __index = function(target, key)
      if key == "alive" and not remote.send then
        return false
      end
      local value, is_method = remote:ask("get", target, key)
      return is_method
          and function(_, ...)
            return remote.on_call(target, key, ...)
          end
        or value
    end,
    __newindex = function(...)
      remote.on_set(...)
    end,
    __tostring = function(target)
      local reference = assert(Remote.reference_of(target))
      return reference.type or ("live " .. reference.class)
    end,
  }
end

---@param send fun(packed: any): any
---@return editor.Remote
function Remote.new(send)
  local self = setmetatable({ send = send }, Remote)
  local metatable, known = stand_in_metatable(self), {}
  self.known = known
  self.value_of = function(reference)
    known[reference.class] = known[reference.class] or setmetatable({}, { __mode = "v" })
    local of_class = known[reference.class]
    local stand_in = of_class[reference.id]
      or setmetatable({ __reference = reference, __remote = self }, metatable)
    of_class[reference.id] = stand_in
    return stand_in
  end
  return self
end

--- Makes one of the server's requests, and returns its results or raises its error.
---@param ... any
---@return any ...
function Remote:ask(...)
  local packed = self.send
    and self.send(wire.pack({ n = select("#", ...), ... }, Remote.reference_of))
  local results = wire.unpack(packed or error("the game has stopped", 0), self.value_of)
  if not results[1] then
    error(results[2], 0)
  end
  return unpack(results, 2, results.n)
end

--- Has a stand-in take the place of another.
---@param stand_in any
---@param replaced any
function Remote:rebind(stand_in, replaced)
  local reference = assert(Remote.reference_of(replaced))
  self.known[reference.class][reference.id] = rawset(stand_in, "__reference", reference)
end

---@return engine.Scene
function Remote:scene()
  return self.value_of({ class = "scene", id = 0 })
end

return Remote
