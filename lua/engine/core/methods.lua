-- Has a class's methods say so when they are called with a dot in place of a colon.

--- Replaces each function that `class` has so far with one that checks `self`. Methods take at most
--- three more arguments, because the JIT does worse with a variable number.
---@param variable string What an example should call an instance.
---@param class table<string, any>
---@param is_instance fun(value: any): boolean
return function(variable, class, is_instance)
  for name, method in pairs(class) do
    if type(method) == "function" then
      local message = ("call this method with a colon, as in %s:%s(...)"):format(variable, name)
      class[name] = function(self, first, second, third)
        if not is_instance(self) then
          error(message, 0)
        end
        return method(self, first, second, third)
      end
    end
  end
end
