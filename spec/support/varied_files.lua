-- A model with material variants and extras.

local json = require("engine.core.json")
local model_files = require("spec.support.model_files")

local varied_files = {}

varied_files.DOOR_EXTRAS = {
  health = 100,
  kind = "door",
  locked = false,
  loot = { { name = "key", odds = 0.25 }, { name = "coin", odds = 1 } },
  ["$object"] = "model",
  ["$$"] = { ["1"] = "one", [""] = "none", ["a.b/c é"] = true, ["end"] = "/Root/a.b" },
}

local function unlit(name, color, image)
  return {
    name = name,
    pbrMetallicRoughness = { baseColorFactor = color, baseColorTexture = image },
    extensions = { KHR_materials_unlit = { on = true } },
  }
end

--- The files of assets/boat.gltf. Its white node "Door" is a sail that is red in the variant "Red",
--- and has the image blue.png in "Blue". "Keel", 1.5 m to the left, is always white. `options` may
--- have other variant `names`, and the door's `extras`.
function varied_files.boat(options)
  options = options or {}
  local text, buffer = model_files.gltf("boat.bin", {
    nodes = {
      { name = "Door", mesh = 0, extras = options.extras or varied_files.DOOR_EXTRAS },
      { name = "Keel", mesh = 1, translation = { -1.5, 0, 0 } },
    },
    meshes = { { material = 0 }, { material = 0 } },
    images = { "blue.png" },
    materials = {
      unlit("White", { 1, 1, 1, 1 }),
      unlit("Red", { 1, 0, 0, 1 }),
      unlit("Blue", { 1, 1, 1, 1 }, { index = 0 }),
    },
    extensions = { "KHR_materials_unlit", "KHR_materials_variants" },
  })

  local document, names = json.decode(text, ""), options.names or { "Red", "Blue" }
  local mappings = { { material = 1, variants = { 0 } }, { material = 2, variants = { 1 } } }
  document.meshes[1].primitives[1].extensions = { KHR_materials_variants = { mappings = mappings } }
  document.extensions =
    { KHR_materials_variants = { variants = { { name = names[1] }, { name = names[2] } } } }
  document.materials[1].extras = { footsteps = "wood" }
  document.scenes[1].extras = { level = 3 }
  return {
    ["assets/boat.gltf"] = json.encode(document),
    ["assets/boat.bin"] = buffer,
    ["assets/blue.png"] = require("spec.support.image_files").png(1, 1, "\0\0\255\255"),
  }
end

return varied_files
