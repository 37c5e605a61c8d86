-- The names in the folders that hold a project's assets, kept up to date a path at a time.

local files = require("engine.core.files")
local uv = require("luv")

---@class engine.Folder
---@field real string Its absolute path, with no links in it.
---@field names table<string, "file"|"directory"|"other"> None is hidden.
---@field revision integer Rises when anything directly in it has been looked at again.
---@field package stamp? string As of when `names` was last known to be complete.

---@class engine.FileTree
---@field root string
---@field folders table<string, engine.Folder> By path; the project's own is ".". A link back to a
--- folder above it has none.
---@field private links table<string, string|false> Where each really leads, if anywhere.
---@field private links_to table<string, table<string, true>> The same, the other way round.
local FileTree = {}
FileTree.__index = FileTree

--- Text that changes whenever a file or a folder does; nil if there is none.
---@param file string
---@return string?
function FileTree.stamp(file)
  local status = uv.fs_stat(file)
  return status
    and ("%d:%d:%d.%d"):format(status.ino, status.size, status.ctime.sec, status.ctime.nsec)
end

--- Whether a path is in one of the folders that hold assets, and is not hidden.
---@param path string
---@return boolean
function FileTree.holds(path)
  return (path:find("^assets/") or path:find("^plugins/[^/]+/runtime/")) ~= nil
    and not path:find("/%.")
end

--- Whether a path is in one of those folders, is one, or is on the way to one.
---@param path string
---@return boolean
local function matters(path)
  return FileTree.holds(path .. "/")
    or path == "plugins"
    or path:find("^plugins/[^/.][^/]*$") ~= nil
end

---@param folder string
---@param name string
---@return string
local function join(folder, name)
  return folder == "." and name or folder .. "/" .. name
end

