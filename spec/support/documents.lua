-- A temporary project open in the editor, with no window.

local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local project = require("engine.runtime.project")
local workspace = require("editor.shell.workspace")

require("editor.built_in")

local support = {}

--- A behaviour with a field of each shape.
support.PATROL = [[
local engine = require("engine")
local field = engine.field
return engine.behaviour("Patrol", {
  speed = field.number(1, { renamed_from = "rate" }),
  loop = field.boolean(true),
  target = field.object(),
  stops = field.array(field.object()),
  waits = field.array(field.number(), { 1, 2 }),
  notes = field.map(field.string()),
  sight = field.record({ range = field.number(5), ignore = field.array(field.string()) }),
})
]]

--- Opens a project of these files, a table standing for its JSON, and returns assets/main.scene.
function support.open(contents)
  local texts = {
    ["project.json"] = '{"layers": ["water"]}',
    ["assets/main.scene"] = "{}",
    ["assets/patrol.lua"] = support.PATROL,
  }
  for path, value in pairs(contents or {}) do
    texts[path] = type(value) == "table" and json.encode(value) or value
  end
  assert(workspace.open_project(folders.folder(texts)))
  return editor.open("assets/main.scene")
end

function support.close()
  workspace.close_project()
  folders.clean()
end

--- Closes a document as a crash would, leaving its journal, and returns the journal's file.
function support.crash(doc)
  local file = project.root .. "/.lluna/" .. doc._journal.file.name
  local text = files.read(file)
  editor.close(doc)
  assert(files.write(file, text, { disposable = true }))
  return file
end

function support.read(path)
  return files.read(project.root .. "/" .. path)
end

--- Changes a file as another program would, and has the editor notice.
function support.write(path, value)
  local text = type(value) == "table" and json.encode(value) or value
  assert(files.write(project.root .. "/" .. path, text, { disposable = true }))
  workspace.refresh()
end

--- Saves a document, and returns the objects in its file.
function support.saved(doc)
  doc:save()
  return json.decode(support.read(doc.path), doc.path).objects
end

--- Saves a document, closes it and opens it again.
function support.reopen(doc)
  doc:save()
  editor.close(doc)
  return editor.open(doc.path)
end

--- The hierarchy of a scene or an object, as "A(B C) D".
function support.outline(holder)
  local parts = {}
  for index, child in ipairs(holder:children()) do
    local inner = support.outline(child)
    parts[index] = child.name .. (inner ~= "" and "(" .. inner .. ")" or "")
  end
  return table.concat(parts, " ")
end

--- Makes objects from an outline, as one step, and returns them by name.
function support.make(doc, outline)
  return doc:edit("Make", function(scene)
    local made, parents = {}, {}
    for name, after in outline:gmatch("(%w+)(%W*)") do
      made[name] = scene:create(name, parents[#parents])
      for bracket in after:gmatch("[()]") do
        parents[bracket == "(" and #parents + 1 or #parents] = bracket == "(" and made[name] or nil
      end
    end
    return made
  end)
end

--- Sets one member of an object, transform or component, as one step.
function support.set(doc, target, key, value)
  doc:edit("Set " .. key, function()
    target[key] = value
  end)
end

--- Adds a component, as one step.
function support.add(doc, object, type_name, values)
  return doc:edit("Add " .. type_name, function()
    return object:add(type_name, values)
  end)
end

--- Deletes an object, as one step.
function support.delete(doc, object)
  doc:edit("Delete", function()
    object:destroy()
  end)
end

return support
