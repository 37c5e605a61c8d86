-- Unsaved text on disk, in both private folders. A draft is named for its editor, so no other
-- overwrites it, or takes it while that one runs. docs/formats.md gives its records.

local files = require("engine.core.files")
local formats = require("engine.core.formats")
local ids = require("engine.core.ids")
local log = require("engine.core.log")
local presence = require("editor.shell.presence")
local private = require("editor.document.private_folders")
local records = require("editor.document.journal.records")
local uv = require("luv")

---@class editor.Draft
---@field path string Where its file was.
---@field id? string Of that file's asset.
---@field base string The file's bytes that the text started from.
---@field text string
---@field time? number When it was written, in seconds since 1970. By default, now.

---@class editor.LeftDraft: editor.Draft
---@field time number
---@field names string[] Its files, within the private folders.

local drafts = {}

local FOLDER = "drafts"
local FORMAT = formats.define({ name = "draft", keys = { "path" } })

--- The first release kept a draft's text and base as plain files, under the path of its own.
local PLAIN_TEXTS, PLAIN_BASES = FOLDER .. "/text/", FOLDER .. "/base/"

--- A name for another draft of this editor's.
---@return string
function drafts.new_name()
  return ("%s/%s.%s.draft"):format(FOLDER, presence.name, ids.new())
end

--- Fails only if neither folder takes it.
---@param name string
---@param draft editor.Draft
---@return true? ok
---@return string? cause
function drafts.write(name, draft)
  local seconds, microseconds = uv.gettimeofday()
  local time = draft.time or seconds + microseconds / 1e6
  local head = { path = draft.path, id = draft.id, time = time }
  local contents = records.encode("head", FORMAT:encode(head))
    .. records.encode("base", draft.base)
    .. records.encode("text", draft.text)

  local written, problem
  for _, folder in ipairs(private.folders()) do
    local ok, cause = files.write(folder .. "/" .. name, contents, { disposable = true })
    written, problem = written or ok, problem or cause
  end
  return written, not written and problem or nil
end

drafts.remove = private.remove

--- Puts a draft that is left for later in both folders, as it may be in only one.
---@param draft editor.LeftDraft
function drafts.keep(draft)
  for _, name in ipairs(drafts.write(drafts.new_name(), draft) and draft.names or {}) do
    drafts.remove(name)
  end
end

---@param path any
---@return boolean
local function is_within_project(path)
  return type(path) == "string" and path:find("^[^/]") ~= nil and not ("/" .. path):find("/%.%./")
end

---@param contents string
---@param name string
---@return editor.LeftDraft?
---@return string? problem
local function decode(contents, name)
  local parts, offset = {}, 0
  for _, expected in ipairs({ "head", "base", "text" }) do
    local kind, body, after = records.decode(contents, offset)
    parts[expected], offset = kind == expected and body or nil, after
  end

  local shown = ".lluna/" .. name
  local head, problem = FORMAT:decode(parts.head or "{}", shown)
  if not (head and parts.base and parts.text and is_within_project(head.path)) then
    return nil, problem or shown .. ": it is damaged, so its unsaved text cannot be recovered"
  end
  return {
    path = head.path,
    id = type(head.id) == "string" and head.id or nil,
    base = parts.base,
    text = parts.text,
    time = type(head.time) == "number" and head.time or 0,
    names = { name },
  }
end

--- The newer of a draft's copies. One that cannot be read is reported, and left.
---@param name string
---@return editor.LeftDraft?
local function read(name)
  local newest, problem
  for _, folder in ipairs(private.folders()) do
    local contents = files.read(folder .. "/" .. name)
    if contents then
      local draft, wrong = decode(contents, name)
      newest = draft and (not newest or draft.time > newest.time) and draft or newest
      problem = problem or wrong
    end
  end
  if problem and not newest then
    log.warning(problem)
  end
  return newest
end

---@param path string
---@return editor.LeftDraft?
local function read_plain(path)
  local folder = private.folders()[1] .. "/"
  local text = files.read(folder .. PLAIN_TEXTS .. path)
  local status = uv.fs_lstat(folder .. PLAIN_TEXTS .. path)
  return text
    and status
    and {
      path = path,
      base = files.read(folder .. PLAIN_BASES .. path) or "",
      text = text,
      time = status.mtime.sec,
      names = { PLAIN_TEXTS .. path, PLAIN_BASES .. path },
    }
end

--- The drafts that no other running editor has, newest first.
---@return editor.LeftDraft[]
function drafts.left()
  local left, names = {}, private.list(FOLDER)
  local others = presence.by_name()
  for _, name in ipairs(names) do
    local owner = files.name(name):match("^([^.]+)%.%x+%.draft$")
    left[#left + 1] = owner and not others[owner] and read(name) or nil
  end
  for _, path in ipairs(files.walk(private.folders()[1] .. "/" .. PLAIN_TEXTS)) do
    left[#left + 1] = read_plain(path)
  end
  table.sort(left, function(a, b)
    return a.time > b.time
  end)
  return left
end

return drafts
