-- Prefabs in the editor.

---@type editor.AssetType
return {
  id = "prefab",
  icon = "widgets",
  color = 0x4f9df0ff,
  open_text = "Open Prefab",
  check = require("editor.check.scenes"),
}
