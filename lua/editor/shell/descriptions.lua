-- Checks what plugins hand to the editor, so that a mistake is theirs to hear of, and at once.

local suggest = require("engine.core.suggest")
local theme = require("editor.ui.theme")
local vec3 = require("engine.core.math.vec3")

local descriptions = {}

local TOKENS = theme.colors("dark")

local WORDS = "string function"

--- What to call the shapes that are not a method's.
local PARTS = { handle = "a handle", drop = "an asset type's 'drop'" }

--- The Lua types that each key may have, or else its choices.
local SHAPES = {
  command = {
    id = "string",
    title = WORDS,
    run = "function",
    enabled = "function nil",
    checked = "function nil",
    shortcut = "string table nil",
    icon = "string function nil",
  },
  key = { shortcut = "string", command = "string" },
  menu = { menu = "string", items = "table function", order = "number nil" },
  toolbar = {
    command = "string nil",
    create = "function nil",
    side = { "left", "center", "right" },
    order = "number nil",
  },
  panel = {
    id = "string",
    title = WORDS,
    create = "function",
    icon = "string nil",
    beside = "string nil",
    side = { "left", "right", "top", "bottom" },
    share = "number nil",
    history = "table function nil",
  },
  setting = { id = "string", field = "table", section = "string nil" },
  inspector = { kind = "string", create = "function", matches = "function nil" },
  field_editor = {
    kind = "string",
    create = "function",
    matches = "function nil",
    wide = "boolean nil",
  },
  tool = {
    id = "string",
    title = "string",
    icon = "string",
    shortcut = "string table nil",
    step = "string function nil",
    game_ui = "boolean nil",
    handles = "function nil",
    press = "function nil",
    draw = "function nil",
  },
  handle = {
    name = "string",
    color = "string number table cdata nil",
    point = "cdata nil",
    line = "table nil",
    face = "table nil",
    flat = "table nil",
    hollow = "boolean nil",
    tip = { "arrow", "box" },
    press = "function nil",
    drag = "function nil",
    move = "function nil",
  },
  gizmo = {
    component = "string",
    draw = "function nil",
    icon = "string boolean nil",
    color = "string number table cdata nil",
    when = { "selected", "inside", "always" },
    enabled = "function nil",
  },
  theme = { id = "string", title = "string", base = { "dark", "light" }, colors = "table" },
  asset_type = {
    id = "string",
    extensions = "table nil",
    text = "boolean nil",
    icon = "string nil",
    color = "string number table cdata nil",
    settings = "table nil",
    fields = "table nil",
    version = "number nil",
    import = "function nil",
    thumbnail = "function nil",
    stage = "function nil",
    preview = "function nil",
    values_title = "function nil",
    open = "function nil",
    open_text = "string nil",
    create = "function nil",
    duplicate = "function nil",
    drop = "table nil",
    check = "function nil",
    export = "function nil",
  },
  drop = {
    accepts = "function",
    change = "function",
    preview = "function nil",
    on_instance = "boolean nil",
  },
  export_step = { id = "string", run = "function", order = "number nil" },
}

---@param allowed string|string[]
---@param value any
---@return string? expected
local function misfit(allowed, value)
  if type(allowed) == "string" then
    local fits = allowed:find(type(value), 1, true)
    return not fits and "a " .. allowed:gsub(" nil", ""):gsub(" ", " or a "):gsub("cdata", "vec3")
      or nil
  end
  for _, choice in ipairs(allowed) do
    if value == nil or value == choice then
      return nil
    end
  end
  return ("one of '%s'"):format(table.concat(allowed, "', '"))
end

--- A copy of a description. Raises unless it has the shape that `kind` takes.
---@param kind string A method of the context, or one of `PARTS`.
---@param description any
---@return table
function descriptions.checked(kind, description)
  local what = PARTS[kind] or ("ctx:" .. kind)
  if type(description) ~= "table" then
    local hint = PARTS[kind] and " is a table" or " takes a table, and is called with a colon"
    error(what .. hint, 0)
  end
  local shape, copy = SHAPES[kind], {}
  for key, value in pairs(description) do
    if not shape[key] then
      error(("%s has no key '%s'%s"):format(what, key, suggest(key, shape)), 0)
    end
    copy[key] = value
  end
  for key, allowed in pairs(shape) do
    local expected = misfit(allowed, copy[key])
    if expected then
      error(("%s needs '%s' to be %s"):format(what, key, expected), 0)
    end
  end
  if type(copy.color) == "string" and not TOKENS[copy.color] then
    error(("the theme has no colour '%s'%s"):format(copy.color, suggest(copy.color, TOKENS)), 0)
  end
  for _, key in ipairs({ "shortcut", "extensions" }) do
    for _, item in pairs(type(copy[key]) == "table" and copy[key] or {}) do
      if type(item) ~= "string" then
        error(("%s needs '%s' to hold strings"):format(what, key), 0)
      end
    end
  end
  return copy
end

--- Each of these takes what a plugin's function returned, and raises unless it will do.
---@type table<string, fun(value: any): any>
descriptions.results = {}

---@param value any
---@return editor.ui.Widget
function descriptions.results.widget(value)
  return type(value) == "table" and value.bindings and value
    or error("'create' returned no widget", 0)
end

---@param value any
---@return editor.AssetPreview
function descriptions.results.widgets(value)
  if type(value) ~= "table" or value.bindings then
    error("'preview' must return an array of widgets", 0)
  end
  for _, each in ipairs(value) do
    descriptions.results.widget(each)
  end
  return value
end

---@param value any
---@return string
function descriptions.results.text(value)
  return type(value) == "string" and value or error("a title or an icon must be a string", 0)
end

---@param value any
---@return table
function descriptions.results.items(value)
  return type(value) == "table" and value or error("a menu's 'items' must be an array", 0)
end

---@param value any
---@return editor.Undoable?
function descriptions.results.history(value)
  for _, name in ipairs(value and { "undo", "redo", "step_names" } or {}) do
    if type(value) ~= "table" or type(value[name]) ~= "function" then
      error(("a panel's 'history' needs a method '%s'"):format(name), 0)
    end
  end
  return value or nil
end

---@param value any
---@return editor.Handle[]
function descriptions.results.handles(value)
  local handles = {}
  if value ~= nil and type(value) ~= "table" then
    error("a tool's 'handles' must return an array", 0)
  end
  for index, each in ipairs(value or {}) do
    local handle = descriptions.checked("handle", each)
    if not (handle.point or handle.line or handle.face or handle.flat) then
      error("a handle needs a 'point', a 'line', a 'face' or a 'flat'", 0)
    elseif handle.move and not handle.point then
      error("a handle with 'move' needs a 'point'", 0)
    end
    for _, point in ipairs(handle.line or handle.face or { handle.point }) do
      if not vec3.is(point) then
        error("a handle's points must each be a vec3", 0)
      end
    end
    handles[index] = handle
  end
  return handles
end

return descriptions
