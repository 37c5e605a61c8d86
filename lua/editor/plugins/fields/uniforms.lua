-- The editor of a shader's uniforms: a row for each that the shader beside it declares.

local editor = require("editor")
local field_row = require("editor.plugins.common.field_row")

local ui = editor.ui

---@param uniform engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
local function row(uniform, binding)
  local function read(values)
    local value, problem = uniform:decode(values[uniform.name])
    if problem then
      return uniform:initial()
    end
    return value
  end
  local function write(values, value)
    values[uniform.name] = value
    return values
  end
  return field_row(uniform, binding:part(uniform.name, read, write), nil, true)
end

---@param field engine.Field
---@param binding editor.Binding A part of the binding of the material or effect.
---@return editor.ui.Widget
return function(field, binding)
  local function declared()
    return field.schema_of(binding.whole:get()).fields
  end

  return ui.column({
    gap = 4,
    key = function()
      local ranks = {}
      for index, uniform in ipairs(declared()) do
        ranks[index] = uniform.rank
      end
      return table.concat(ranks, " ")
    end,
    build = function()
      local rows = {}
      for index, uniform in ipairs(declared()) do
        rows[index] = row(uniform, binding)
      end
      return rows[1] and rows or ui.label({ text = "No shader declares any", color = "text_faint" })
    end,
  })
end
