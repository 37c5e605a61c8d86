-- Remembers which documents are open, and opens them again with the project.

local errors = require("engine.runtime.scripts.errors")
local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")
local project = require("engine.runtime.project")
local safe_mode = require("editor.shell.safe_mode")
local workspace = require("editor.shell.workspace")

local open_documents = {}

local FILE = "/.lluna/documents.json"

--- What the file was last given.
local written

---@param path string
local function open(path)
  safe_mode.note("opening " .. path)
  local ok, failure = errors.call(workspace.open, path)
  if not ok then
    log.error(failure.message)
  end
end

--- Opens those whose files are still there, or failing that the start scene.
function open_documents.restore()
  local stored = json.decode(files.read(project.root .. FILE) or "", FILE)
  stored, written = json.is_map(stored) and stored or {}, nil

  local active
  for _, path in ipairs(json.is_array(stored.open) and stored.open or {}) do
    if type(path) == "string" and files.kind(project.root .. "/" .. path) then
      open(path)
      active = path == stored.active and workspace.active or active
    end
  end
  if active or not workspace.active then
    open(active and active.path or project.settings.start_scene)
  end
end

--- This is only a convenience, so a file that cannot be written is passed over.
function open_documents.remember()
  local now = { open = {}, active = workspace.active and workspace.active.path }
  for index, document in ipairs(workspace.documents) do
    now.open[index] = document.path
  end
  if not json.equal(now, written) then
    written = now
    files.write(project.root .. FILE, json.encode(now), { disposable = true })
  end
end

return open_documents
