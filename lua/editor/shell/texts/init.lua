-- The text files that are open. Unsaved text is copied to a draft, so it outlasts a crash.

local Text = require("editor.shell.texts.text")
local breakpoints = require("editor.shell.texts.breakpoints")
local database = require("engine.assets.database")
local drafts = require("editor.shell.texts.drafts")
local files = require("engine.core.files")
local log = require("engine.core.log")
local open = require("editor.document.open").texts
local plain_text = require("engine.core.plain_text")
local project = require("engine.runtime.project")
local session = require("editor.shell.texts.session")

local texts = {}

local DRAFT_INTERVAL = 0.25

--- What each text's draft was written from.
---@class editor.DraftState
---@field name string
---@field path string
---@field version integer
---@field base string
---@field failed boolean

---@type table<editor.Text, editor.DraftState>
local drafted = {}

local next_draft = 0

---@param text editor.Text
local function remove_draft(text)
  if drafted[text] then
    drafts.remove(drafted[text].name)
    drafted[text] = nil
  end
end

---@param text editor.Text
---@return boolean safe Whatever is unsaved is in a draft.
local function update_draft(text)
  local last, path, version = drafted[text], text.path, text.buffer.version
  if not text:modified() then
    remove_draft(text)
    return true
  elseif last and last.path == path and last.version == version and last.base == text._base then
    return not last.failed
  end

  local name = last and last.name or drafts.new_name()
  local draft = { path = path, id = text._id, base = text._base, text = text.buffer:text() }
  local ok, cause = drafts.write(name, draft)
  if not ok and not (last and last.failed) then
    log.warning(("%s: unsaved text would not outlast a crash: %s"):format(path, cause))
  end
  drafted[text] =
    { name = name, path = path, version = version, base = text._base, failed = not ok }
  return ok == true
end

---@param path string
---@return editor.Text?
local function find(path)
  for _, text in ipairs(open) do
    if text.path == path then
      return text
    end
  end
end

--- Opens a draft's text, and makes it this editor's. A file has one text, so an older draft of it
--- waits for the next start.
---@param draft editor.LeftDraft
local function recover(draft)
  local moved = not files.kind(project.root .. "/" .. draft.path) and database.by_id[draft.id]
  local path = moved and moved.path or draft.path
  local text = find(path)
  if text and text:modified() and text.buffer:text() ~= draft.text then
    log.warning(path .. ": another editor left older unsaved text, which the next start recovers")
    drafts.keep(draft)
    return
  elseif not (text and text:modified()) then
    if text then
      texts.close(text)
    end
    text = Text._new(path, draft.base)
    text.buffer:set_text(draft.text)
    text:_follow()
    open[#open + 1] = text
    if text:modified() then
      log.warning(path .. ": unsaved text was recovered, and is in the Script panel")
    end
  end

  for _, name in ipairs(update_draft(assert(text)) and draft.names or {}) do
    drafts.remove(name)
  end
end

---@return editor.Text[]
function texts.list()
  return { unpack(open) }
end

--- Opens a file of the project, or gives the text that is open for it.
---@param path string
---@return editor.Text
function texts.open(path)
  if find(path) then
    return assert(find(path))
  end
  local bytes, cause = files.read(project.root .. "/" .. path)
  if not bytes then
    error(("%s: %s"):format(path, cause), 0)
  end
  plain_text.admit(bytes, path)
  open[#open + 1] = Text._new(path, bytes)
  return open[#open]
end

--- Closes a text, and drops what is unsaved in it.
---@param text editor.Text
function texts.close(text)
  remove_draft(text)
  breakpoints.reverted(text.path)
  for index = #open, 1, -1 do
    if open[index] == text then
      table.remove(open, index)
    end
  end
end

--- Opens the texts that the last editor had open, with whatever it left unsaved.
function texts.restore()
  local paths = session.restore()
  for _, draft in ipairs(drafts.left()) do
    recover(draft)
  end
  for _, path in ipairs(paths) do
    pcall(texts.open, path)
  end
end

--- Call it when files have changed.
function texts.follow()
  for _, text in ipairs(texts.list()) do
    text:_follow()
    if text.conflict == "deleted" and not text:modified() then
      texts.close(text)
    end
  end
end

---@param now number
function texts.turn(now)
  if now >= next_draft then
    next_draft = now + DRAFT_INTERVAL
    for _, text in ipairs(open) do
      update_draft(text)
    end
    session.remember(open)
  end
end

--- Forgets every text. Whatever is unsaved comes back with `restore`.
function texts.leave()
  texts.turn(math.huge)
  breakpoints.clear()
  require("table.clear")(open)
  drafted, next_draft = {}, 0
end

return texts
