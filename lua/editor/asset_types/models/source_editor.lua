-- The editor of a clip's `source` in the import settings: a choice among the file's own clips.

local assets = require("engine.assets")
local editor = require("editor")
local model_settings = require("engine.assets.models.settings")

local DEFAULT = { text = "Same as its name", value = "" }

--- The first model's, unless it is being imported.
---@param binding editor.Binding
---@return { text: string, detail: string?, value: string }[]
local function choices(binding)
  local model, items = assets.get({ id = binding.targets[1].id }, "model"), { DEFAULT }
  for index, clip in ipairs(not assets.is_standing_in(model) and model.source_clips or {}) do
    local detail = ("%.2f s"):format(clip.duration)
    items[index + 1] = { text = clip.name, detail = detail, value = clip.name }
  end
  return items
end

---@param _ engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
local function create(_, binding)
  return editor.ui.button({
    id = binding.id,
    align = "left",
    text = function()
      local source = binding:shared()
      return source == DEFAULT.value and DEFAULT.text or source or "—"
    end,
    on_click = function(button)
      button.root:pick({
        items = choices(binding),
        anchor = button.rect,
        describe = function(choice)
          return choice
        end,
        on_pick = function(choice)
          binding:set(choice.value)
        end,
      })
    end,
  })
end

return {
  kind = "string",
  create = create,
  ---@param of engine.Field
  ---@return boolean
  matches = function(of)
    return of == model_settings.schema.by_name.clips.item.schema.by_name.source
  end,
}
