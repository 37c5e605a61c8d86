-- Reads the LuaCATS annotations of Lluna's own source.

local files = require("engine.core.files")
local host = require("lluna.host")

---@class editor.Annotations
---@field declared table<string, editor.Declaration> Every class and alias, by name.
---@field private sources table<string, string[]> The lines of each file, by its chunk's name.
local Annotations = {}
Annotations.__index = Annotations

---@class editor.Declaration
---@field comment string[] Its public lines.
---@field methods editor.Signature[]

---@class editor.Signature
---@field name? string
---@field comment string[]
---@field parameters string As between the brackets.
---@field type? string Of a function that another one made, which has no comment of its own.

local HIDDEN = { private = true, package = true, protected = true }

--- The lines of comment that stand right above a line.
---@param lines string[]
---@param number integer
---@return string[]
local function comment_above(lines, number)
  local comment = {}
  while (lines[number - 1] or ""):find("^%s*%-%-%-") do
    number = number - 1
    table.insert(comment, 1, lines[number]:match("%-%-%-.*"))
  end
  return comment
end

---@param line string
---@return boolean
local function is_public(line)
  local name = line:match("^%-%-%-@field (%S+)") or line:match("^%-%-%-@(%a+)$") or ""
  return not (HIDDEN[name] or name:sub(1, 1) == "_")
end

--- Notes what a comment declares, and returns the last of that.
---@private
---@param comment string[]
---@return editor.Declaration?
function Annotations:declare(comment)
  local declaration, lines = nil, {}
  for _, line in ipairs(comment) do
    -- An enum's keys are in code, which the stubs leave out.
    line = line:gsub("@enum %(key%) (%S+)", "@alias %1 string")
    local name = line:match("^%-%-%-@class ([%w_.]+)") or line:match("^%-%-%-@alias ([%w_.]+)")
    if name then
      lines = declaration and {} or lines
      declaration = self.declared[name] or { comment = lines, methods = {} }
      self.declared[name] = declaration
    end
    lines[#lines + 1] = is_public(line) and line or nil
  end
  -- Other files may add methods to a class, under its bare name.
  if declaration and #lines > #declaration.comment then
    declaration.comment = lines
  end
  return declaration
end

---@private
---@param lines string[]
function Annotations:scan(lines)
  local class_of = {}
  for number, line in ipairs(lines) do
    local holder, name, parameters = line:match("^function ([%w_]+):(%a[%w_]*)%((.-)%)")
    if class_of[holder] then
      local comment, public = comment_above(lines, number), true
      for _, each in ipairs(comment) do
        public = public and is_public(each)
      end
      local methods = class_of[holder].methods
      methods[#methods + 1] = public and { name = name, comment = comment, parameters = parameters }
        or nil
    elseif line:sub(1, 3) ~= "---" and (lines[number - 1] or ""):sub(1, 3) == "---" then
      class_of[line:match("^local ([%w_]+) =") or ""] = self:declare(comment_above(lines, number))
    end
  end
end

---@return editor.Annotations
function Annotations.read()
  local self, folder =
    setmetatable({ declared = {}, sources = {} }, Annotations), host.share .. "/lua"
  for _, path in ipairs(files.walk(folder)) do
    local lines = {}
    for line in (assert(files.read(folder .. "/" .. path)) .. "\n"):gmatch("([^\n]*)\n") do
      lines[#lines + 1] = line
    end
    self.sources["@" .. folder .. "/" .. path] = lines
    self:scan(lines)
  end
  return self
end

--- How a function is declared. One made inside another is described by what that one returns.
---@param value function
---@return editor.Signature
function Annotations:signature(value)
  local about = debug.getinfo(value, "S")
  local lines, number = self.sources[about.source] or {}, about.linedefined
  local line = lines[number] or ""
  local signature = {
    comment = comment_above(lines, number),
    parameters = line:match("function[%w_.: ]*%((.-)%)") or "...",
  }

  if line:find("^%s+return function") then
    repeat
      number = number - 1
    until not lines[number] or lines[number]:find("^%a")
    signature.type = table.concat(comment_above(lines, number), "\n"):match("@return (fun%([^\n]*)")
  end
  return signature
end

--- How a function is declared, as a method of what it takes first.
---@param name string
---@param value function
---@return editor.Signature
function Annotations:method(name, value)
  local signature, comment = self:signature(value), {}
  local first, rest = signature.parameters:match("^([%w_]*),? ?(.*)$")
  for _, line in ipairs(signature.comment) do
    comment[#comment + 1] = line:match("^%-%-%-@param (%S+)") ~= first and line or nil
  end
  local declared = signature.type and signature.type:gsub("^fun%([^,)]*", "fun(self: any")
  return { name = name, comment = comment, parameters = rest, type = declared }
end

--- The type of the first thing that a function returns, and the comment's words.
---@param value function
---@return string? type
---@return string description
function Annotations:result(value)
  local words, found = {}, nil
  for _, line in ipairs(self:signature(value).comment) do
    found = found or line:match("^%-%-%-@return (%b{}%S*)") or line:match("^%-%-%-@return (%S+)")
    words[#words + 1] = line:match("^%-%-%- (.*)")
  end
  return found, table.concat(words, " ")
end

return Annotations
