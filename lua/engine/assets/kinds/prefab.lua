-- Prefabs: objects under one top, for scenes to hold instances of. engine.scene reads their files.

---@type engine.AssetKind
return {
  name = "prefab",
  extensions = { "prefab" },
  objects = true,
  placeable = true,
  one_top = true,
}
