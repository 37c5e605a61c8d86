-- Declares a class for each built-in component, under the component's own name.

local Writer = require("editor.stubs.writer")
local types = require("engine.scene.component_types")

local components = {}

---@return engine.ComponentType[]
local function built_in()
  local found = {}
  for _, each in ipairs(types.all()) do
    found[#found + 1] = not each.class and each or nil
  end
  return found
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
    writer:func(of.name .. ":" .. name, annotations:method(name, of.methods[name]))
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
  for _, each in ipairs(built_in()) do
    write_type(annotations, writer, each)
  end
  return writer:text()
end

--- Has a method that takes a component's name return the class of that name. A behaviour need not
--- have declared one, so `table` stands beside its class, and the checker allows unknown fields.
---@param class string
---@param signature editor.Signature
---@return editor.Signature
function components.specialize(class, signature)
  if not signature.parameters:find("^type_name") then
    return signature
  end

  local comment = { unpack(signature.comment) }
  local result = table.concat(comment, "\n"):match("@return engine%.Component(%S*)")
  if result then
    local returned = result == "[]" and "(T|table)[]" or "T|table" .. result
    for index, line in ipairs(comment) do
      -- With `string` beside it, the checker does not capture the name.
      line = line:gsub("@param type_name %S+", "@param type_name `T`|any")
      comment[index] = line:gsub("@return engine%.Component%S*", "@return " .. returned)
    end
    table.insert(comment, 1, "---@generic T")
  end

  local values = signature.parameters:find(", values") and ", values?: $.Values" or ""
  local overload = '---@overload fun(self: %s, type_name: "$"%s): $%s'
  overload = overload:format(class, values, result == "[]" and result or "")
  for _, each in ipairs(result and built_in() or {}) do
    comment[#comment + 1] = overload:gsub("%$", each.name)
  end
  return { comment = comment, parameters = signature.parameters }
end

return components
