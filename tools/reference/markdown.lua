-- Writes a module, a class or a component as a section of Markdown.

local Writer = require("editor.stubs.writer")

local markdown = {}

local OPERATORS = { add = "+", sub = "-", mul = "*", div = "/", unm = "-" }

---@alias reference.Links table<string, string> The link to each class, by its full name.

--- A class goes without its module's name, which keeps Vec3's anchor apart from engine.vec3's.
---@param name string
---@return string
function markdown.title(name)
  return name:find("%.%u") and name:match("^%l+%.(.*)") or name
end

--- A bar would end a table's cell, and Markdown's dialects disagree on how to escape one in code.
---@param declared string
---@param links reference.Links
---@return string
local function type_text(declared, links)
  local text = declared:gsub("%s*|%s*", " or "):gsub("^%(([%w_.]+)%)%[", "%1[")
  text = text:gsub("[%[%]*]", "\\%0"):gsub("<", "&lt;")
  return (text:gsub("%a[%w_.]*%w", links))
end

---@param value reference.Value
---@param links reference.Links
---@return string
local function value_text(value, links)
  local parts = {}
  parts[#parts + 1] = value.name
  parts[#parts + 1] = value.type ~= "" and type_text(value.type, links) or nil
  return table.concat(parts, ": ")
end

---@param member reference.Member
---@param links reference.Links
---@return string signature
---@return string description
local function describe_function(member, links)
  local notes, lists = { member.text }, {}
  for index, values in ipairs({ member.parameters, member.results }) do
    local texts = {}
    for _, value in ipairs(values) do
      texts[#texts + 1] = value_text(value, links)
      local label = value.name and ("`%s`"):format(value.name:match("[^?]*")) or "Gives"
      notes[#notes + 1] = value.text ~= "" and label .. ": " .. value.text or nil
    end
    lists[index] = table.concat(texts, ", ")
  end

  local call = ("`%s%s`(%s)"):format(member.is_method and ":" or "", member.name, lists[1])
  if member.is_operator then
    call = ("`%s` %s"):format(OPERATORS[member.name], lists[1])
  elseif member.name == "" then
    call = ("Called with (%s)"):format(lists[1])
  end
  local optional = member.optional and ", optional" or ""
  return call .. (lists[2] ~= "" and " → " .. lists[2] or "") .. optional,
    table.concat(notes, " ")
end

---@param field engine.Field
---@param value any
---@return string
local function default_text(field, value)
  if type(value) == "number" then
    return field.angle and ("%.7g°"):format(math.deg(value)) or ("%.7g"):format(value)
  elseif type(value) == "cdata" then
    local numbers = { value:unpack() }
    for index, number in ipairs(numbers) do
      numbers[index] = ("%.7g"):format(number)
    end
    return table.concat(numbers, ", ")
  elseif field.kind == "array" then
    local items = {}
    for index, item in ipairs(value) do
      items[index] = default_text(field.item, item)
    end
    return table.concat(items, "; ")
  elseif field.kind == "asset" and value then
    return ("`%s`"):format(value.path or value)
  end
  return (type(value) == "table" or value == nil or value == "") and "" or ("`%s`"):format(value)
end

---@param field engine.Field
---@return string
local function field_notes(field)
  local notes = { field.tooltip and field.tooltip .. "." }
  local low = field.min and default_text(field, field.min)
  local high = field.max and default_text(field, field.max)
  if low or high then
    local range = low and high and low .. " to " .. high
    notes[#notes + 1] = (range or low and "At least " .. low or "At most " .. high) .. "."
  end
  return table.concat(notes, " ")
end

---@param lines string[]
---@param ... string
local function add_row(lines, ...)
  local row = "| " .. table.concat({ ... }, " | ") .. " |"
  table.insert(lines, (row:gsub("  +", " ")))
end

---@param lines string[]
---@param schema engine.Schema
---@param links reference.Links
local function add_fields(lines, schema, links)
  table.insert(lines, "\n| Field | Default | |\n|---|---|---|")
  for _, field in ipairs(schema.fields) do
    local declared = Writer.type_of(field):gsub("|nil", ""):gsub("Asset|string", "Asset")
    local unit = field.asset_kind or field.unit or field.angle and "rad"
    local name = ("`%s`: %s"):format(field.name, type_text(declared, links))
    name = name .. (unit and (" (%s)"):format(unit) or "")
    add_row(lines, name, default_text(field, field.default), field_notes(field))
  end
end

---@param section reference.Section
---@param level integer Of its heading.
---@param links reference.Links
---@return string
function markdown.section(section, level, links)
  local lines = { ("#"):rep(level) .. " " .. markdown.title(section.name) }
  local words = { section.text }
  words[#words + 1] = section.parent and ("Has all that %s has."):format(links[section.parent])
  words[#words + 1] = section.type and ("Stands for %s."):format(type_text(section.type, links))
  local paragraph = table.concat(words, " "):match("%S.*")
  lines[#lines + 1] = paragraph and "\n" .. paragraph

  if section.schema and section.schema.fields[1] then
    add_fields(lines, section.schema, links)
  end
  lines[#lines + 1] = section.members[1] and "\n| Member | |\n|---|---|"
  for _, member in ipairs(section.members) do
    if member.parameters then
      add_row(lines, describe_function(member, links))
    else
      local name = ("`%s`%s"):format(member.name, member.optional and "?" or "")
      add_row(lines, name .. ": " .. type_text(member.type, links), member.text)
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

return markdown
