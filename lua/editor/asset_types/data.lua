-- Data assets in the editor.

local editor = require("editor")
local engine = require("engine")
local script_from = require("editor.asset_types.script_template")

local DATA_TYPE = [[
local engine = require("engine")
local field = engine.field

engine.data_type("NAME", {
  title = field.string(""),
  amount = field.number(1, { min = 0 }),
})
]]

---@return editor.NewAsset[]
local function new_items()
  local items = {}
  for index, name in ipairs(editor.assets.data_types()) do
    items[index] = {
      text = name,
      name = name:gsub("(%l)(%u)", "%1_%2"):gsub("%p", "_"):lower() .. ".data",
      make = function(path)
        editor.assets.create_values(path, { type = name })
      end,
    }
  end
  items[#items + 1] = items[1] and "-" or nil
  items[#items + 1] =
    { text = "New Data Type", kind = "script", name = "item.lua", make = script_from(DATA_TYPE) }
  return { { text = "New Data", items = items } }
end

---@type editor.AssetType
return {
  id = "data",
  icon = "table_chart",
  color = 0xb0ac35ff,
  values_title = function(path)
    return engine.asset(path).type
  end,
  create = new_items,
}
