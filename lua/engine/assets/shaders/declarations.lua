-- Reads the line of GLSL that declares a uniform, with its comment, as a field for the inspector.

local field = require("engine.assets.field")

local declarations = {}

---@class engine.Uniform
---@field name string
---@field type string As GLSL names it.
---@field field engine.Field
---@field hints table<string, string> The words after an @ in its comment, with their brackets.
---@field place string "path:line: ".
---@field slot integer Among the shader's textures, or among its other uniforms; from 1.

local SIZES = { float = 1, int = 1, vec2 = 2, vec3 = 3, vec4 = 4 }
local HINTS = { color = true, range = true, data = true, blur = true, glow = true, under = true }

---@param text string Such as "1, 2.5f".
---@return number[]
local function numbers_in(text)
  local numbers = {}
  for word in text:gmatch("[^,]+") do
    numbers[#numbers + 1] = tonumber((word:gsub("[fF]%s*$", "")))
      or error(("'%s' is not a plain number"):format(word:match("^%s*(.-)%s*$")), 0)
  end
  return numbers
end

---@param glsl_type string
---@param default string? As written.
---@param hints table<string, string>
---@param options engine.FieldOptions
---@return engine.Field
local function field_for(glsl_type, default, hints, options)
  local size = SIZES[glsl_type]
  if glsl_type == "sampler2D" then
    return field.asset("texture", options)
  elseif glsl_type == "bool" then
    return field.boolean(default == "true", options)
  elseif not size then
    error("a uniform is a float, int, bool, vec2, vec3, vec4 or sampler2D, not " .. glsl_type, 0)
  end

  local numbers = numbers_in(
    default and (default:match("^vec%d%s*%((.*)%)$") or default) or hints.color and "1" or "0"
  )
  for index = 2, #numbers == 1 and size or 0 do
    numbers[index] = numbers[1]
  end
  if size > 1 then
    return field[hints.color and size > 2 and "color" or glsl_type](numbers, options)
  end
  options.min, options.max = unpack(numbers_in(hints.range or ""))
  return field[glsl_type == "int" and "integer" or "number"](default and numbers[1], options)
end

--- Raises if the line is anything but one uniform.
---@param code string
---@param comment string
---@param place string "path:line: ", to start errors with.
---@return engine.Uniform
function declarations.read(code, comment, place)
  local glsl_type, name, rest = code:match("^%s*uniform%s+(%w+)%s+([%a_][%w_]*)%s*([^;]*);%s*$")
  local default = rest and rest:match("^=%s*(.-)%s*$")
  if not (default or rest == "") then
    error(place .. "give each uniform a line of its own, as in `uniform float speed = 1.0;`", 0)
  end

  local hints = {}
  local function take_hint(word, values)
    hints[word] = HINTS[word] and (values or "")
      or error(("%sthere is no hint @%s"):format(place, word), 0)
    return ""
  end
  local tooltip =
    comment:gsub("@(%a+)%((.-)%)", take_hint):gsub("%f[%w@]@(%a+)", take_hint):match("%S.*%S")

  local ok, declared = pcall(field_for, glsl_type, default, hints, { tooltip = tooltip })
  if not ok then
    error(place .. tostring(declared), 0)
  end
  return { name = name, type = glsl_type, field = declared, hints = hints, place = place, slot = 0 }
end

return declarations
