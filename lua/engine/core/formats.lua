-- Versioned JSON files: each says what it is, older versions migrate and newer ones are refused.

local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")

local formats = {}

-- Finding a line takes a pass over the file.
local MAX_FLAWS = 100

---@class engine.Format
---@field name string What the "format" key holds, after "lluna.".
---@field keys? string[] Keys to write first, at any depth, in this order.
---@field text_version? string The key meant by a "version" that is text, not the format's number.
---@field any_bytes? boolean Its strings need not be text.
---@field migrations? fun(data: table, path: string)[] The first turns version 1 into 2, and so on.
---@field check? fun(data: table): engine.Flaw[] What makes data unusable. It may fill in defaults.
local Format = {}
Format.__index = Format

---@class engine.Flaw
---@field keys string[] The way to what is wrong.
---@field cause string

--- By what their "format" key holds.
---@type table<string, engine.Format>
formats.all = {}

--- Where a file of any format keeps the conflicts that a merge has left in it.
formats.CONFLICTS_KEY = "merge_conflicts"

---@param description table The fields of an engine.Format.
---@return engine.Format
function formats.define(description)
  formats.all["lluna." .. description.name] = description
  return setmetatable(description, Format) --[[@as engine.Format]]
end

--- Each flaw as "path:line: cause", in the order of the file.
---@param flaws engine.Flaw[]
---@param text string
---@param path string
---@return string[]
function formats.locate(flaws, text, path)
  local located = {}
  for index = 1, math.min(#flaws, MAX_FLAWS) do
    located[index] = { line = json.line_of(text, flaws[index].keys), cause = flaws[index].cause }
  end
  table.sort(located, function(a, b)
    return a.line < b.line or a.line == b.line and a.cause < b.cause
  end)

  local problems = {}
  for index, flaw in ipairs(located) do
    problems[index] = ("%s:%d: %s"):format(path, flaw.line, flaw.cause)
  end
  if #flaws > MAX_FLAWS then
    problems[#problems + 1] = ("%s: and %d more problems"):format(path, #flaws - MAX_FLAWS)
  end
  return problems
end

--- The version that this build writes.
---@return integer
function Format:version()
  return #(self.migrations or {}) + 1
end

--- The file's data at the current version, without its "format" and "version" keys. A file written
--- by hand may leave them out, and is then taken for version 1.
---@param text string
---@param path string The name to show in errors.
---@return table? data
---@return string? problem As "path:line: cause".
---@return string[]? problems All of them, if the format's own check found several.
function Format:decode(text, path)
  local data, problem, warning = json.decode(text, path)
  if problem then
    return nil, problem
  elseif warning and not self.any_bytes then
    log.warning(warning)
  end
  local expected = "lluna." .. self.name
  if not json.is_map(data) or (data.format or expected) ~= expected then
    return nil, ("%s:1: this is not a Lluna %s file"):format(path, self.name)
  end

  if self.text_version and type(data.version) == "string" and not data[self.text_version] then
    data[self.text_version], data.version = data.version, nil
  end
  local version = data.version or 1
  if type(version) ~= "number" or version < 1 or version % 1 ~= 0 then
    problem = "the version must be a whole number from 1 up"
  elseif version > self:version() then
    problem = ("saved by a newer Lluna (%s version %d; this one reads up to %d)"):format(
      self.name,
      version,
      self:version()
    )
  end
  if problem then
    return nil, ("%s:%d: %s"):format(path, json.line_of(text, { "version" }), problem)
  end

  for step = version, self:version() - 1 do
    self.migrations[step](data, path)
  end
  data.format, data.version = nil, nil

  local problems = self.check and formats.locate(self.check(data), text, path)
  if problems and problems[1] then
    return nil, problems[1], problems
  end
  return data
end

--- Reads and decodes `root`/`path`, naming `path` in errors.
---@param root string
---@param path string
---@return table? data
---@return string text_or_problem The file's text, for finding lines in; or the problem.
function Format:read(root, path)
  local text, cause = files.read(root .. "/" .. path)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local data, problem = self:decode(text, path)
  return data, problem or text
end

---@param data table
---@return string
function Format:encode(data)
  local top = {}
  for key, value in pairs(data) do
    top[key] = value
  end
  top.format, top.version = "lluna." .. self.name, self:version()
  return json.encode(top, { "format", "version", formats.CONFLICTS_KEY, unpack(self.keys or {}) })
end

--- Saves `data` as `root`/`path` in one step.
---@param root string
---@param path string
---@param data table
---@return true? ok
---@return string? problem
function Format:write(root, path, data)
  local ok, cause = files.write(root .. "/" .. path, self:encode(data))
  if not ok then
    return nil, ("%s: cannot save: %s"):format(path, cause)
  end
  return true
end

return formats
