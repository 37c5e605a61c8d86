-- Declares `require("engine")` or `require("editor")` by walking what it holds.

local Writer = require("editor.stubs.writer")

--- `engine.time` is an engine.Time, and `engine.vec3` an engine.Vec3Type, where those are declared.
---@param annotations editor.Annotations
---@param path string
---@param suffix string
---@return string?
local function class_for(annotations, path, suffix)
  local name = path:gsub("%.(%l)([^.]*)$", function(first, rest)
    return "." .. first:upper() .. rest .. suffix
  end)
  return annotations.declared[name] and name or nil
end

---@param annotations editor.Annotations
---@param writer editor.StubWriter
---@param path string
---@param value table
local function write_table(annotations, writer, path, value)
  -- A proxy's metatable tells of the members that it stands for.
  local metatable, is_root = getmetatable(value) or {}, not path:find(".", 1, true)
  local parent = getmetatable(value) and class_for(annotations, path, "")
  writer:line("\n---@class %s%s", path, parent and ": " .. parent or "")
  if metatable.schema then
    writer:fields(metatable.schema)
  end
  writer:line("%s%s = {}", is_root and "local " or "", path)

  for _, members in ipairs({ value, metatable.methods }) do
    for _, name in ipairs(Writer.names(members)) do
      local member, inner = members[name], path .. "." .. name
      if type(member) == "function" then
        writer:func(inner, annotations:signature(member))
      elseif type(member) == "table" then
        write_table(annotations, writer, inner, member)
      else
        local class = type(member) ~= "cdata" and type(member)
        writer:line("\n---@type %s", class or class_for(annotations, inner, "Type") or "any")
        writer:line("%s = nil", inner)
      end
    end
  end
end

---@param annotations editor.Annotations
---@param name string
---@param module table
---@return string
return function(annotations, name, module)
  local writer = Writer.new(name)
  write_table(annotations, writer, name, module)
  writer:line("\nreturn %s", name)
  return writer:text()
end
