-- What the open documents and scripts hold that their files do not, for a game about to start.

local breakpoints = require("editor.shell.texts.breakpoints")
local files = require("engine.core.files")
local project = require("engine.runtime.project")
local texts = require("editor.shell.texts")
local workspace = require("editor.shell.workspace")

---@return engine.UnsavedFiles
return function()
  local unsaved, scripts = {}, {}
  for _, text in ipairs(texts.list()) do
    if text:modified() then
      unsaved[text.path], scripts[#scripts + 1] = text.buffer:text(), text.path
    end
  end
  breakpoints.run_unsaved(scripts)

  for _, document in ipairs(workspace.documents) do
    local saved = files.read(project.root .. "/" .. document.path)
    if document:modified() or saved ~= document._text then
      unsaved[document.path] = document._store.data
    end
  end
  return unsaved
end
