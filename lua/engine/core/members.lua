-- Turns tables of methods, getters and setters into the metamethods of a strict proxy.

local suggest = require("engine.core.suggest")

local members = {}

--- The methods and the getters of each kind of proxy.
---@type table<string, table[]>
members.by_noun = {}

---@param noun string
---@param methods table<string, function>
---@param getters table<string, fun(self: any): any>
---@param setters table<string, fun(self: any, value: any)>
---@return table metatable
function members.metatable(noun, methods, getters, setters)
  members.by_noun[noun] = { methods, getters }

  ---@param key any
  local function refuse(key)
    if getters[key] or methods[key] then
      error(("%s's '%s' cannot be set"):format(noun, key), 0)
    end
    error(("%s has no '%s'%s"):format(noun, tostring(key), suggest(key, getters, methods)), 0)
  end

  return {
    methods = methods,
    __index = function(self, key)
      local getter = getters[key]
      if getter then
        return (getter(self))
      end
      return methods[key] or refuse(key)
    end,
    __newindex = function(self, key, value)
      local setter = setters[key]
      if not setter then
        refuse(key)
      end
      setter(self, value)
    end,
  }
end

return members
