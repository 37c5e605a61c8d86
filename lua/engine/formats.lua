-- Versioned JSON files: each says what it is, older versions migrate and newer ones are refused.

local files = require("engine.files")
local json = require("engine.json")

local formats = {}

---@class engine.Format
---@field name string What the "format" key holds, after "lluna.".
---@field keys? string[] Keys to write first, at any depth, in this order.
---@field migrations? fun(data: table)[] The first turns version 1 into version 2, and so on.
local Format = {}
Format.__index = Format

---@param description { name: string, keys?: string[], migrations?: fun(data: table)[] }
---@return engine.Format
function formats.define(description)
  return setmetatable(description, Format) --[[@as engine.Format]]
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
function Format:decode(text, path)
  local data, problem = json.decode(text, path)
  if problem then
    return nil, problem
  end
  local expected = "lluna." .. self.name
  if not json.is_map(data) or (data.format or expected) ~= expected then
    return nil, ("%s:1: this is not a Lluna %s file"):format(path, self.name)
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
    self.migrations[step](data)
  end
  data.format, data.version = nil, nil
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
  return json.encode(top, { "format", "version", unpack(self.keys or {}) })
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
