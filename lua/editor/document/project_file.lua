-- project.json as a document. The open project runs on what has been saved.

local Autosaved = require("editor.document.autosaved")
local assets = require("engine.assets")
local commands = require("editor.document.commands")
local json = require("engine.core.json")
local project = require("engine.runtime.project")

---@class editor.ProjectFile: editor.AutosavedDocument
---@field on_layers fun() Called when the project's layers have changed.
local ProjectFile = setmetatable({}, Autosaved)
ProjectFile.__index = ProjectFile

--- Has the project take up what the file holds.
---@return string? problem
function ProjectFile:_on_saved()
  local layers = project.settings.layers
  local _, problem = project.update({})
  if not json.equal(layers, project.settings.layers) then
    self.on_layers()
  end
  return problem
end

---@param text string
---@return true? ok
---@return string? cause
function ProjectFile:_write(text)
  return project.write(text)
end

--- Refuses settings with which the project would not open. A drag that ends at a default which
--- the file leaves out comes to nothing.
---@param changes editor.Command[]
---@return editor.Command[]
function ProjectFile:_seal(changes)
  local sealed = Autosaved._seal(self, changes)
  local problem = sealed[1] and project.check(self._data, self._text or "")
  if problem then
    error(problem, 0)
  end
  local added = not sealed[2] and sealed[1] and sealed[1].old == nil and sealed[1]
  local field = added and project.schema().by_name[added.path[1]]
  if added and field and json.equal(added.value, field:encode(field:initial())) then
    self._data[field.name], sealed = nil, {}
  end
  return sealed
end

--- A setting's value, saved or not.
---@param field engine.Field
---@return any
function ProjectFile:get(field)
  local stored = self._data[field.name]
  if stored ~= nil and (self:_is_busy() or self:modified()) then
    local value, problem = field:decode(stored)
    if not problem then
      return value
    end
  end
  return project.settings[field.name]
end

---@param field engine.Field
---@param value any
function ProjectFile:set(field, value)
  self:_do(commands.put(self._data, { field.name }, field:encode(value), 0))
  if field.name == "start_scene" then
    local entry = assets.entry(value)
    self:_do(commands.put(self._data, { "ids" }, entry and { [entry.path] = entry.id }, 0))
  end
end

return ProjectFile
