-- Editors for references to assets and objects: a button that offers a list and takes drops.

local drops = require("editor.plugins.common.drops")
local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

local references = {}

---@class editor.ReferenceChoice
---@field text string
---@field icon? string
---@field detail? string
---@field value? any

---@param binding editor.Binding
---@param props table For the button.
---@param name_of fun(value: any): string?
---@param choices fun(): editor.ReferenceChoice[]
---@param none_text? string
---@return editor.ui.Widget
local function chooser(binding, props, name_of, choices, none_text)
  local none = { text = none_text or "None", icon = "block" }
  local present = binding:part(nil, function(value)
    return value or false
  end, error)

  props.id, props.align = binding.id, "left"
  props.text = function()
    local value = present:shared()
    return value == nil and "—" or value and name_of(value) or none.text
  end
  props.on_click = function(button)
    local items = choices()
    table.insert(items, 1, none)
    button.root:pick({
      items = items,
      anchor = button.rect,
      describe = function(choice)
        return choice
      end,
      on_pick = function(choice)
        binding:set(choice.value)
      end,
    })
  end
  return ui.button(props)
end

---@param kind string
---@return editor.ReferenceChoice[]
local function assets_of(kind)
  local choices = {}
  for index, entry in ipairs(editor.assets.list(kind)) do
    choices[index] = {
      text = looks.file_name(entry.path),
      detail = entry.path:match("^assets/(.*)/"),
      icon = looks.asset_icon(entry.kind),
      value = entry.path,
    }
  end
  for _, path in ipairs(editor.assets.builtins(kind)) do
    choices[#choices + 1] = { text = path, icon = looks.asset_icon(kind), value = path }
  end
  for _, part in ipairs(editor.assets.parts(kind)) do
    choices[#choices + 1] = {
      text = looks.asset_name(part),
      detail = part.path:match("^assets/(.*)/"),
      icon = looks.asset_icon(editor.assets.type(part.path).id),
      value = part,
    }
  end
  return choices
end

---@param field engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
function references.asset(field, binding)
  local kind = assert(field.asset_kind)
  local props = {
    icon = looks.asset_icon(kind),
    accepts = function(payload)
      for _, entry in ipairs(drops.is_one_asset(payload) and editor.assets.list(kind) or {}) do
        if entry.path == payload.path then
          return true
        end
      end
      return false
    end,
    on_drop = function(payload)
      binding:set(payload.path)
    end,
  }
  return chooser(binding, props, function(asset)
    return asset.path and looks.asset_name(asset)
  end, function()
    return assets_of(kind)
  end, field.none_text)
end

---@param _ engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
function references.object(_, binding)
  local props = {
    icon = "crop_free",
    accepts = function(payload)
      return payload.kind == "objects" and #payload.objects == 1
    end,
    on_drop = function(payload)
      binding:set(payload.objects[1])
    end,
  }
  return chooser(binding, props, function(object)
    return object.alive and object.name or nil
  end, function()
    local choices = {}
    for index, object in ipairs(binding.document.scene:objects()) do
      local parent, icon = object.parent, looks.object_icon(object) or "crop_free"
      choices[index] =
        { text = object.name, detail = parent and parent.name, icon = icon, value = object }
    end
    return choices
  end)
end

return references
