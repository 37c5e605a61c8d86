-- Ties a widget to one value of any number of targets, so that each gesture is one undo step.

local json = require("engine.core.json")

---@class editor.BindingOptions
---@field id string For the widget.
---@field step string The name of the undo step.
---@field document editor.Document
---@field targets any[]
---@field whole? editor.Binding What it is a part of.
---@field read fun(target: any): any
---@field write fun(target: any, value: any)

---@class editor.Binding: editor.BindingOptions
---@field private gesture? editor.Transaction
local Binding = {}
Binding.__index = Binding

---@param options editor.BindingOptions
---@return editor.Binding
function Binding.new(options)
  return setmetatable(options, Binding) --[[@as editor.Binding]]
end

--- The first target's value; nil if there is none.
---@return any
function Binding:get()
  if self.targets[1] == nil then
    return nil
  end
  return self.read(self.targets[1])
end

--- The value, if every target has the same.
---@return any
function Binding:shared()
  local first = self:get()
  for index = 2, #self.targets do
    local other = self.read(self.targets[index])
    if other ~= first and not (type(other) == "table" and json.equal(other, first)) then
      return nil
    end
  end
  return first
end

--- Gives every target its value, or none of them if one refuses.
---@private
---@param value_at fun(index: integer): any
function Binding:set_each(value_at)
  local transaction = self.document:begin(self.step)
  local ok, problem = pcall(function()
    for index, target in ipairs(self.targets) do
      self.write(target, value_at(index))
    end
  end)
  if not ok then
    transaction:cancel()
    error(problem, 0)
  end
  transaction:commit()
end

--- Gives every target the value, or none of them if one refuses.
---@param value any
function Binding:set(value)
  self:set_each(function()
    return value
  end)
end

--- A binding to a part of the value, such as one of a vector's numbers, or to another form of it.
---@param name? string|integer Added to the id.
---@param extract fun(whole: any): any
---@param replace fun(whole: any, part: any): any Returns a new whole.
---@return editor.Binding
function Binding:part(name, extract, replace)
  return Binding.new({
    id = name and self.id .. "." .. name or self.id,
    step = self.step,
    document = self.document,
    targets = self.targets,
    whole = self,
    read = function(target)
      return extract(self.read(target))
    end,
    write = function(target, part)
      self.write(target, replace(self.read(target), part))
    end,
  })
end

--- Adds to a widget's properties its id, its value and the callbacks that change it.
---@param props table
---@return table props
function Binding:props(props)
  ---@param method "commit"|"cancel"
  ---@return fun()
  local function ending(method)
    return function()
      local gesture = self.gesture
      self.gesture = nil
      if gesture then
        gesture[method](gesture)
      end
    end
  end

  props.id = self.id
  props.value = function()
    return self:shared()
  end
  props.mixed = function()
    return #self.targets > 1 and self:shared() == nil
  end
  -- Each target's number when the gesture began.
  local starts = {} ---@type number[]
  props.on_begin = function()
    self.gesture, starts = self.document:begin(self.step), {}
  end
  props.on_offset = function(move)
    for index, target in ipairs(self.targets) do
      starts[index] = starts[index] or self.read(target) or 0
    end
    self:set_each(function(index)
      return move(starts[index])
    end)
  end
  props.on_change = function(value)
    self:set(value)
  end
  props.on_commit, props.on_cancel = ending("commit"), ending("cancel")
  return props
end

return Binding
