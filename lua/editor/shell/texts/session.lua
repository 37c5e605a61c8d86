-- Remembers which texts are open, and the breakpoints. This is only a convenience, so whatever
-- cannot be read or written is passed over.

local breakpoints = require("editor.shell.texts.breakpoints")
local files = require("engine.core.files")
local json = require("engine.core.json")
local project = require("engine.runtime.project")

local session = {}

local FILE = "/.lluna/scripts.json"

--- What the file was last given.
local written

--- Sets the breakpoints as they were.
---@return any[] paths Those that were open.
function session.restore()
  local stored = json.decode(files.read(project.root .. FILE) or "", FILE)
  stored = json.is_map(stored) and stored or { open = {}, breakpoints = {} }
  for path, lines in pairs(json.is_map(stored.breakpoints) and stored.breakpoints or {}) do
    local set = {}
    for _, line in ipairs(json.is_array(lines) and lines or {}) do
      set[line] = type(line) == "number" and line >= 1 and line % 1 == 0 or nil
    end
    breakpoints.by_path[path] = next(set) and files.kind(project.root .. "/" .. path) and set or nil
  end
  written = stored
  return json.is_array(stored.open) and stored.open or {}
end

---@param open editor.Text[]
function session.remember(open)
  local now = { open = {}, breakpoints = {} }
  for index, text in ipairs(open) do
    now.open[index] = text.path
  end
  for path, set in pairs(breakpoints.in_files()) do
    now.breakpoints[path] = breakpoints.in_order(set)
  end
  if not json.equal(now, written) then
    written = now
    files.write(project.root .. FILE, json.encode(now), { disposable = true })
  end
end

return session
