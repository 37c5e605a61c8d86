-- The built-in editor of each kind of field.

local collections = require("editor.plugins.fields.collections")
local editor = require("editor")
local json = require("editor.plugins.fields.json")
local map_uvs = require("editor.plugins.fields.map_uvs")
local numbers = require("editor.plugins.fields.numbers")
local references = require("editor.plugins.fields.references")
local uniforms = require("editor.plugins.fields.uniforms")

local ui = editor.ui

---@type table<string, fun(field: engine.Field, binding: editor.Binding): editor.ui.Widget>
local EDITORS = {
  number = numbers.number,
  integer = numbers.number,
  vec2 = numbers.vector,
  vec3 = numbers.vector,
  vec4 = numbers.vector,
  quat = numbers.rotation,
  asset = references.asset,
  object = references.object,
  boolean = function(_, binding)
    return ui.row({ ui.checkbox(binding:props({})) })
  end,
  enum = function(field, binding)
    return ui.dropdown(binding:props({ options = field.choices, placeholder = "—" }))
  end,
  color = function(_, binding)
    return ui.color_field(binding:props({ alpha = true }))
  end,
  string = function(_, binding)
    return ui.text_field({
      id = binding.id,
      value = function()
        return binding:shared() or ""
      end,
      placeholder = function()
        return binding:shared() == nil and "—" or ""
      end,
      on_commit = function(text)
        binding:set(text)
      end,
    })
  end,
}

--- A string that names one of some things, or is empty.
---@param field engine.ChoiceField
---@param binding editor.Binding
---@return editor.ui.Widget
local function choice(field, binding)
  local function options()
    local listed, value = { { value = "", text = "Default" } }, binding:shared()
    local is_known = value == nil or value == ""
    for _, name in ipairs(field.choices_of(binding.targets[1])) do
      listed[#listed + 1], is_known = { value = name, text = name }, is_known or name == value
    end
    listed[#listed + 1] = not is_known and { value = value, text = value .. " (missing)" } or nil
    return listed
  end
  return ui.dropdown(binding:props({ options = options, placeholder = "—" }))
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for kind, create in pairs(EDITORS) do
      ctx:field_editor({ kind = kind, create = create })
    end
    for _, kind in ipairs({ "array", "map", "record" }) do
      ctx:field_editor({ kind = kind, create = collections[kind], wide = true })
    end
    ctx:field_editor({
      kind = "string",
      create = choice,
      matches = function(field)
        return (field --[[@as engine.ChoiceField]]).choices_of ~= nil
      end,
    })
    ctx:field_editor({ kind = "json", create = json, wide = true })
    ctx:field_editor({ kind = "map_uvs", create = map_uvs, wide = true })
    ctx:field_editor({ kind = "uniforms", create = uniforms, wide = true })
    ctx:field_editor({
      kind = "record",
      create = collections.rect,
      matches = function(field)
        return field.is_rect
      end,
    })
  end,
}
