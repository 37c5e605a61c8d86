-- Models in the editor.

local cooked_model = require("editor.export.cooked_model")
local database = require("engine.assets.database")
local drops = require("editor.plugins.common.drops")
local editor = require("editor")

---@type editor.AssetType
return {
  id = "model",
  icon = "view_in_ar",
  color = 0x2fb3b3ff,
  open_text = "Add to Scene",
  open = function(path)
    local document = editor.active()
    if document then
      drops.place(document, { path })
    else
      editor.assets.launch(path)
    end
  end,
  preview = require("editor.asset_types.models.preview"),
  export = function(_, path, words)
    return cooked_model(database.by_path[path], words)
  end,
}
