-- The text files that are open. Unsaved text is copied to .lluna/drafts/, so it outlasts a crash.

local Text = require("editor.shell.texts.text")
local breakpoints = require("editor.play.debug.breakpoints")
local files = require("engine.files")
local log = require("engine.log")
local presence = require("editor.shell.presence")
local project = require("engine.project")
local session = require("editor.shell.texts.session")

local texts = {}

--- A draft's text is in one folder, and the file that it started from in another.
local DRAFTS, BASES = "/.lluna/drafts/text/", "/.lluna/drafts/base/"
local DRAFT_INTERVAL = 0.25

---@type editor.Text[]
local open = {}

--- What each text's draft was written from.
---@type table<editor.Text, { path: string, version: integer, base: string, failed: boolean? }>
local drafts = {}

local next_draft = 0

---@param path string
local function remove_draft(path)
  files.remove(project.root .. DRAFTS .. path)
  files.remove(project.root .. BASES .. path)
end

---@param text editor.Text
local function update_draft(text)
  local draft, path, version = drafts[text], text.path, text.buffer.version
  if draft and (draft.path ~= path or not text:modified()) then
    remove_draft(draft.path)
    drafts[text] = nil
  end
  draft = drafts[text]
  if not text:modified() or (draft and draft.version == version and draft.base == text._base) then
    return
  end

  local options = { disposable = true }
  files.write(project.root .. BASES .. path, text._base, options)
  local ok, cause = files.write(project.root .. DRAFTS .. path, text.buffer:text(), options)
  if not ok and not (draft and draft.failed) then
    log.warning(("%s: unsaved text would not outlast a crash: %s"):format(path, cause))
  end
  drafts[text] = { path = path, version = version, base = text._base, failed = not ok }
end

---@return editor.Text[]
function texts.list()
  return { unpack(open) }
end

--- Opens a file of the project, or gives the text that is open for it.
---@param path string
---@return editor.Text
function texts.open(path)
  for _, text in ipairs(open) do
    if text.path == path then
      return text
    end
  end
  local bytes, cause = files.read(project.root .. "/" .. path)
  if not bytes or bytes:find("\0", 1, true) then
    error(("%s: %s"):format(path, cause or "this is not UTF-8 text"), 0)
  end
  open[#open + 1] = Text._new(path, bytes)
  return open[#open]
end

--- Closes a text, and drops what is unsaved in it.
---@param text editor.Text
function texts.close(text)
  if drafts[text] then
    remove_draft(drafts[text].path)
  end
  drafts[text] = nil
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
  for _, path in ipairs(presence.others()[1] and {} or files.walk(project.root .. DRAFTS)) do
    local text = Text._new(path, files.read(project.root .. BASES .. path) or "")
    text.buffer:set_text(files.read(project.root .. DRAFTS .. path) or text.buffer:text())
    text:_follow()
    drafts[text] = { path = path, version = -1, base = "" }
    open[#open + 1] = text
    if text:modified() then
      log.warning(path .. ": unsaved text was recovered, and is in the Script panel")
    end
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
  open, drafts, next_draft = {}, {}, 0
end

return texts