---@param path string
---@param folder string
---@return boolean
local function within(path, folder)
  return (path .. "/"):sub(1, #folder + 1) == folder .. "/"
end

--- The type of each name in a folder, as the system lists it.
---@param real string
---@return table<string, string>
local function list(real)
  local types, listing = {}, uv.fs_scandir(real)
  if listing then
    for name, listed in uv.fs_scandir_next, listing do
      types[name] = listed or "unknown"
    end
  end
  return types
end

--- A tree that has not looked at anything yet.
---@param root string With no links in it.
---@return engine.FileTree
function FileTree.new(root)
  local folders = { ["."] = { real = root, names = {}, revision = 0 } }
  return setmetatable({ root = root, folders = folders, links = {}, links_to = {} }, FileTree)
end

---@param path string
---@return "file"|"directory"|"other"|nil
function FileTree:kind(path)
  local folder = self.folders[files.folder(path)]
  return folder and folder.names[files.name(path)]
end

--- Whether entering `real` at `path` would go round in a circle.
---@private
---@param path string
---@param real string
---@return boolean
function FileTree:is_loop(path, real)
  local above = files.folder(path)
  return FileTree.holds(path) and (self.folders[above].real == real or self:is_loop(above, real))
end

--- Takes in what is at a path, and below it.
---@private
---@param folder string
---@param name string
---@param listed? string Its type, without following a link.
---@param touched table<string, true> Gains the files.
function FileTree:add(folder, name, listed, touched)
  local path, parent = join(folder, name), self.folders[folder]
  local real = parent.real .. "/" .. name ---@type string?
  if not matters(path) then
    return
  elseif listed == "unknown" then
    listed = (uv.fs_lstat(real) or {}).type
  end
  if listed == "link" then
    real = uv.fs_realpath(real)
    listed, self.links[path] = real and files.kind(real) or "link", real or false
    if real then
      self.links_to[real] = self.links_to[real] or {}
      self.links_to[real][path] = true
    end
  end

  if listed == "file" then
    parent.names[name], touched[path] = "file", true
  elseif real and listed == "directory" then
    parent.names[name] = "directory"
    if not self:is_loop(path, real) then
      self.folders[path] = { real = real, names = {}, revision = 0, stamp = FileTree.stamp(real) }
      for inner, inner_type in pairs(list(real)) do
        self:add(path, inner, inner_type, touched)
      end
    end
  else
    parent.names[name] = listed and "other"
  end
end

--- Forgets what was at a path, and below it.
---@private
---@param folder string
---@param name string
---@param touched table<string, true> Gains the files.
function FileTree:remove(folder, name, touched)
  local path, names = join(folder, name), self.folders[folder].names
  if names[name] == "file" then
    touched[path] = true
  end
  for inner in pairs(self.folders[path] and self.folders[path].names or {}) do
    self:remove(path, inner, touched)
  end
  if self.links[path] then
    self.links_to[self.links[path]][path] = nil
  end
  names[name], self.folders[path], self.links[path] = nil, nil, nil
end

--- Adds to `queue` every path by which links reach something, or reach into it.
---@private
---@param real string
---@param is_folder boolean
---@param queue string[]
function FileTree:add_aliases(real, is_folder, queue)
  queue[#queue + 1] = within(real, self.root) and real:sub(#self.root + 2) or nil
  local above = real
  while above ~= "/" do
    for link in pairs(self.links_to[above] or {}) do
      queue[#queue + 1] = link .. real:sub(#above + 1)
    end
    above = files.folder(above)
  end
  for link, target in pairs(is_folder and self.links or {}) do
    queue[#queue + 1] = target and within(target, real) and link or nil
  end
end

--- The paths to look at for one that has changed.
---@private
---@param changed table<string, true>
---@return string[]
function FileTree:to_look_at(changed)
  local queue = {}
  for path in pairs(changed) do
    queue[#queue + 1] = path
  end
  -- Nothing tells of a link that has come to lead somewhere else, or anywhere.
  for link, target in pairs(self.links) do
    if (uv.fs_realpath(self.root .. "/" .. link) or false) ~= target then
      queue[#queue + 1] = link
    end
  end
  return queue
end

--- Looks again at some files and folders, and at every other path that links give them.
---@param changed table<string, true>
---@return table<string, true> touched The files that were among them, or are now.
function FileTree:update(changed)
  local touched, done, listings, queue = {}, {}, {}, self:to_look_at(changed)
  for _, path in ipairs(queue) do
    while matters(path) and not self.folders[files.folder(path)] do
      path = files.folder(path)
    end
    local folder, name = files.folder(path), files.name(path)
    local parent = self.folders[folder]
    local is_unlisted = listings[folder] and parent.names[name] and not listings[folder][name]
    if matters(path) and (is_unlisted or not done[path]) then
      local real, was_folder = parent.real .. "/" .. name, self.folders[path] ~= nil
      local listed = (uv.fs_lstat(real) or {}).type
      if listed and not parent.names[name] then
        -- A drive that ignores case also answers to names that nothing has, or has any more.
        listings[folder] = listings[folder] or self:list_again(folder, queue)
      end
      if listings[folder] and not listings[folder][name] then
        listed = nil
      end

      self:remove(folder, name, touched)
      self:add(folder, name, listed, touched)
      done[path], parent.revision = true, parent.revision + 1
      if next(self.links) then
        self:add_aliases(real, was_folder, queue)
      end
      if self.links[path] and touched[path] then
        self:add_aliases(self.links[path] --[[@as string]], false, queue)
      end
    end
  end
  return touched
end

--- The names that a folder has now.
---@private
---@param folder string
---@param queue string[] Gains the paths that it no longer has.
---@return table<string, string>
function FileTree:list_again(folder, queue)
  local types = list(self.folders[folder].real)
  for name in pairs(self.folders[folder].names) do
    queue[#queue + 1] = not types[name] and join(folder, name) or nil
  end
  return types
end

--- What has come or gone unannounced. Only the folders that have changed are listed.
---@return table<string, true> paths For `update`.
function FileTree:unannounced()
  local paths = {}
  for path, folder in pairs(self.folders) do
    local stamp = FileTree.stamp(folder.real)
    if stamp ~= folder.stamp then
      local types = list(folder.real)
      for name in pairs(types) do
        paths[join(path, name)] = not folder.names[name] or nil
      end
      for name in pairs(folder.names) do
        paths[join(path, name)] = not types[name] or nil
      end
      folder.stamp = stamp
    end
  end
  return paths
end

--- The files whose names pass a test.
---@param test fun(name: string): any
---@return table<string, true> paths
function FileTree:find(test)
  local paths = {}
  for path, folder in pairs(self.folders) do
    for name, kind in pairs(folder.names) do
      if kind == "file" and test(name) then
        paths[join(path, name)] = true
      end
    end
  end
  return paths
end

return FileTree
