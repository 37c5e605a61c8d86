-- Meshes in the editor.

---@type editor.AssetType
return { id = "mesh", icon = "view_in_ar" }
