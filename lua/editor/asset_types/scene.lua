-- Scenes in the editor.

local check_objects = require("editor.check.scenes")
local editor = require("editor")
local looks = require("editor.plugins.common.looks")

---@param path string
local function create_scene(path)
  editor.assets.edit("Create " .. looks.file_name(path), function()
    editor.assets.create(path, '{ "format": "lluna.scene", "version": 1, "objects": {} }\n')
    local document = editor.open(path)
    editor.run("create.camera_and_sun")
    document:save()
  end)
end

---@type editor.AssetType
return {
  id = "scene",
  icon = "movie",
  color = 0xe8705fff,
  open_text = "Open Scene",
  create = function()
    return { { text = "New Scene", name = "level.scene", make = create_scene } }
  end,
  check = check_objects,
}
