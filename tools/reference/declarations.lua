-- Reads the stubs that a project gets into classes and their members, so that completion and the
-- reference cannot disagree.

---@class reference.Value A parameter or a result.
---@field name? string
---@field type string
---@field text string

---@class reference.Member
---@field name string
---@field text string
---@field type? string Of a field.
---@field optional? boolean
---@field parameters? reference.Value[] Of a function.
---@field results? reference.Value[]
---@field is_method? boolean
---@field is_operator? boolean

---@class reference.Class
---@field name string
---@field text string
---@field members reference.Member[]
---@field parent? string
---@field type? string Of an alias.

local NESTING = { ["("] = 1, ["{"] = 1, ["<"] = 1, [")"] = -1, ["}"] = -1, [">"] = -1 }

--- Parts the type that a text starts with from the words after it.
---@param text string
---@return string type
---@return string words
local function split_type(text)
  local depth = 0
  for at, character in text:gmatch("()(.)") do
    ---@cast at -string, +integer
    depth = depth + (NESTING[character] or 0)
    if character == " " and depth == 0 and not text:find("^[:,]", at - 1) then
      return text:sub(1, at - 1), text:match("^[%s#]*(.-)%s*$", at)
    end
  end
  return text, ""
end

---@param text string
---@return string
local function tighten(text)
  return (text:gsub(", ", ","))
end

--- A member that is declared by its type. With a function's type, it is a function.
---@param name string
---@param declared string
---@param text string
---@return reference.Member
local function typed_member(name, declared, text)
  local list, result = declared:match("^fun(%b()):? ?(.*)$")
  if not list then
    return { name = name, type = declared, text = text }
  end

  local member = { name = name, text = text, parameters = {}, results = {} }
  -- Only the commas between parameters are left followed by a space.
  list = list:sub(2, -2):gsub("%b<>", tighten):gsub("%b{}", tighten):gsub("%b()", tighten) .. ", "
  for parameter, of in list:gmatch("([%w_.?]+):? ?(.-), ") do
    member.is_method = member.is_method or parameter == "self"
    if parameter ~= "self" then
      table.insert(member.parameters, { name = parameter, type = of, text = "" })
    end
  end
  member.results[1] = result ~= "" and { type = result, text = "" } or nil
  return member
end

---@class reference.Reader
---@field classes reference.Class[]
---@field by_name table<string, reference.Class>
---@field class reference.Class The latest.
---@field next table What the comment so far says of whatever comes next.
---@field last table Takes the next line of words.

---@type table<string, fun(reader: reference.Reader, rest: string)>
local TAGS = {}

---@param reader reference.Reader
---@param class reference.Class
local function begin(reader, class)
  reader.class, reader.by_name[class.name] = class, class
  table.insert(reader.classes, class)
end

---@param reader reference.Reader
---@param member reference.Member
local function add(reader, member)
  reader.last = member
  table.insert(reader.class.members, member)
end

function TAGS.class(reader, rest)
  local name, parent = rest:match("^([%w_.]+):? ?(.*)$")
  local text = reader.next.text
  begin(reader, { name = name, parent = parent:match(".+"), text = text, members = {} })
end

function TAGS.alias(reader, rest)
  local name, declared = rest:match("^(%S+) (.*)$")
  begin(reader, { name = name, type = declared, text = reader.next.text, members = {} })
end

function TAGS.field(reader, rest)
  local name, optional, after = rest:match("^([%w_]+)(%??) (.*)$")
  if name then
    add(reader, typed_member(name, split_type(after)))
    reader.last.optional = optional == "?"
  end
end

function TAGS.operator(reader, rest)
  local name, operand, result = rest:match("^(%a+)%(?(.-)%)?: (.*)$")
  add(reader, {
    name = name,
    text = "",
    is_operator = true,
    parameters = { { type = operand, text = "" } },
    results = { { type = result, text = "" } },
  })
end

-- The other overloads only repeat a method for each component.
function TAGS.overload(reader, rest)
  if not rest:find("type_name") then
    add(reader, typed_member("", rest, ""))
  end
end

function TAGS.param(reader, rest)
  local name, after = rest:match("^(%S+) (.*)$")
  local declared, text = split_type(after)
  reader.last = { name = name, type = declared, text = text }
  table.insert(reader.next.parameters, reader.last)
end

TAGS["return"] = function(reader, rest)
  local declared, words = split_type(rest)
  local name, text = words:match("^([%l_.][%w_.]*) ?(.*)$")
  reader.last = { name = name, type = declared, text = text or words }
  table.insert(reader.next.results, reader.last)
end

function TAGS.type(reader, rest)
  reader.next.type = rest
end

--- Takes a line of code, which the comment before it describes.
---@param reader reference.Reader
---@param line string
local function take_code(reader, line)
  local about = reader.next
  local holder, mark, name = line:match("^function ([%w_.]+)([.:])([%w_]+)%(")
  if holder then
    about.name, about.is_method = name, mark == ":"
  else
    holder, name = line:match("^([%w_.]+)%.([%w_]+) = nil$")
    about = holder and typed_member(name, about.type, about.text)
  end
  if holder then
    table.insert((reader.by_name[holder] or reader.class).members, about)
  end

  reader.next = { text = "", parameters = {}, results = {} }
  reader.last = reader.next
end

---@param text string
---@return reference.Class[]
return function(text)
  local reader = { classes = {}, by_name = {} }
  take_code(reader, "")
  for line in text:gmatch("([^\n]*)\n") do
    local tag, rest = line:match("^%-%-%-@(%a+) ?(.*)$")
    if TAGS[tag] then
      TAGS[tag](reader, rest)
    elseif line:find("^%-%-%-|") then
      reader.class.type = reader.class.type .. "|" .. line:match("|%s*(.*)")
    elseif line:find("^%-%-%- ") then
      reader.last.text = (reader.last.text .. line:sub(4)):match("^ ?(.*)")
    elseif line:sub(1, 3) ~= "---" then
      take_code(reader, line)
    end
  end
  return reader.classes
end
