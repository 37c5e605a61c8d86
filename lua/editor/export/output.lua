-- The folder that a game is exported to. It may hold other things, and none of them is touched.

local bundle = require("engine.native.bundle")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local host = require("lluna.host")
local process = require("editor.process")
local project = require("engine.runtime.project")
local scan = require("engine.assets.scan")
local uv = require("luv")

---@class editor.Output
---@field folder string An absolute path.
---@field name string The executable's.
---@field executable string
---@field staging string A hidden folder for what is being written.
---@field paths table<string, true> The game's files, relative to the folder.
local Output = {}
Output.__index = Output

local KIT = host.share .. "/player"

--- Whatever the kit's are: Lluna's own files may be read-only.
local FILE_MODE = tonumber("644", 8)

--- Tells a lib/ that an export wrote from any other.
local OWN_LICENCE = "lib/licences/lluna.txt"

--- Any text as the name of one visible file.
---@param text string
---@return string
local function file_name(text)
  return (text:gsub("[%c/]", "-"):gsub("^%.", "-"))
end

--- As `files.real_path`, for a folder that need not exist yet.
---@param path string
---@return string
local function resolved(path)
  local real = files.real_path(path)
  if real then
    return real
  end
  local parent = resolved(files.folder((path:gsub("(.)/+$", "%1"))))
  local whole = database.normalize(parent .. "/" .. files.name(path))
  return files.real_path(whole) or whole
end

--- Where the open project would go. Raises if something that is no export is in the way.
---@param folder string
---@return editor.Output
function Output.new(folder)
  local real, name = resolved(folder), file_name(project.settings.name)
  local self = { folder = real, name = name, executable = real .. "/" .. name, paths = {} }
  self.staging = ("%s/.%s.export"):format(real, name)

  local inside = (real .. "/"):sub(1, #project.root + 1) == project.root .. "/"
    and real:sub(#project.root + 2):match("[^/]*")
  local cause
  if inside == "assets" or inside == "plugins" then
    cause = ("it is inside the project's %s/"):format(inside)
  elseif name == "lib" then
    cause = "a game cannot be called lib; set another name in project.json"
  elseif files.kind(self.executable) and not bundle.is_in(self.executable) then
    cause = ("%s is there already, and is not an exported game"):format(name)
  elseif files.list(real .. "/lib")[1] and not files.kind(real .. "/" .. OWN_LICENCE) then
    cause = "it has a lib/ that is not an exported game's"
  end
  if cause then
    error(("%s: cannot export to this folder: %s"):format(folder, cause), 0)
  end
  return setmetatable(self, Output)
end

---@param ok any
---@param cause? string
function Output:expect(ok, cause)
  if not ok then
    error(("%s: cannot write the game: %s"):format(self.folder, cause), 0)
  end
end

--- Copies lib/ into the staging folder.
---@return string executable Where to write that.
function Output:stage()
  self:clean()
  for _, path in ipairs(files.walk(KIT .. "/lib")) do
    local staged = self.staging .. "/lib/" .. path
    self:expect(files.make_folders(files.folder(staged)))
    self:expect(uv.fs_copyfile(KIT .. "/lib/" .. path, staged))
    self:expect(uv.fs_chmod(staged, FILE_MODE))
    self.paths["lib/" .. path] = true
  end
  self.paths[self.name] = true
  return self.staging .. "/" .. self.name
end

--- Moves what is staged into place. An earlier export that is running goes on unharmed.
function Output:commit()
  for path in pairs(self.paths) do
    self:expect(files.make_folders(files.folder(self.folder .. "/" .. path)))
    self:expect(uv.fs_rename(self.staging .. "/" .. path, self.folder .. "/" .. path))
  end
  self:clean()
end

function Output:clean()
  files.remove(self.staging)
end

--- Calls `action`, and counts the files that it writes in the folder among the game's.
---@param action fun()
function Output:adopt(action)
  local stamps = {}
  for _, path in ipairs(files.walk(self.folder)) do
    stamps[path] = scan.stamp(self.folder .. "/" .. path)
  end
  action()

  local paths = {}
  for _, path in ipairs(files.walk(self.folder)) do
    paths[path] = self.paths[path] or stamps[path] ~= scan.stamp(self.folder .. "/" .. path) or nil
  end
  self.paths = paths
end

--- Runs tar in the staging folder.
---@param arguments string[]
---@return boolean ok
---@return string cause
function Output:tar(arguments)
  local ran, cause = process.run("tar", arguments, { folder = self.staging })
  if not ran then
    return false, "tar cannot start: " .. cause
  end
  io.stderr:write(ran.err)
  return ran.status == 0, "tar failed"
end

--- Writes an archive of the game's files, in one folder named for it and its version.
---@param heed fun() Raises if the export has been cancelled, which also ends tar.
---@return string path
function Output:archive(heed)
  local version = project.settings.game_version
  local top = file_name(self.name .. (version ~= "" and "-" .. version or ""))
  local name, paths = ("%s-linux-%s.tar.gz"):format(top, uv.os_uname().machine), {}
  for path in pairs(self.paths) do
    paths[#paths + 1] = top .. "/" .. path
  end
  table.sort(paths)

  self:expect(files.write(self.staging .. "/.list", table.concat(paths, "\0")))
  self:expect(uv.fs_symlink(self.folder, self.staging .. "/" .. top))
  local ok, cause =
    self:tar({ "-czf.archive", "--owner=root:0", "--group=root:0", "--null", "-T.list" })
  heed()
  self:expect(ok, cause)
  self:expect(uv.fs_rename(self.staging .. "/.archive", self.folder .. "/" .. name))
  return self.folder .. "/" .. name
end

return Output
