-- The values that a material or an effect gives its shaders' uniforms. They are kept by name and
-- as they were given, so none is lost while a shader is broken or lacks that uniform.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local base = require("engine.core.schema.base")
local cache = require("engine.assets.cache")
local json = require("engine.core.json")
local suggest = require("engine.core.suggest")
local texture = require("engine.assets.kinds.texture")

local uniforms = {}

local NONE = {}

local Uniforms = base.kind("uniforms")
Uniforms.mutable = true

--- A number, a boolean, a list of numbers or a texture.
---@param value any
---@return any value
---@return string? problem
local function plain(value)
  local kind = type(value)
  if kind == "boolean" or (kind == "number" and value - value == 0) then
    return value
  elseif
    kind == "cdata" or (kind == "table" and not asset.is(value) and type(value[1]) == "number")
  then
    local ok, numbers = pcall(function()
      return kind == "table" and { unpack(value) } or { value:unpack() }
    end)
    return ok and numbers or nil, not ok and "is no vector or colour" or nil
  end
  local ok, found = pcall(cache.find, value, "texture")
  return ok and found or nil, not ok and "is no number, vector, colour or texture" or nil
end

Uniforms.check = function(_, given)
  if not json.is_map(given) then
    return base.refuse("a table of values by name", given)
  end
  local values = {}
  for name, value in pairs(given) do
    local problem
    values[name], problem = plain(value)
    if problem then
      return nil, ("has a value (%s) that %s"):format(name, problem)
    end
  end
  return values
end

Uniforms.encode = function(_, values)
  local stored = {}
  for name, value in pairs(values) do
    stored[name] = asset.is(value) and (cache.reference(value) or false) or value
  end
  return stored
end

--- A field of such values. Its `schema_of(values)` gives the uniforms as fields, for the inspector.
---@param shader_fields string[] The names of the fields beside it that hold the shaders.
---@return engine.Field
function uniforms.field(shader_fields)
  local function schema_of(values)
    local fields = {}
    for _, name in ipairs(shader_fields) do
      -- In Play the editor holds a stand-in for the game's shader, which has no fields to give.
      local shader = values[name]
      shader = shader and not asset.is(shader) and cache.find(shader.path, "shader") or shader
      for _, uniform in ipairs(shader and shader.uniforms or NONE) do
        fields[uniform.name] = uniform.field
      end
    end
    return Schema.new("uniforms", fields)
  end
  return base.declare(Uniforms, {}, nil, { schema_of = schema_of })
end

--- What is wrong with giving a uniform this value, if anything.
---@param schema engine.Schema
---@param name any
---@param value any
---@return string?
function uniforms.problem(schema, name, value)
  if not schema.by_name[name] then
    return ("its shader has no uniform '%s'%s"):format(
      tostring(name),
      suggest(name, schema.by_name)
    )
  end
  local _, problem = schema.by_name[name]:check(value)
  return problem and ("the uniform '%s' %s"):format(name, problem)
end

--- A uniform's value: the one given if it fits, or else the shader's default.
---@param declared engine.Field
---@param given any
---@return any
function uniforms.value(declared, given)
  if given ~= nil then
    local value, problem = declared:decode(given)
    if not problem then
      return value
    end
  end
  return declared.default
end

---@param shading engine.Shading
---@param slot integer
---@param x number
---@param y? number
---@param z? number
---@param w? number
local function put_numbers(shading, slot, x, y, z, w)
  local uniform = shading.uniforms[slot] or {}
  local numbers = uniform.numbers or {}
  numbers[1], numbers[2], numbers[3], numbers[4] = x, y, z, w
  shading.uniforms[slot], uniform.numbers = uniform, numbers
end

--- The texture that a uniform reads, sampled as it asks.
---@param uniform table
---@param value engine.Asset?
---@return engine.Asset?
local function sampled(uniform, value)
  return value and uniform.hints.data and texture.sampled(value, { color_space = "data" }) or value
end

--- Adds to a list the textures that `shading` would use, without loading them.
---@param shader engine.Asset
---@param values table<string, any>
---@param textures engine.Asset[]
function uniforms.list_textures(shader, values, textures)
  cache.lazily(function()
    for _, uniform in ipairs(shader.uniforms) do
      if uniform.field.kind == "asset" then
        local value = sampled(uniform, uniforms.value(uniform.field, values[uniform.name]))
        textures[#textures + 1] = value or nil
      end
    end
  end)
end

--- A shader with its inputs, for the native layer. The textures used are noted in `held`.
---@param shader engine.Asset
---@param values table<string, any>
---@param held table<engine.Asset, string>
---@param shading? engine.Shading What this gave for the same shader, to be filled again.
---@return engine.Shading
function uniforms.shading(shader, values, held, shading)
  -- The FFI would repeat a list's only item through the whole array.
  shading = shading or { textures = { 0, 0 }, uniforms = { {}, {} } }
  shading.shader = shader.handle
  for _, uniform in ipairs(shader.uniforms) do
    local value, slot, kind =
      uniforms.value(uniform.field, values[uniform.name]), uniform.slot, uniform.field.kind
    if kind == "asset" then
      value = sampled(uniform, value)
      shading.textures[slot] = value and value.handle or 0
      if value then
        held[value] = "followed"
      end
    elseif kind == "color" then
      local red, green, blue = value:linear()
      put_numbers(shading, slot, red, green, blue, value.a)
    elseif kind == "integer" or kind == "boolean" then
      shading.uniforms[slot] = shading.uniforms[slot] or {}
      shading.uniforms[slot].integer = value
    elseif kind == "number" then
      put_numbers(shading, slot, value)
    else
      put_numbers(shading, slot, value:unpack())
    end
  end
  return shading
end

return uniforms
