-- JSON: decoded with errors that name a line, and written the same way every time.

local buffer = require("string.buffer")
local cjson = require("cjson").new()
local decode_strictly = require("lluna.host").decode_json
local plain_text = require("engine.core.plain_text")

local MAX_DEPTH = 1000

cjson.decode_invalid_numbers(false)
cjson.decode_max_depth(MAX_DEPTH)

local json = {}

--- What JSON's null decodes to. It is truthy.
json.null = cjson.null

local BYTE_ORDER_MARK = plain_text.BYTE_ORDER_MARK

local TOKEN_NAMES = {
  T_OBJ_BEGIN = "'{'",
  T_OBJ_END = "'}'",
  T_ARR_BEGIN = "'['",
  T_ARR_END = "']'",
  T_STRING = "a string",
  T_NUMBER = "a number",
  T_BOOLEAN = "true or false",
  T_NULL = "null",
  T_COLON = "':'",
  T_COMMA = "','",
  T_END = "the end of the file",
}

--- Decodes `text`. A failure gives nil and "path:line: cause".
---@param text string
---@param path string The name to show in errors.
---@return any value
---@return string? problem
---@return string? warning For a value with strings that are not UTF-8, whose bytes it keeps.
function json.decode(text, path)
  if text:sub(1, #BYTE_ORDER_MARK) == BYTE_ORDER_MARK then
    text = text:sub(#BYTE_ORDER_MARK + 1)
  end
  local decoded = decode_strictly(text)
  if decoded ~= nil then
    return decoded
  end

  -- simdjson is several times quicker, but only cjson says where the mistake is.
  local ok, value = pcall(cjson.decode, text)
  local misencoded = plain_text.encoding_problem(text, path)
  if ok then
    return value, nil, misencoded
  elseif misencoded then
    return nil, misencoded
  end

  local offset = tonumber(value:match(" at character (%d+)")) or 1
  local cause = value:gsub(" at character %d+", ""):gsub("T_[%u_]+", TOKEN_NAMES)
  local word = text:match("^[!-~]+", offset)
  cause =
    cause:gsub("invalid token$", { ["invalid token"] = word and "'" .. word:sub(1, 16) .. "'" })
  cause = "not valid JSON: " .. cause:gsub("^%u", string.lower)
  if
    text:find("^<<<<<<<", offset)
    or text:find("^=======", offset)
    or text:find("^>>>>>>>", offset)
  then
    cause = "holds an unresolved merge conflict"
  elseif value:find("too many nested") then
    cause = ("arrays and objects nest too deep: the limit is %d"):format(MAX_DEPTH)
  elseif not text:find("%S") then
    cause = "the file is empty"
  end
  return nil, ("%s:%d: %s"):format(path, plain_text.line_at(text, offset), cause)
end

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---@param character string
---@return string
local function escape(character)
  return ESCAPES[character] or ("\\u%04x"):format(character:byte())
end

---@param text string
---@return string
local function quote(text)
  return '"' .. text:gsub('[%z\1-\31"\\]', escape) .. '"'
end

--- The shortest text that reads back as exactly this number.
---@param number number
---@return string
local function number_text(number)
  if number - number ~= 0 then
    error("JSON cannot hold the number " .. number, 0)
  end
  local text = ("%.15g"):format(number)
  if tonumber(text) ~= number then
    text = ("%.16g"):format(number)
  end
  if tonumber(text) ~= number then
    text = ("%.17g"):format(number)
  end
  return number == 0 and "0" or text
end

---@param list any[]
---@return boolean
local function all_numbers(list)
  for _, item in ipairs(list) do
    if type(item) ~= "number" then
      return false
    end
  end
  return true
end

---@class engine.JsonWriter
---@field out string.buffer
---@field step string What each level adds to the indent.
---@field first string[]
---@field is_first table<string, true>
---@field labels table<string, string> Each key so far, as it is written.

local write_value

---@param writer engine.JsonWriter
---@param list any[]
---@param indent string
local function write_array(writer, list, indent)
  local inner = indent .. writer.step
  local flat = all_numbers(list)
  for index, item in ipairs(list) do
    writer.out:put(index == 1 and "[" or ",", flat and (index == 1 and "" or " ") or inner)
    write_value(writer, item, inner)
  end
  writer.out:put(flat and "" or indent, "]")
end

---@param writer engine.JsonWriter
---@param map table<string, any>
---@return string[]
local function ordered_keys(writer, map)
  local keys, rest = {}, {}
  for _, key in ipairs(writer.first) do
    keys[#keys + 1] = map[key] ~= nil and key or nil
  end
  for key in pairs(map) do
    if type(key) ~= "string" then
      error("JSON cannot hold a table with the key " .. tostring(key), 0)
    end
    rest[#rest + 1] = not writer.is_first[key] and key or nil
  end

  if rest[2] then
    table.sort(rest)
  end
  for _, key in ipairs(rest) do
    keys[#keys + 1] = key
  end
  return keys
end

---@param writer engine.JsonWriter
---@param map table<string, any>
---@param indent string
local function write_map(writer, map, indent)
  local keys, inner, labels = ordered_keys(writer, map), indent .. writer.step, writer.labels
  writer.out:put("{")
  for index, key in ipairs(keys) do
    labels[key] = labels[key] or quote(key) .. ": "
    writer.out:put(index == 1 and "" or ",", inner, labels[key])
    write_value(writer, map[key], inner)
  end
  writer.out:put(keys[1] and indent or "", "}")
end

---@param writer engine.JsonWriter
---@param value any
---@param indent string A line break and the spaces after it.
function write_value(writer, value, indent)
  local kind = type(value)
  if kind == "table" then
    local write = value[1] ~= nil and write_array or write_map
    write(writer, value, indent)
  elseif kind == "string" then
    writer.out:put(quote(value))
  elseif kind == "number" then
    writer.out:put(number_text(value))
  elseif kind == "boolean" then
    writer.out:put(tostring(value))
  elseif value == json.null then
    writer.out:put("null")
  else
    error("JSON cannot hold a " .. kind, 0)
  end
end

--- Indented text that ends in a line break. Keys are sorted, those of `first` ahead of the rest in
--- the order given. An empty table is written as `{}`, which every format takes for `[]` too.
---@param value any
---@param first? string[]
---@return string
function json.encode(value, first)
  local writer =
    { out = buffer.new(), step = "  ", first = first or {}, is_first = {}, labels = {} }
  for _, key in ipairs(writer.first) do
    writer.is_first[key] = true
  end

  write_value(writer, value, "\n")
  return writer.out:put("\n"):tostring()
end

--- As `encode`, on one line and with no line break.
---@param value any
---@return string
function json.encode_line(value)
  local writer = { out = buffer.new(), step = "", first = {}, is_first = {}, labels = {} }
  write_value(writer, value, "")
  return writer.out:tostring()
end

--- Whether `value` decoded from a JSON object (or from `[]`).
---@param value any
---@return boolean
function json.is_map(value)
  return type(value) == "table" and value[1] == nil
end

--- Whether `value` decoded from a JSON array (or from `{}`).
---@param value any
---@return boolean
function json.is_array(value)
  return type(value) == "table" and (value[1] ~= nil or next(value) == nil)
end

--- A deep copy of plain data.
---@generic T
---@param value T
---@return T
function json.copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = json.copy(item)
  end
  return copy
end

--- Whether two pieces of plain data are the same throughout.
---@param a any
---@param b any
---@return boolean
function json.equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, item in pairs(a) do
    if not json.equal(item, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

--- The line of the last of `keys`, each looked for after the one before it.
---@param text string
---@param keys string[]
---@return integer
function json.line_of(text, keys)
  local offset = 1
  for _, key in ipairs(keys) do
    offset = text:find(quote(key):gsub("%p", "%%%0") .. "%s*:", offset) or offset
  end
  return plain_text.line_at(text, offset)
end

return json
