-- Writes declarations for lua-language-server.

---@class editor.StubWriter
---@field lines string[]
local Writer = {}
Writer.__index = Writer

local MATHS = { vec2 = "Vec2", vec3 = "Vec3", vec4 = "Vec4", quat = "Quat", color = "Color" }
local PLAIN = { number = "number", integer = "integer", boolean = "boolean", string = "string" }

--- The keys of a table that are public names, in order.
---@param map? table
---@return string[]
function Writer.names(map)
  local names = {}
  for name in pairs(map or {}) do
    names[#names + 1] = type(name) == "string" and name:find("^%a[%w_]*$") and name or nil
  end
  table.sort(names)
  return names
end

--- The type of a field's values.
---@param field engine.Field
---@param given? boolean As a script may give them, which is wider than how they read back.
---@return string
function Writer.type_of(field, given)
  local kind = field.kind
  if MATHS[kind] then
    return "engine." .. MATHS[kind] .. (given and "|number[]" or "")
  elseif kind == "enum" then
    return '"' .. table.concat(field.choices, '"|"') .. '"'
  elseif kind == "object" then
    return "engine.Object|nil"
  elseif kind == "asset" then
    return "engine.Asset|string|nil"
  elseif kind == "array" then
    return ("(%s)[]"):format(Writer.type_of(field.item, given))
  elseif kind == "map" then
    return ("table<string, %s>"):format(Writer.type_of(field.item, given))
  elseif kind == "record" then
    local members = {}
    for index, each in ipairs(field.schema.fields) do
      members[index] = ("%s?: %s"):format(each.name, Writer.type_of(each, given))
    end
    return "{ " .. table.concat(members, ", ") .. " }"
  end
  return PLAIN[kind] or "any"
end

---@param module? string The name that `require` finds the file by.
---@return editor.StubWriter
function Writer.new(module)
  local lines = { "---@meta " .. (module or "_"), "-- Lluna writes this file, and replaces it." }
  return setmetatable({ lines = lines }, Writer)
end

---@param format string
---@param ... any
function Writer:line(format, ...)
  table.insert(self.lines, format:format(...))
end

---@param comment string[]
function Writer:comment(comment)
  for _, line in ipairs(comment) do
    table.insert(self.lines, line)
  end
end

---@param schema engine.Schema
---@param given? boolean For a table of values, any of which may be left out.
function Writer:fields(schema, given)
  for _, field in ipairs(schema.fields) do
    local notes = { field.tooltip }
    notes[#notes + 1] = (field.unit or field.angle) and ("(%s)"):format(field.unit or "rad") or nil
    local name, declared = field.name .. (given and "?" or ""), Writer.type_of(field, given)
    self:line("---@field %s %s # %s", name, declared, table.concat(notes, " "))
  end
end

---@param name string With what holds it, as in "Object:get".
---@param signature editor.Signature
function Writer:func(name, signature)
  self:line("")
  if signature.type then
    self:line("---@type %s\n%s = nil", signature.type, (name:gsub(":", ".")))
  else
    self:comment(signature.comment)
    self:line("function %s(%s) end", name, signature.parameters)
  end
end

---@return string
function Writer:text()
  return table.concat(self.lines, "\n") .. "\n"
end

return Writer
