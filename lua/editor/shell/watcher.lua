-- Notices changes to the files below some folders.

local files = require("engine.files")
local uv = require("luv")

---@class editor.Watcher
---@field private folders string[]
---@field private handles table<string, any> By folder: the kernel watches none recursively.
---@field private touched boolean
local Watcher = {}
Watcher.__index = Watcher

---@param folders string[]
---@return editor.Watcher
function Watcher.new(folders)
  local self = setmetatable({ folders = folders, handles = {}, touched = false }, Watcher)
  self:watch_all()
  return self
end

---@private
---@param folder string
function Watcher:watch(folder)
  local real = uv.fs_realpath(folder)
  if not real or self.handles[real] or files.kind(real) ~= "directory" then
    return
  end

  local handle = uv.new_fs_event()
  self.handles[real] = handle
  handle:start(real, {}, function(_, name)
    self.touched = self.touched or not name or name:sub(1, 1) ~= "."
  end)
  handle:unref()
  for _, name in ipairs(files.list(real)) do
    if name:sub(1, 1) ~= "." then
      self:watch(real .. "/" .. name)
    end
  end
end

---@private
function Watcher:watch_all()
  self:close()
  for _, folder in ipairs(self.folders) do
    self:watch(folder)
  end
end

--- Whether anything has changed since the last time that this said so. It waits for one quiet
--- call first, as a program may be half way through saving.
---@return boolean
function Watcher:changed()
  local was_touched = self.touched
  self.touched = false

  -- The loop turns only while something holds it, and the watches must not hold it for imports.
  local _, any = next(self.handles)
  if any then
    any:ref()
    uv.run("nowait")
    any:unref()
  end

  local settled = was_touched and not self.touched
  if settled then
    self:watch_all()
  end
  return settled
end

function Watcher:close()
  for _, handle in pairs(self.handles) do
    handle:close()
  end
  self.handles = {}
  -- luv crashes if the state ends with a handle still closing.
  uv.run("nowait")
end

return Watcher
