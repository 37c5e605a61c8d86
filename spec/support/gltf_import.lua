-- Imports a glTF into the renderer's studio, and measures what came of it.

local engine = require("engine")
local project = require("spec.support.project")
local studio = require("spec.support.studio")

local importing = {}

--- Starts a studio with an instance of a file of gltf_files, or of a model's bytes. Returns its top
--- object and the model.
function importing.place(file, others, extension)
  local contents, path = others or {}, "assets/a." .. (extension or "glb")
  contents[path] = type(file) == "string" and file or file:glb()
  studio.start(contents)

  local top, model
  project.logged(function()
    model = engine.asset(path)
    top = studio.scene:instantiate(model)
    studio.step()
  end)
  return top, model
end

--- The least x and y and the greatest, in the world, of the vertices below an object.
function importing.extent(top)
  local low, high = engine.vec2(math.huge, math.huge), engine.vec2(-math.huge, -math.huge)
  for _, renderer in ipairs(top:components_in_children("MeshRenderer")) do
    local positions = renderer.mesh:data().positions
    for index = 1, #positions, 3 do
      local point =
        renderer.object.transform:point_to_world(engine.vec3(unpack(positions, index, index + 2)))
      low = engine.vec2(math.min(low.x, point.x), math.min(low.y, point.y))
      high = engine.vec2(math.max(high.x, point.x), math.max(high.y, point.y))
    end
  end
  return engine.vec4(low.x, low.y, high.x, high.y)
end

--- Adds an unlit material, and returns its number.
function importing.unlit(file, surface, members)
  members = members or {}
  members.pbrMetallicRoughness = surface
  members.extensions = { KHR_materials_unlit = { extras = { unlit = true } } }
  return file:add("materials", members)
end

return importing
