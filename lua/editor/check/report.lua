-- The problems that `lluna check` has found: each once, in the order of their files and lines.

local assets = require("engine.assets")
local json = require("engine.core.json")

---@class editor.Report
---@field package levels table<string, engine.LogLevel|false> By text; false if told another way.
local Report = {}
Report.__index = Report

--- A file being checked.
---@class editor.CheckedFile
---@field report editor.Report
---@field path string
---@field text string
local CheckedFile = {}
CheckedFile.__index = CheckedFile

---@return editor.Report
function Report.new()
  return setmetatable({ levels = {} }, Report)
end

---@param level engine.LogLevel
---@param text string
function Report:add(level, text)
  if level ~= "info" and self.levels[text] == nil then
    self.levels[text] = level
  end
end

--- Turns an error into a warning.
---@param text string
function Report:demote(text)
  self.levels[text] = self.levels[text] and "warning"
end

---@param path string
---@param text string
---@return editor.CheckedFile
function Report:file(path, text)
  return setmetatable({ report = self, path = path, text = text }, CheckedFile)
end

--- One line for each problem.
---@return string[] lines
---@return boolean failed Whether any is more than a warning.
function Report:lines()
  local found, failed = {}, false
  for text, level in pairs(self.levels) do
    if level then
      text = text:gsub("%s*\n%s*", " ")
      local path, line, cause = text:match("^([^:]*):(%d*):? (.*)$")
      if level == "warning" then
        text = cause and text:sub(1, -#cause - 1) .. "warning: " .. cause or "warning: " .. text
      end
      found[#found + 1] =
        { key = ("%s\0%09d%s"):format(path or "", tonumber(line or "") or 0, text), text }
      failed = failed or level == "error"
    end
  end

  table.sort(found, function(a, b)
    return a.key < b.key
  end)
  for index, problem in ipairs(found) do
    found[index] = problem[1]
  end
  return found, failed
end

---@private
---@param keys string[]
---@param cause string
---@return string
function CheckedFile:locate(keys, cause)
  return ("%s:%d: %s"):format(self.path, json.line_of(self.text, keys), cause)
end

---@param keys string[] The way to what is wrong.
---@param cause string
function CheckedFile:fail(keys, cause)
  self.report:add("error", self:locate(keys, cause))
end

---@param keys string[]
---@param cause string
function CheckedFile:warn(keys, cause)
  self.report:add("warning", self:locate(keys, cause))
end

--- Turns a warning that was logged about this file into an error with a line.
---@param keys string[]
---@param logged string
function CheckedFile:promote(keys, logged)
  self.report.levels[logged] = false
  self:fail(keys, logged:sub(#self.path + #": " + 1))
end

--- Blames this file for each asset in `value` that does not exist. One that is broken is blamed
--- itself.
---@param keys string[]
---@param name string What holds the value.
---@param value any
function CheckedFile:check_references(keys, name, value)
  if assets.is_asset(value) then
    if value.error and not (value.id and assets.entry(value.id) and not value.part) then
      self.report.levels[value.error] = false
      self:fail(keys, ("%s refers to %s"):format(name, value.error))
    end
  elseif type(value) == "table" then
    for _, item in pairs(value) do
      self:check_references(keys, name, item)
    end
  end
end

return Report
