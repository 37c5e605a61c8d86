-- Scenes. engine.scene reads their files.

---@type engine.AssetKind
return { name = "scene", extensions = { "scene" }, objects = true, playable = true }
