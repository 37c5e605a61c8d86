-- Notices changes to a project's files.

local files = require("engine.core.files")
local log = require("engine.core.log")
local project_folder = require("engine.core.project_folder")
local uv = require("luv")

---@class engine.Watcher
---@field private root string
---@field private top any The handle on the project's own folder.
---@field private handles table<string, any> By path: the kernel watches no folder recursively.
---@field private events integer How many there have been since the last look.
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

-- The kernel drops events when its queue is full, which takes 16,384 by default, and libuv does not
-- say so. After this many, everything counts as changed.
local FLOOD = 4096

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
  setmetatable(self, Watcher).events = 0
  self.top = self:listen(root, function(name)
    return TOP_NAMES[name] and name or nil
  end)
  self:watch_again({ assets = true, plugins = true })
  return self
end

---@package
---@param folder string
---@param path_of fun(name: string): string? The project's path for a name there, if it matters.
---@return any handle
function Watcher:listen(folder, path_of)
  local handle = uv.new_fs_event()
  local _, _, code = handle:start(folder, {}, function(_, name)
    local path = path_of(name or "")
    self.events = self.events + 1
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
  return handle
end

--- Whether a folder above `path` is really `real`, so that a link has led back to it.
---@private
---@param path string
---@param real string
---@return boolean
function Watcher:is_loop(path, real)
  local above = path:match("^(.*)/")
  return above ~= nil
    and (uv.fs_realpath(self.root .. "/" .. above) == real or self:is_loop(above, real))
end

---@private
---@param path string
---@param listed? string Its type, without following a link.
function Watcher:watch(path, listed)
  local real = listed ~= "file"
    and not self.handles[path]
    and uv.fs_realpath(self.root .. "/" .. path)
  if not real or listed ~= "directory" and self:is_loop(path, real) then
    return
  elseif files.kind(real) ~= "directory" then
    -- A link to a file, which is saved where it leads.
    self.handles[path] = self:listen(files.folder(real), function(name)
      return name == files.name(real) and path or nil
    end)
    return
  end

  self.handles[path] = self:listen(real, function(name)
    return name:sub(1, 1) ~= "." and path .. "/" .. name or nil
  end)
  local listing = uv.fs_scandir(real)
  if listing then
    for name, kind in uv.fs_scandir_next, listing do
      if kind ~= "file" and name:sub(1, 1) ~= "." then
        self:watch(path .. "/" .. name, kind)
      end
    end
  end
end

--- Watches whatever is now at some paths, and below them.
---@package
---@param paths table<string, true>
function Watcher:watch_again(paths)
  self.root = project_folder.follow(self.root)
  local old = {}
  for path, handle in pairs(self.handles) do
    local above = path ---@type string?
    while above and not paths[above] do
      above = above:match("^(.*)/")
    end
    if above then
      old[#old + 1], self.handles[path] = handle, nil
    end
  end
  for path in pairs(paths) do
    local status = uv.fs_lstat(self.root .. "/" .. path)
    if status then
      self:watch(path, status.type)
    end
  end
  -- The old watches go last, so that nothing happens unseen in between.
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
  self.top:ref()
  uv.run("nowait")
  self.top:unref()
  -- Past the limit on watches, a change that is seen is the only hint of those that are not.
  if self.events >= FLOOD or self.refused and self.events > 0 then
    for name in pairs(TOP_NAMES) do
      self.touched[name] = self.looks
    end
  end
  self.events = 0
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
  self:watch_again(quiet)
  return quiet
end

function Watcher:close()
  local handles = { self.top }
  for _, handle in pairs(self.handles) do
    handles[#handles + 1] = handle
  end
  close_all(handles)
  self.top, self.handles = nil, {}
end

return Watcher
