-- Turns a user's GLSL into text that can follow one of the renderer's shaders: it puts includes in
-- place, gathers the uniforms, and renames what the user declares so that nothing can collide.

local declarations = require("engine.assets.shaders.declarations")
local native = require("engine.native.shaders")
local plain_text = require("engine.core.plain_text")

local glsl = {}

local NAME = "[%a_][%w_]*"
local SLOT_BYTES = 16
local STAGES = { "vertex", "fragment", "effect" }

---@class engine.ShaderSource
---@field text string
---@field stage? "vertex"|"fragment"|"effect" None in a file that is only for including.
---@field prepares boolean
---@field uniforms engine.Uniform[]

---@class engine.ShaderReading
---@field read fun(path: string): string?, string?
---@field seen table<string, true>
---@field lines string[]
---@field uniforms engine.Uniform[]

--- Blanks out block comments, keeping the lines where they are.
---@param text string
---@return string
local function without_blocks(text)
  local kept, from = {}, 1
  local start, _, opener = text:find("/([/*])")
  while start do
    local _, finish = text:find(opener == "*" and "*/" or "\n", start + 2, true)
    finish = finish or #text
    if opener == "*" then
      kept[#kept + 1] = text:sub(from, start - 1)
        .. " "
        .. text:sub(start, finish):gsub("[^\n]", "")
      from = finish + 1
    end
    start, _, opener = text:find("/([/*])", finish + 1)
  end
  return table.concat(kept) .. text:sub(from)
end

---@param self engine.ShaderReading
---@param path string
---@param text string
local function add_file(self, path, text)
  local lines, number = self.lines, 0
  self.seen[path], lines[#lines + 1] = true, ('#line 1 "%s"'):format(path)
  plain_text.admit(text, path)
  text = without_blocks(plain_text.normalize(text))

  for line in (text .. "\n"):gmatch("(.-)\n") do
    number = number + 1
    local place = ("%s:%d: "):format(path, number)
    local code, comment = line:match("^(.-)//(.*)")
    code = code or line
    local included = code:match('^%s*#%s*include%s*"(.*)"')

    if code:find("%f[%w_]uniform%f[^%w_]") then
      self.uniforms[#self.uniforms + 1], code = declarations.read(code, comment or "", place), ""
    elseif self.seen[included] or code:find("^%s*#%s*version") then
      code = ""
    elseif included and (included:find("^lluna/") or path:find("^builtin:")) then
      code = ('#include "%s"'):format(included)
    elseif included then
      local contents, cause = self.read(included)
      add_file(self, included, contents or error(("%s%s: %s"):format(place, included, cause), 0))
      code = ('#line %d "%s"'):format(number + 1, path)
    end
    lines[#lines + 1] = code
  end
end

--- The functions, structs and variables that are declared outside any function.
---@param text string
---@return table<string, true>
local function declared_names(text)
  local outline = ("\n" .. text)
    :gsub("\n%s*#[^\n]*", "\n")
    :gsub("%b{}", ";")
    :gsub("%b()", "")
    :gsub("%b[]", " ")
  local names = {}
  for declarator in outline:gmatch("[^;,]+") do
    local name = declarator:gsub("=.*", ""):match("(" .. NAME .. ")%s*$")
    names[name or ""] = true
  end
  return names
end

--- Prefixes those names, except where they are members of a struct.
---@param text string
---@param names table<string, true>
---@return string
local function renamed(text, names)
  local kept = {}
  for start, finish in text:gmatch("%f[%w_]struct%s+" .. NAME .. "%s*()%b{}()") do
    for offset in
      text:sub(start --[[@as integer]], finish):gmatch("%f[%w_]()" .. NAME .. "%s*[;,%[]")
    do
      kept[start + offset - 1] = true
    end
  end
  for start, finish in text:gmatch('()"[^\n]*"()') do
    for position = start, finish do
      kept[position] = true
    end
  end
  return (
    text:gsub("([.#]?)%f[%w_]()(" .. NAME .. ")", function(mark, position, name)
      return mark == "" and names[name] and not kept[position] and "user_" .. name
    end)
  )
end

--- Gives each uniform its slot, and declares them all.
---@param uniforms engine.Uniform[]
---@param stage string
---@return string
local function declare(uniforms, stage)
  local bindings = stage == "vertex" and "BINDING_USER_VERTEX" or "BINDING_USER_FRAGMENT"
  local members, textures, taken = {}, {}, {}
  for _, uniform in ipairs(uniforms) do
    local is_texture = uniform.type == "sampler2D"
    local list, most =
      is_texture and textures or members, is_texture and native.MAX_TEXTURES or native.MAX_UNIFORMS
    if taken[uniform.name] then
      error(("%s'%s' is declared twice"):format(uniform.place, uniform.name), 0)
    elseif #list == most then
      error(
        ("%sa shader has at most %d %s"):format(
          uniform.place,
          most,
          is_texture and "textures" or "other uniforms"
        ),
        0
      )
    end

    local layout = is_texture
        and ("layout(binding = %s_TEXTURES + %d) uniform"):format(bindings, #list)
      or ("layout(offset = %d)"):format(SLOT_BYTES * #list)
    list[#list + 1] = ("%s %s user_%s;"):format(layout, uniform.type, uniform.name)
    uniform.slot, taken[uniform.name] = #list, true
  end

  local head = ("layout(std140, binding = %s_BLOCK) uniform Uniforms_%s { "):format(bindings, stage)
  return (members[1] and head .. table.concat(members) .. " };" or "") .. table.concat(textures)
end

--- Raises "path:line: cause" on what it cannot use.
---@param path string
---@param text string
---@param read fun(path: string): string?, string? Reads an included file of the project.
---@return engine.ShaderSource
function glsl.translate(path, text, read)
  local reading = { read = read, seen = {}, lines = {}, uniforms = {} }
  add_file(reading, path, text)
  text = table.concat(reading.lines, "\n")

  local names, stages = declared_names(text), {}
  for _, stage in ipairs(STAGES) do
    stages[#stages + 1] = names[stage] and text:find("%f[%w_]" .. stage .. "%s*%b()%s*{") and stage
      or nil
  end
  if #stages > 1 then
    error(
      ("%s: it defines both %s() and %s(); give each its own file"):format(path, unpack(stages)),
      0
    )
  end

  local prepares = names.prepare == true
  for _, uniform in ipairs(reading.uniforms) do
    names[uniform.name] = true
  end
  text = declare(reading.uniforms, stages[1]) .. "\n" .. renamed(text, names)
  return { text = text, stage = stages[1], prepares = prepares, uniforms = reading.uniforms }
end

return glsl
