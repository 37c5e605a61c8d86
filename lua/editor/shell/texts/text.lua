-- A text file that is open for editing, and how it stands with the disk.

local Buffer = require("editor.ui.code.buffer")
local breakpoints = require("editor.shell.texts.breakpoints")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local plain_text = require("engine.core.plain_text")
local project = require("engine.runtime.project")

---@class editor.Text
---@field path string
---@field buffer editor.ui.CodeBuffer
---@field conflict? "changed"|"deleted" What has happened to the file under unsaved text.
---@field _base string The file's bytes that the buffer started from.
---@field _id? string Its asset's.
---@field private saved string Those bytes as the buffer would hold them.
local Text = {}
Text.__index = Text

---@param path string
---@param bytes string
---@return editor.Text
function Text._new(path, bytes)
  local self = setmetatable({ path = path, buffer = Buffer.new(plain_text.normalize(bytes)) }, Text)
  function self.buffer.on_replace(...)
    breakpoints.follow_edit(self.path, ...)
  end
  self:rebase(bytes)
  return self
end

---@package
---@param bytes string
function Text:rebase(bytes)
  self._base, self.saved, self.conflict = bytes, plain_text.normalize(bytes), nil
  breakpoints.saved(self.path)
  self._id = database.by_path[self.path] and database.by_path[self.path].id
end

---@private
---@return string? bytes
function Text:read()
  return (files.read(project.root .. "/" .. self.path))
end

---@return boolean
function Text:modified()
  return self.buffer:text() ~= self.saved
end

--- Takes what the file holds now, as a step that can be undone.
function Text:revert()
  local bytes = self:read() or error(self.path .. ": the file cannot be read", 0)
  self.buffer:set_text(plain_text.normalize(bytes))
  self:rebase(bytes)
end

--- Follows a move, and takes a change to the file unless that would lose unsaved text.
function Text:_follow()
  local moved = not self:read() and database.by_id[self._id or false]
  if moved and moved.path ~= self.path then
    breakpoints.follow_move(self.path, moved.path)
    self.path = moved.path
  end
  local bytes = self:read()
  if not bytes then
    self.conflict = "deleted"
  elseif bytes == self._base then
    self.conflict = nil
  elseif not self:modified() or plain_text.normalize(bytes) == self.buffer:text() then
    self:revert()
  else
    self.conflict = "changed"
  end
end

--- Writes the file, with the line endings and byte order mark that it had. Raises if it cannot, or
--- if another program has changed the file and `overwrite` is not given.
---@param overwrite? boolean
function Text:save(overwrite)
  self:_follow()
  if self.conflict == "changed" and not overwrite then
    local advice = "the Script panel asks which version to keep"
    error(("%s: not saved, as another program has changed it; %s"):format(self.path, advice), 0)
  elseif not (self:modified() or self.conflict) then
    return
  end

  local bytes = (self._base:match("^" .. plain_text.BYTE_ORDER_MARK) or "")
    .. self.buffer:text():gsub("\n", self._base:match("\r?\n") or self._base:match("\r") or "\n")
  local ok, cause = files.write(project.root .. "/" .. self.path, bytes)
  if not ok then
    error(("%s: cannot be saved: %s"):format(self.path, cause), 0)
  end
  self:rebase(bytes)
end

return Text
