-- The projects whose code the editor may run without asking: those made here, or agreed to. Each is
-- known by what a download cannot bring: the identities of its folder and of what is in that.

local files = require("engine.core.files")
local git_index = require("editor.shell.git_index")
local json = require("engine.core.json")
local log = require("engine.core.log")
local meta = require("engine.assets.meta")
local private = require("editor.document.private_folders")
local project = require("engine.runtime.project")
local project_folder = require("engine.core.project_folder")
local scan = require("engine.assets.scan")
local uv = require("luv")

--- What was in a trusted folder when it was last looked at.
---@class editor.TrustRecord
---@field path string For whoever reads the file.
---@field settings? string The identity of project.json.
---@field settings_stamp? string It changes when another program writes that file.
---@field start_scene string Its path.
---@field start_meta? string The identity of its .meta, and when that was written.
---@field assets? string That of assets/.
---@field repository? string That of the .git in it or above it.
---@field game_id? string

local trust = {}

--- Files written within so many seconds of each other are taken to have come together.
local TOGETHER_SECONDS = 60

--- It is outside every project, so that none can vouch for itself.
---@return string
local function path()
  return private.state_home() .. "/trusted.json"
end

--- Those agreed to in this process while the file could not be written.
---@type table<string, editor.TrustRecord>
local agreed = {}

--- By the identity of the folder. An entry that gives only a path vouches for nothing.
---@return table<string, editor.TrustRecord>
local function read()
  local stored, trusted = json.decode(files.read(path()) or "", ""), {}
  for identity, record in pairs(json.is_map(stored) and stored or {}) do
    trusted[identity] = json.is_map(record) and record or nil
  end
  return trusted
end

--- Where the file system keeps no time of birth, the time of the last change is as hard to forge.
---@param file string
---@return string?
local function mark_of(file)
  local identity, unique = project_folder.identity_of(file)
  return unique and identity or scan.stamp(file)
end

---@param folder string
---@return string?
local function repository_of(folder)
  return mark_of(folder .. "/.git") or folder ~= "/" and repository_of(files.folder(folder)) or nil
end

--- It stays the same when the file is moved.
---@param file string
---@return string?
local function version_of(file)
  local status = uv.fs_stat(file)
  return status and ("%s %d.%d"):format(mark_of(file), status.mtime.sec, status.mtime.nsec)
end

---@param folder string
---@param before? editor.TrustRecord
---@return editor.TrustRecord
local function examine(folder, before)
  local real = uv.fs_realpath(folder) or folder
  local settings = project.format:read(real, project.FILE) or {}
  -- Unlike `start_scene`, this is not edited by hand.
  local start_scene = json.is_map(settings.ids) and next(settings.ids)
    or before and before.start_scene
    or project.DEFAULT_SCENE
  return {
    path = real,
    settings_stamp = scan.stamp(real .. "/" .. project.FILE),
    start_scene = start_scene,
    start_meta = version_of(("%s/%s%s"):format(real, start_scene, meta.SUFFIX)),
    settings = mark_of(real .. "/" .. project.FILE),
    assets = mark_of(real .. "/assets"),
    repository = real:find("^/") and repository_of(real) or nil,
    game_id = type(settings.game_id) == "string" and settings.game_id or nil,
  }
end

--- Whether project.json, and each script that came with it, is as git wrote it or was given it.
---@param folder string
---@return boolean
local function came_through_git(folder)
  local is_tracked, settings = git_index(folder), uv.fs_stat(folder .. "/" .. project.FILE)
  if not (settings and is_tracked(settings)) then
    return false
  end
  for _, top in ipairs({ folder .. "/assets/", folder .. "/plugins/" }) do
    for _, file in ipairs(files.walk(top)) do
      local status = files.extension(file) == "lua" and uv.fs_stat(top .. file)
      local together = status
        and math.abs(status.ctime.sec - settings.ctime.sec) <= TOGETHER_SECONDS
      if status and together and not is_tracked(status) then
        return false
      end
    end
  end
  return true
end

--- A folder can be emptied and filled with another project, or have one unpacked over it, which
--- brings a project.json and a start scene's .meta at once. Of ordinary work, only git does that.
---@param before editor.TrustRecord
---@param now editor.TrustRecord
---@return boolean
local function is_same_project(before, now)
  ---@param key string
  ---@return boolean
  local function kept(key)
    return now[key] ~= nil and now[key] == before[key]
  end
  local refilled = not (kept("settings") or kept("assets"))
  local overwritten = now.start_meta and not (kept("settings_stamp") or kept("start_meta"))
  if now.game_id and before.game_id and not kept("game_id") then
    return false
  end
  return not (refilled or overwritten) or kept("repository") and came_through_git(now.path)
end

---@param identity string
---@param record editor.TrustRecord
---@return true? ok
---@return string? cause
local function store(identity, record)
  local trusted = read()
  trusted[identity] = record
  local ok, cause = files.write(path(), json.encode(trusted))
  agreed[identity] = not ok and record or nil
  return ok, cause
end

--- Also notes what has changed in a trusted project, as its files are replaced one by one.
---@param folder string
---@return boolean
function trust.has(folder)
  local identity = project_folder.identity_of(folder)
  local before = identity and (agreed[identity] or read()[identity])
  local now = before and examine(folder, before)
  if not (identity and before and now and is_same_project(before, now)) then
    return false
  end
  now.game_id = now.game_id or before.game_id
  if not json.equal(before, now) then
    store(identity, now)
  end
  return true
end

--- What Lluna writes over a project.json that it knows is no sign of another project.
---@param replaced? string
project.after_write = function(replaced)
  local identity = assert(project_folder.identity())
  local record = agreed[identity] or read()[identity]
  if record and record.settings_stamp == replaced then
    local now = examine(project.root, record)
    record.settings, record.settings_stamp = now.settings, now.settings_stamp
    record.start_scene, record.start_meta = now.start_scene, now.start_meta
    store(identity, record)
  end
end

--- Raises if there is no such folder.
---@param folder string
function trust.add(folder)
  local identity = project_folder.identity_of(folder)
    or error(folder .. ": there is no such folder", 0)
  local ok, cause = store(identity, examine(folder))
  if not ok then
    log.warning(("%s: %s; the editor will ask whether you trust the project"):format(path(), cause))
  end
end

--- Asks about the open project.
---@param open fun()
---@return editor.ui.DialogOptions
function trust.dialog(open)
  return {
    title = "Do you trust this project?",
    text = ("You have not yet trusted the project in %s. "):format(project.root)
      .. "Its scripts and plugins are programs, which can read and change any of your files. "
      .. "None of them has run yet.",
    buttons = {
      {
        text = "Trust and Open",
        on_click = function()
          trust.add(project.root)
          open()
        end,
      },
      { text = "Browse in Safe Mode", primary = true },
    },
  }
end

return trust
