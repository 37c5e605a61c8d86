-- Everything that is open: the scenes and prefabs in tabs, texts, and the autosaved files.

local Autosaved = require("editor.document.autosaved")
local Document = require("editor.document")
local History = require("editor.document.history")
local ProjectFile = require("editor.document.project_file")
local project = require("engine.runtime.project")

local open = {}

---@type editor.Document[]
open.documents = {}

---@type editor.Text[]
open.texts = {}

local WEAK_VALUES = { __mode = "v" }

--- Each lasts while an inspector, an undo step or an unsaved edit needs it.
---@type table<string, editor.AutosavedDocument>
local autosaved = setmetatable({}, WEAK_VALUES)

--- The open scene or prefab with this path, which is in its plain form.
---@param path string
---@return editor.Document?
function open.find(path)
  for _, document in ipairs(open.documents) do
    if document.path == path then
      return document
    end
  end
end

local function rebuild()
  for _, document in ipairs(open.documents) do
    document:_rebuild()
  end
end

--- The document of a JSON file that has no tab. It is empty until it has taken the file in.
---@param path string
---@return editor.AutosavedDocument
function open.autosaved(path)
  local _, id = Document.locate(path)
  local key = id and id .. path:match("%.?[^.]*$") or path
  local document = autosaved[key]
  if not document then
    document = Document.new(path == project.FILE and ProjectFile or Autosaved, path, {})
    document._id, document.on_layers, autosaved[key] = id, rebuild, document
  end
  return document
end

---@return editor.ProjectFile
function open.project_file()
  return open.autosaved(project.FILE) --[[@as editor.ProjectFile]]
end

--- Every document that may differ from its file: those in tabs, and those that cannot be written.
---@return editor.FileDocument[]
function open.all()
  local all = { unpack(open.documents) } ---@type editor.FileDocument[]
  for document in pairs(Autosaved.unsaved) do
    all[#all + 1] = document
  end
  return all
end

--- Tries again to write the autosaved documents that could not be written.
---@return boolean saved Whether any now has been.
function open.retry_saves()
  local saved = false
  for document in pairs(Autosaved.unsaved) do
    document:_flush()
    saved = saved or not document:modified()
  end
  return saved
end

--- Takes back what is half done, and leaves what still cannot be written to be recovered.
function open.close_autosaved()
  History.checkpoint(0)()
  for document in pairs(Autosaved.unsaved) do
    document:_flush()
    document._journal:abandon()
  end
  Autosaved.unsaved, autosaved = {}, setmetatable({}, WEAK_VALUES)
end

return open
