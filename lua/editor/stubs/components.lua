-- Declares a class for each built-in component, under the component's own name.

local Writer = require("editor.stubs.writer")
local types = require("engine.components.types")

local components = {}

---@return engine.ComponentType[]
local function built_in()
  local found = {}
  for _, each in ipairs(types.all()) do
    found[#found + 1] = not each.class and each or nil
  end
  return found
end

--- A type's methods take the component's record first, where scripts pass the component.
---@param signature editor.Signature
---@return editor.Signature
local function as_method(signature)
  local first, rest = signature.parameters:match("^([%w_]*),? ?(.*)$")
  local comment = {}
  for _, line in ipairs(signature.comment) do
    comment[#comment + 1] = line:match("^%-%-%-@param (%S+)") ~= first and line or nil
  end
  local declared = signature.type and signature.type:gsub("^fun%([^,)]*", "fun(self: any")
  return { comment = comment, parameters = rest, type = declared }
end

---@param annotations editor.Annotations
---@param writer editor.StubWriter
---@param of engine.ComponentType
local function write_type(annotations, writer, of)
  writer:line("\n---@class %s: engine.BuiltInComponent", of.name)
  writer:fields(of.schema)
  local settable = {}
  for _, name in ipairs(Writer.names(of.properties)) do
    local property = of.properties[name]
    local declared, description = annotations:result(property.get)
    declared = property.type or declared or "any"
    writer:line("---@field %s %s # %s", name, declared, description)
    settable[#settable + 1] = property.set and ("---@field %s? %s"):format(name, declared) or nil
  end
  writer:line("local %s = {}", of.name)
  for _, name in ipairs(Writer.names(of.methods)) do
    writer:func(of.name .. ":" .. name, as_method(annotations:signature(of.methods[name])))
  end

  writer:line("\n---@class %s.Values\n---@field enabled? boolean", of.name)
  writer:fields(of.schema, true)
  writer:comment(settable)
end

---@param annotations editor.Annotations
---@return string
function components.declare(annotations)
  local writer = Writer.new()
  writer:line("\n---@class engine.BuiltInComponent")
  writer:line("---@field object engine.Object\n---@field enabled boolean\n---@field alive boolean")
  writer:line("\n---@class Transform: engine.Transform")
  writer:line("\n---@alias engine.ComponentName")
  for _, each in ipairs(built_in()) do
    writer:line('---| "%s"', each.name)
  end
  for _, each in ipairs(built_in()) do
    write_type(annotations, writer, each)
  end
  return writer:text()
end

--- Has a method that takes a component's name return the class of that name.
---@param signature editor.Signature
---@return editor.Signature
function components.specialize(signature)
  if not signature.parameters:find("^type_name") then
    return signature
  end

  local comment = {}
  for index, line in ipairs(signature.comment) do
    comment[index] = line
      :gsub("^(%-%-%-@param type_name%??) %S+", "---@generic T\n%1 `T`|engine.ComponentName|table")
      :gsub("^(%-%-%-@return) engine%.Component%??", "%1 T")
  end
  for _, each in ipairs(signature.name == "add" and built_in() or {}) do
    local overload = '---@overload fun(self: engine.Object, type_name: "@", values?: @.Values): @'
    comment[#comment + 1] = overload:gsub('([ "])@', "%1" .. each.name)
  end
  return { comment = comment, parameters = signature.parameters }
end

return components
