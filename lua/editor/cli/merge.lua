-- `lluna merge`: git's merge driver for a project's JSON files.

local Codec = require("editor.document.merge.codec")
local conflicts = require("editor.document.merge.conflicts")
local files = require("engine.core.files")
local formats = require("engine.core.formats")
local git_operation = require("editor.shell.git_operation")
local json = require("engine.core.json")
local log = require("engine.core.log")
local markers = require("editor.document.merge.markers")
local merge = require("editor.document.merge")
local project = require("engine.runtime.project")
local uv = require("luv")
local wording = require("editor.document.merge.wording")

-- For the components that exclude each other.
require("engine")

--- One of the three files.
---@class editor.MergeVersion
---@field text string
---@field from string
---@field data? table
---@field problem? string Why it has no data.
---@field changed? boolean Its data is no longer what its text says.

---@class editor.MergeResult
---@field text string
---@field found editor.StoredConflict[]
---@field scene? editor.MergeScene

--- The folder of the project that a file is in.
---@param path string
---@return string?
local function project_of(path)
  local folder = files.folder(path)
  if files.kind(folder .. "/" .. project.FILE) then
    return folder
  end
  return folder ~= files.folder(folder) and project_of(folder) or nil
end

---@return editor.GitSides
local function git_sides()
  local command = git_operation.running()
  local repository = os.getenv("GIT_DIR") or git_operation.repository(assert(uv.cwd()))
  return git_operation.sides(repository, command)
    or { ours = "your version", theirs = "their version" }
end

--- Drops the conflicts that hold the base's text, as the other side is a later version of that.
---@param data table
---@param base editor.MergeVersion
local function drop_outdated(data, base)
  local rest = {}
  for _, conflict in ipairs(conflicts.of(data)) do
    local is_outdated = conflict.yours.text == base.text or conflict.theirs.text == base.text
    rest[#rest + 1] = not is_outdated and conflict or nil
  end
  conflicts.store(data, rest)
end

--- The side that can be read, with the whole of the other in a conflict.
---@param codec editor.MergeCodec
---@param versions table<string, editor.MergeVersion>
---@return editor.MergeResult
local function keep_readable(codec, versions)
  local data = assert(versions.yours.data or versions.theirs.data)
  local conflict = { at = "", cause = "could not be merged" } ---@type table<string, any>
  for _, name in ipairs(conflicts.SIDES) do
    local version = versions[name]
    conflict[name] = {
      from = version.from,
      summary = version.problem and ("unreadable (%s)"):format(version.problem) or "readable",
      text = version.problem and version.text,
    }
  end
  conflicts.store(data, { conflict, unpack(conflicts.of(data)) })
  return { text = codec:encode(data), found = { conflict } }
end

---@param codec editor.MergeCodec
---@param versions table<string, editor.MergeVersion>
---@param path string
---@return editor.MergeResult
local function merge_readable(codec, versions, path)
  local yours, theirs = versions.yours, versions.theirs
  local from = { yours = yours.from, theirs = theirs.from }
  local options = { kind = codec.kind, from = from, root = project_of(path) }
  local merged, found, scene = merge(versions.base.data, yours.data, theirs.data, options)
  for _, version in ipairs({ versions.ours, yours, theirs }) do
    if not version.changed and json.equal(merged, version.data) then
      return { text = version.text, found = found, scene = scene }
    end
  end
  return { text = codec:encode(merged), found = found, scene = scene }
end

--- Nil if nothing can be made that would open.
---@param versions table<string, editor.MergeVersion>
---@param path string
---@return editor.MergeResult?
local function merge_versions(versions, path)
  local codec = Codec.of(path, { versions.base.text, versions.yours.text, versions.theirs.text })
  for _, name in ipairs({ "base", "yours", "theirs" }) do
    local version = versions[name]
    local data, problem = codec:decode(version.text, path)
    version.data = data
    version.problem = problem
      and problem:sub(#path + 1):gsub("^:(%d+):", "line %1:"):gsub("^: ", "")
    if data and versions.base.problem and data[conflicts.KEY] then
      drop_outdated(data, versions.base)
      version.changed = true
    end
  end

  if versions.yours.data and versions.theirs.data then
    return merge_readable(codec, versions, path)
  end
  local result = (versions.yours.data or versions.theirs.data) and keep_readable(codec, versions)
  -- JSON cannot hold every run of bytes.
  local stored = result and conflicts.of((codec:decode(result.text, path)))[1]
  return result and json.equal(stored, result.found[1]) and result or nil
end

---@param problem string
---@return integer status
local function refuse(problem)
  log.error(problem .. "; nothing was merged")
  return 1
end

---@param options { base: string, ours: string, theirs: string, path?: string }
---@return integer status
return function(options)
  local path, sides, read = options.path or options.ours, git_sides(), {}
  for _, name in ipairs({ "base", "ours", "theirs" }) do
    local text, cause = files.read(options[name])
    if not text then
      return refuse(("%s: %s"):format(options[name], cause))
    end
    read[name] = { text = text, from = sides[name] or "the base" }
  end

  local result = merge_versions({
    base = read.base,
    ours = read.ours,
    yours = sides.swapped and read.theirs or read.ours,
    theirs = sides.swapped and read.ours or read.theirs,
  }, path)
  if not result and (read.ours.text .. read.theirs.text):find("%z") then
    return refuse(path .. ": it is not text")
  end

  local text = result and result.text or markers.around(read.ours, read.theirs)
  if text ~= read.ours.text then
    local ok, cause = files.write(options.ours, text)
    if not ok then
      return refuse(("%s: cannot save: %s"):format(path, cause))
    end
  end

  if not result then
    local message = "%s:1: conflict: the file could not be merged (%s), so it holds both versions"
    log.error(message:format(path, read.ours.problem or read.theirs.problem))
    return 1
  end
  for _, line in ipairs(formats.locate(wording.flaws(result.found, result.scene), text, path)) do
    log.error(line)
  end
  return result.found[1] and 1 or 0
end
