-- Imports an FBX of fbx_files into a headless game, and measures what came of it.

local engine = require("engine")
local games = require("spec.support.game")
local project = require("spec.support.project")

local importing = {}

--- Returns the top object of an instance, and the model. `file` may be a file's bytes.
function importing.place(file, others, extension)
  local contents, path = others or {}, "assets/a." .. (extension or "fbx")
  contents[path] = type(file) == "string" and file or file:binary()
  games.stop()
  local game = games.start(contents)

  local top, model
  project.logged(function()
    model = engine.asset(path)
    top = game.scene:instantiate(model)
    games.step()
  end)
  return top, model
end

function importing.warnings(file, others)
  local _, model = importing.place(file, others)
  assert(not model.error, model.error)
  return model.warnings
end

--- Holds a clip, by default the first, at that time.
function importing.pose(top, time, clip)
  local animator = top:get("Animator")
  animator.speed = 0
  animator:play(clip or animator.clips[1], { from = time, loop = false })
  games.step()
end

--- The world positions of the corners of an object's own mesh, undeformed, to three decimals.
function importing.corners(object)
  local data, numbers = object:get("MeshRenderer").mesh:data(), {}
  for _, index in ipairs(data.indices) do
    local point = engine.vec3(unpack(data.positions, 3 * index - 2, 3 * index))
    for _, number in ipairs({ object.transform:point_to_world(point):unpack() }) do
      numbers[#numbers + 1] = math.floor(number * 1000 + 0.5) / 1000
    end
  end
  return numbers
end

return importing
