-- Numbers for Lua values that are the same in every process, as addresses and native handles are
-- not. Recordings hold them, so changing how they are worked out needs a new format version.

local asset = require("engine.assets.asset")
local component = require("engine.scene.component")
local engine = require("engine")
local ffi = require("ffi")
local proxy_types = require("engine.scene.proxy_types")

local bxor, lshift, rshift, tobit = bit.bxor, bit.lshift, bit.rshift, bit.tobit

local fingerprint = {}

local TUPLES = {
  require("engine.core.math.vec3"),
  require("engine.core.math.quat"),
  require("engine.core.math.color"),
  require("engine.core.math.vec2"),
  require("engine.core.math.vec4"),
}

--- What the names of the engine's own chunks start with.
local ENGINE_SOURCE = debug.getinfo(1, "S").source:match("^(.*/)dev/")

--- The tables and functions of `require("engine")`, by their names. What they hold, and where they
--- are defined, changes from one version to the next.
---@type table<any, string>
local PUBLIC = { [engine] = "engine" }

--- Of several names, the first in the alphabet counts, as `pairs` has no fixed order.
---@param value any
---@param name string
local function note_public(value, name)
  if type(value) == "table" or type(value) == "function" then
    PUBLIC[value] = PUBLIC[value] and PUBLIC[value] < name and PUBLIC[value] or name
  end
end

for name, member in pairs(engine) do
  note_public(member, name)
  for key, inner in pairs(type(member) == "table" and member or {}) do
    note_public(inner, name .. "." .. key)
  end
end

local bits = ffi.new("union { double number; int32_t words[2]; }") --[[@as any]]

--- One step of Jenkins's one-at-a-time hash.
---@param hash integer
---@param word integer
---@return integer
local function mix(hash, word)
  hash = tobit(hash + word + 1)
  hash = tobit(hash + lshift(hash, 10))
  return bxor(hash, rshift(hash, 6))
end
fingerprint.mix = mix

---@param hash integer
---@param number number
---@return integer
local function mix_number(hash, number)
  -- Compiled code and the interpreter may disagree about the sign of a zero or a NaN. Adding zero
  -- drops the first without a branch, of which each would double the traces through a pose.
  bits.number = number ~= number and math.huge or number + 0
  return mix(mix(hash, bits.words[0]), bits.words[1])
end
fingerprint.mix_number = mix_number

--- The same names come up in every frame. They are forgotten when they fill this many bytes.
local REMEMBERED_BYTES = 2 ^ 18
local remembered, remembered_bytes = {}, 0

---@param text string
---@return integer
local function of_new_text(text)
  local hash = #text
  for index = 1, #text do
    hash = mix(hash, text:byte(index))
  end
  if remembered_bytes > REMEMBERED_BYTES then
    remembered, remembered_bytes = {}, 0
  end
  remembered[text], remembered_bytes = hash, remembered_bytes + #text
  return hash
end

---@param text string
---@return integer
local function of_text(text)
  return remembered[text] or of_new_text(text)
end
fingerprint.of_text = of_text

---@param value any
---@return integer
local function of_cdata(value)
  if proxy_types.is_object(value) or proxy_types.is_transform(value) then
    return mix(proxy_types.is_object(value) and 1 or 2, value._serial)
  end
  for _, tuple in ipairs(TUPLES) do
    if tuple.is(value) then
      local a, b, c, d = value:unpack()
      return mix_number(mix_number(mix_number(mix_number(0, a), b), c or 0), d or 0)
    end
  end
  return 0
end

local of_value

---@param value table
---@param depth integer
---@param instances? boolean
---@return integer
local function of_table(value, depth, instances)
  local record = component.is(value) and component.record_of(value)
    or rawget(value, "scene") and rawget(value, "values") and value
  if record and proxy_types.is_object(record.object) and type(record.type) == "table" then
    return mix(of_value(record.type.name, 0), record.object._serial)
  elseif asset.is(value) then
    return of_value(value.path, 0)
  end

  local class, sum = getmetatable(value), 0
  if depth == 0 or (class and not instances) then
    return 0
  end
  for key, item in next, value do
    -- The engine's own classes keep native handles under such names.
    if not (class and type(key) == "string" and key:sub(1, 1) == "_") then
      local of_key = of_value(key, depth - 1, instances)
      sum = tobit(sum + mix(mix(0, of_key), of_value(item, depth - 1, instances)))
    end
  end
  return sum
end

---@param value function
---@param depth integer
---@return integer
local function of_function(value, depth)
  local about = debug.getinfo(value, "Su")
  if about.source:sub(1, #ENGINE_SOURCE) == ENGINE_SOURCE then
    return 0
  end
  local hash = mix(of_text(about.source:match("[^/]*$")), about.linedefined)
  for index = 1, depth > 0 and about.nups or 0 do
    hash = mix(hash, of_value(select(2, debug.getupvalue(value, index)), depth - 1, true))
  end
  return hash
end

--- A table counts by what it holds, in no order.
---@param value any
---@param depth integer How many tables deep to look.
---@param instances? boolean Also looks into functions, and tables that have a metatable.
---@return integer
function of_value(value, depth, instances)
  local kind = type(value)
  if kind == "number" then
    return mix_number(0, value)
  elseif kind == "string" then
    return of_text(value)
  elseif kind == "boolean" then
    return value and 2 or 1
  elseif kind == "cdata" then
    return of_cdata(value)
  elseif instances and PUBLIC[value] then
    return of_text(PUBLIC[value])
  elseif kind == "table" then
    return of_table(value, depth, instances)
  end
  return kind == "function" and instances and of_function(value, depth) or 0
end
fingerprint.of = of_value

return fingerprint
