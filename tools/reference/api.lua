-- Gathers all that is public: the two modules, the classes that they hand out, the built-in
-- components, the keys of files, and the command line.

local kinds = require("engine.assets.kinds")
local program = require("spec.support.program")
local project = require("engine.runtime.project")
local read = require("tools.reference.declarations")
local stubs = require("editor.stubs")
local types = require("engine.scene.component_types")

local api = { NAMES_FILE = "spec/manual/public_names.txt" }

---@class reference.Section: reference.Class
---@field schema? engine.Schema Its saved fields, which are not among its members.

---@class reference.Api
---@field modules reference.Section[] `engine`, `editor` and the tables in them.
---@field classes reference.Section[]
---@field components reference.Section[]
---@field files reference.Section[]
---@field commands { name: string, help: string }[]

---@param list { name: string }[]
local function sort(list)
  table.sort(list, function(a, b)
    return a.name < b.name
  end)
end

--- Shows `engine.time` with the members of engine.Time, and `engine.vec3` as a table with those
--- of engine.Vec3Type, as those classes have no other use.
---@param modules reference.Class[]
---@param classes table<string, reference.Class>
local function fold(modules, classes)
  for _, module in ipairs(modules) do
    local own = module.parent and classes[module.parent].members or {}
    for _, member in ipairs(module.members) do
      local class = member.type and member.type:find("Type$") and classes[member.type]
      if class then
        classes[class.name], class.name = nil, module.name .. "." .. member.name
        table.insert(modules, class)
      else
        table.insert(own, member)
      end
    end
    classes[module.parent or ""] = nil
    module.members, module.parent = own, nil
  end
end

---@param class reference.Section
---@param of engine.ComponentType
local function complete_component(class, of)
  local members = {}
  for _, member in ipairs(class.members) do
    local property = of.properties and of.properties[member.name]
    if property and not property.set then
      member.text = "Read-only. " .. member.text
    end
    members[#members + 1] = not of.schema.by_name[member.name] and member or nil
  end
  class.members, class.schema, class.parent = members, of.schema, nil
end

---@return reference.Section[]
local function file_keys()
  -- Many modules add settings, so their own order is that in which those were loaded.
  local settings = { unpack(project.schema().fields) }
  sort(settings)

  local schemas = {
    ["project.json"] = { fields = settings },
    material = require("engine.assets.kinds.material").schema,
  }
  for _, name in ipairs({ "font", "model", "texture" }) do
    schemas[name .. " import settings"] = kinds.get(name).settings
  end

  local sections = {}
  for name, schema in pairs(schemas) do
    table.insert(sections, { name = name, text = "", members = {}, schema = schema })
  end
  return sections
end

---@return { name: string, help: string }[]
local function commands()
  local found = {}
  for name in program.lluna("--help").out:match("\nCommands:(.*)"):gmatch("\n   ([%l-]+)") do
    found[#found + 1] = { name = "lluna " .. name, help = program.lluna(name, "--help").out }
  end
  return found
end

---@return reference.Api
function api.gather()
  local texts, by_name = stubs.generate(true), {}
  for _, class in ipairs(read(texts["classes.lua"])) do
    by_name[class.name] = class
  end
  local modules = read(texts["engine.lua"] .. texts["editor.lua"])
  fold(modules, by_name)

  local classes, components = {}, {}
  for _, class in pairs(by_name) do
    table.insert(classes, class)
  end
  for _, class in ipairs(read(texts["components.lua"])) do
    local of = types.find(class.name)
    if of then
      ---@cast class reference.Section
      complete_component(class, of)
      table.insert(components, class)
    end
  end

  local gathered = { modules = modules, classes = classes, components = components }
  gathered.files = file_keys()
  for _, list in pairs(gathered) do
    sort(list)
  end
  gathered.commands = commands()
  return gathered
end

---@param names table<string, true>
---@param path string
---@param field engine.Field
local function name_field(names, path, field)
  names[path], field = true, field.item or field
  for _, choice in ipairs(field.choices or {}) do
    names[("%s=%s"):format(path, choice)] = true
  end
  for _, part in ipairs(field.schema and field.schema.fields or {}) do
    name_field(names, path .. "." .. part.name, part)
  end
end

--- Every public name, with each choice of an enum and each option of a command.
---@param gathered reference.Api
---@return table<string, true>
function api.names(gathered)
  local names = {}
  for _, group in ipairs({ "modules", "classes", "components", "files" }) do
    for _, section in ipairs(gathered[group]) do
      names[section.name] = true
      for _, member in ipairs(section.members) do
        local mark = member.is_operator and ".__" or member.name == "" and "()" or "."
        names[section.name .. mark .. member.name] = true
      end
      for _, field in ipairs(section.schema and section.schema.fields or {}) do
        name_field(names, section.name .. "." .. field.name, field)
      end
    end
  end

  for _, command in ipairs(gathered.commands) do
    names[command.name] = true
    for option in command.help:gmatch("\n +(%-%-[%l-]+)") do
      names[command.name .. " " .. option] = true
    end
  end
  return names
end

return api
