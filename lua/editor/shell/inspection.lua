-- What the inspector shows in place of the selected objects, such as an asset.

local registries = require("editor.core.registries")

local inspection = {}

---@class editor.Undoable
---@field undo fun(self): boolean
---@field redo fun(self): boolean
---@field step_names fun(self): string?, string? Those that undo and redo would take.
---@field steps? fun(self): string[], integer The names of them all, and how many are done.

---@class editor.Subject
---@field kind string
---@field history? editor.Undoable
---@field [string] any

---@class editor.InspectorDescription
---@field kind string
---@field create fun(subject: editor.Subject): editor.ui.Widget
---@field matches? fun(subject: editor.Subject): boolean By default, every subject of the kind.

---@type editor.Subject?
local subject

--- The selection and its revision when the subject was set.
local selection, revision

---@param new? editor.Subject
---@param shown? editor.Document
function inspection.set(new, shown)
  subject, selection = new, shown and shown.selection
  revision = selection and selection.revision
end

---@param shown? editor.Document
---@return editor.Subject?
function inspection.current(shown)
  local now = shown and shown.selection
  if now ~= selection or (now and now.revision) ~= revision then
    subject = nil
  end
  return subject
end

---@param wanted editor.Subject
---@return editor.InspectorDescription?
function inspection.inspector_for(wanted)
  local inspectors = registries.inspectors.items
  for index = #inspectors, 1, -1 do
    local each = inspectors[index]
    if each.kind == wanted.kind and (not each.matches or each.matches(wanted)) then
      return each
    end
  end
end

return inspection
