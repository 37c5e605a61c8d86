-- The open project's files, and which of them a piece of text names or could lead to.

local database = require("engine.assets.database")
local files = require("engine.core.files")

---@class editor.FileSet
---@field paths string[] Sorted.
---@field package by_tail table<string, string[]> By each way of leaving out leading folders.
---@field package extensions table<string, true>
local FileSet = {}
FileSet.__index = FileSet

local project_files = {}

local LONGEST_PATH = 256

---@param paths string[]
---@return editor.FileSet
local function new(paths)
  local self = { paths = paths, by_tail = {}, extensions = {} }
  for _, path in ipairs(paths) do
    self.extensions[files.extension(path)] = true
    for start in ("/" .. path):gmatch("()/") do
      local tail = path:sub(start --[[@as integer]])
      self.by_tail[tail] = self.by_tail[tail] or {}
      table.insert(self.by_tail[tail], path)
    end
  end
  return setmetatable(self, FileSet)
end

--- The files whose paths end in these names.
---@param tail string
---@return string[]
function FileSet:ending_in(tail)
  return self.by_tail[tail] or {}
end

--- The files whose paths, or the last names of them, stand anywhere in a text.
---@param text string
---@return string[]
function FileSet:named_in(text)
  local named = {}
  for extension, after in text:gmatch("%.(%w+)()") do
    if self.extensions[extension:lower()] then
      local line = text:sub(math.max(after - LONGEST_PATH, 1), after - 1)
      line = line:gsub("[/\\]+", "/"):gsub("/%./", "/"):gsub("[^/]+/%.%./", "")
      for start in (" " .. line):gmatch("()[^%w_]") do
        local paths = self.by_tail[
          line:sub(start --[[@as integer]])
        ]
        if paths then
          table.move(paths, 1, #paths, #named + 1, named)
          break
        end
      end
    end
  end
  return named
end

--- The files whose whole paths fit a shape, in which "\0" stands for any text.
---@param shape string
---@return string[]
function FileSet:fitting(shape)
  local pattern, found = "^" .. shape:gsub("%p", "%%%0"):gsub("%z+", ".*") .. "$", {}
  for _, path in ipairs(self.paths) do
    found[#found + 1] = path:find(pattern) and path or nil
  end
  return found
end

---@return editor.FileSet
function project_files.assets()
  local paths = {}
  for index, entry in ipairs(database.entries) do
    paths[index] = entry.path
  end
  return new(paths)
end

--- Every file that is no asset, and no .meta.
---@return editor.FileSet
function project_files.others()
  local paths = {}
  for _, path in ipairs(files.walk(database.root)) do
    local other = not database.by_path[path] and files.extension(path) ~= "meta"
    paths[#paths + 1] = other and path or nil
  end
  table.sort(paths)
  return new(paths)
end

--- Whether a path is in one of the folders that a game is made from.
---@param path string
---@return boolean
function project_files.in_game(path)
  return (path:find("^assets/") or path:find("^plugins/[^/]+/runtime/")) ~= nil
end

--- Whether links lead from a path to a file outside the project.
---@param path string
---@return boolean
function project_files.is_outside(path)
  local prefix = database.root .. "/"
  return (files.real_path(prefix .. path) or prefix):sub(1, #prefix) ~= prefix
end

--- Text as the shape of a path: whatever may be filled in later becomes "\0".
---@param text string
---@return string
function project_files.shape_of(text)
  local shape = text
    :gsub("%%[-+ #%d.]*%a", "\0")
    :gsub("%$?%b{}", "\0")
    :gsub("%b<>", "\0")
    :gsub("%$[%w_]+", "\0")
    :gsub("[*?#]", "\0")
    :gsub("[/\\]+", "/")
    :gsub("^%./", "")
  return (shape:gsub("%z+", "\0"))
end

return project_files
