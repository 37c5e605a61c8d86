-- Checks what plugins pass to the methods of a document or of the live world, so that a mistake is
-- told in the caller's terms, and before anything has changed.

local base = require("engine.core.schema.base")

local arguments = {}

--- What a value is to a document: its class, whether it is that document's, and whether it exists.
---@alias editor.Classify fun(document: any, value: any): (string?, boolean?, boolean?)

---@class editor.Parameter
---@field name string
---@field wanted string As errors word it.
---@field type? type
---@field classes? table<string, true>
---@field item? editor.Parameter What an array holds.
---@field optional? boolean
---@field anywhere? boolean It may be of another document.

---@param name string
---@param kind type
---@param optional? boolean
---@return editor.Parameter
local function plain(name, kind, optional)
  return { name = name, wanted = "a " .. kind, type = kind, optional = optional }
end

---@param name string
---@param options? { optional?: boolean, anywhere?: boolean }
---@return editor.Parameter
local function object(name, options)
  options = options or {}
  local parameter = { name = name, wanted = "an object", classes = { object = true } }
  parameter.optional, parameter.anywhere = options.optional, options.anywhere
  return parameter
end

---@param name string
---@return editor.Parameter
local function component(name)
  return { name = name, wanted = "a component", classes = { component = true } }
end

---@param anywhere? boolean
---@return editor.Parameter
local function target(anywhere)
  return {
    name = "the target",
    wanted = "an object, a transform or a component",
    classes = { object = true, transform = true, component = true },
    anywhere = anywhere,
  }
end

local NAME, OPTIONS = plain("the name", "string"), plain("the options", "table", true)
local KEY, PARENT = plain("the key", "string", true), object("the parent", { optional = true })
local OWN, ANY = object("the object"), object("the object", { anywhere = true })

--- The parameters of each method. Those marked `lasts` work on a closed document too.
---@type table<string, { [integer]: editor.Parameter, lasts?: true }>
local METHODS = {
  begin = { NAME },
  edit = { NAME, plain("the change", "function") },
  undo = {},
  redo = {},
  step_names = { lasts = true },
  steps = { lasts = true },
  revision = { lasts = true },
  moves_since = { plain("the revision", "number"), lasts = true },
  modified = { lasts = true },
  changed_on_disk = { lasts = true },
  save = { OPTIONS },
  reload = { OPTIONS },
  move = { OWN, PARENT, object("the sibling", { optional = true }) },
  duplicate = { OWN },
  copy = { { name = "the objects", wanted = "an array of objects", type = "table", item = ANY } },
  paste = { plain("the text", "string"), PARENT },
  swap_components = { component("the first"), component("the second") },
  overrides = { target(true), KEY },
  pin = { target(), plain("the key", "string") },
  revert = { target(), KEY },
  make_prefab = { OWN, plain("the path", "string") },
  instance_of = { ANY },
  missing_components = { ANY },
  preview = { component("what is shown"), plain("the field's name", "string") },
  draw_gizmos = { plain("the argument", "function") },
}

---@param classify editor.Classify
---@param document any
---@param parameter editor.Parameter
---@param value any
---@return string? problem
local function check(classify, document, parameter, value)
  if value == nil and parameter.optional then
    return nil
  end
  local class, is_own, exists = classify(document, value)
  local fits = class and (parameter.classes or {})[class]
    or not class and type(value) == parameter.type
  if not fits or parameter.item and #value == 0 and next(value) then
    local given = class and (class == "object" and "an " or "a ") .. class or base.describe(value)
    return ("%s must be %s, not %s"):format(parameter.name, parameter.wanted, given)
  elseif class and not exists then
    return parameter.name .. " has been destroyed"
  elseif class and not (is_own or parameter.anywhere) then
    return parameter.name .. " is not in this document"
  end

  for _, item in ipairs(parameter.item and value or {}) do
    local problem = check(classify, document, parameter.item, item)
    if problem then
      return problem
    end
  end
end

--- Has each public method of a class check its arguments. One that the class lacks says so.
---@param class table<string, any>
---@param classify editor.Classify
---@param ended fun(document: any): string? Why it can no longer be used, if it cannot.
function arguments.guard(class, classify, ended)
  for name, parameters in pairs(METHODS) do
    local method = class[name]
    class[name] = function(self, ...)
      if getmetatable(self) ~= class then
        error(("call this method with a colon, as in doc:%s(...)"):format(name), 0)
      end
      local problem = not method and "the running game cannot do that; check doc.live first"
        or not parameters.lasts and ended(self)
      for index, parameter in
        ipairs(parameters --[=[@as editor.Parameter[]]=])
      do
        problem = problem or check(classify, self, parameter, (select(index, ...)))
      end
      if problem then
        error(("doc:%s: %s"):format(name, problem), 0)
      end
      return method(self, ...)
    end
  end
end

return arguments
