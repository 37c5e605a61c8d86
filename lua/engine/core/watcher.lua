-- Notices changes to a project's files.

local files = require("engine.core.files")
local log = require("engine.core.log")
local project_folder = require("engine.core.project_folder")
local uv = require("luv")

---@class engine.Watcher
---@field private root string
---@field private handles any[] One for each folder: the kernel watches none recursively.
---@field private touched table<string, integer> By path, the look that last found it changed.
---@field private looks integer
---@field private looked number When the last one was.
---@field private since? number When the first of `touched` was found.
---@field private refused? boolean The system's limit has been reported.
local Watcher = {}
Watcher.__index = Watcher

--- Seconds between looks, and so how long a file must be left alone before it counts as saved.
Watcher.INTERVAL = 0.05

-- A file that never stops changing holds back news of the others for this long.
local LONGEST_WAIT = 0.25

local TOP_NAMES = { assets = true, plugins = true, ["project.json"] = true }

---@param handles any[]
local function close_all(handles)
  for _, handle in ipairs(handles) do
    handle:close()
  end
  -- luv crashes if the state ends with a handle still closing.
  uv.run("nowait")
end

---@param root string
---@return engine.Watcher
function Watcher.new(root)
  local self = { root = root, handles = {}, touched = {}, looks = 0, looked = -math.huge }
  setmetatable(self, Watcher):watch_all()
  return self
end

---@private
---@param folder string
---@param path_of fun(name: string): string? The project's path for a name there, if it matters.
function Watcher:listen(folder, path_of)
  local handle = uv.new_fs_event()
  self.handles[#self.handles + 1] = handle
  local _, _, code = handle:start(folder, {}, function(_, name)
    local path = path_of(name or "")
    if path then
      self.touched[path] = self.looks
    end
  end)
  handle:unref()

  if (code == "ENOSPC" or code == "EMFILE") and not self.refused then
    self.refused = true
    local message = "%s: changes here will go unnoticed: the system's limit on watches is reached "
    log.warning((message .. "(see `sysctl fs.inotify`)"):format(folder))
  end
end

---@private
---@param path string
---@param entered table<string, true>
function Watcher:watch(path, entered)
  local real = uv.fs_realpath(self.root .. "/" .. path)
  if not real or entered[real] then
    return
  end
  entered[real] = true

  local scan = uv.fs_scandir(real)
  if not scan then
    -- A link to a file, which is saved where it leads.
    self:listen(files.folder(real), function(name)
      return name == files.name(real) and path or nil
    end)
    return
  end

  self:listen(real, function(name)
    return name:sub(1, 1) ~= "." and path .. "/" .. name or nil
  end)
  for name, kind in uv.fs_scandir_next, scan do
    if kind ~= "file" and name:sub(1, 1) ~= "." then
      self:watch(path .. "/" .. name, entered)
    end
  end
end

---@package
function Watcher:watch_all()
  -- The old watches go last, so that nothing happens unseen in between.
  local old = self.handles
  self.handles, self.root = {}, project_folder.follow(self.root)
  self:listen(self.root, function(name)
    return TOP_NAMES[name] and name or nil
  end)
  local entered = {}
  self:watch("assets", entered)
  self:watch("plugins", entered)
  close_all(old)
end

--- Whether something has changed, and may still be changing.
---@return boolean
function Watcher:busy()
  return self.since ~= nil
end

--- The paths of the files and folders that have changed since this last gave any, once they have
--- been left alone for a moment: a program may be half way through saving.
---@param now number In seconds.
---@return table<string, true>?
function Watcher:changes(now)
  if now - self.looked < Watcher.INTERVAL then
    return nil
  end
  self.looked, self.looks = now, self.looks + 1

  -- The loop turns only while something holds it, and the watches must not hold it for imports.
  self.handles[1]:ref()
  uv.run("nowait")
  self.handles[1]:unref()
  if not next(self.touched) then
    return nil
  end

  local quiet, all_quiet = {}, true
  for path, look in pairs(self.touched) do
    quiet[path], all_quiet = look < self.looks or nil, all_quiet and look < self.looks
  end
  self.since = self.since or now
  if not (all_quiet or (next(quiet) and now - self.since >= LONGEST_WAIT)) then
    return nil
  end

  for path in pairs(quiet) do
    self.touched[path] = nil
  end
  self.since = nil
  self:watch_all()
  return quiet
end

function Watcher:close()
  close_all(self.handles)
  self.handles = {}
end

return Watcher
