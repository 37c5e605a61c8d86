local engine = require("engine")
local files = require("engine.files")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local CORPUS = os.getenv("LLUNA_CORPUS")
local it_with_corpus = CORPUS and it or pending

--- Starts the studio on a copy of one of Khronos's sample models, and places that.
local function place(name)
  local contents, folder = {}, CORPUS .. "/gltf/" .. name
  for _, path in ipairs(files.walk(folder)) do
    contents["assets/" .. path] = files.read(folder .. "/" .. path)
  end
  studio.start(contents)
  studio.environment.ambient_color = engine.color(1, 1, 1)
  return studio.scene:instantiate(("assets/%s.gltf"):format(name))
end

describe("the corpus's", function()
  after_each(studio.stop)

  it_with_corpus("fox keeps its bulk through each of its clips", function()
    local fox = place("Fox")
    fox.transform.scale = engine.vec3(0.02, 0.02, 0.02)
    fox.transform.position = engine.vec3(0, -0.8, 0)
    fox.transform:rotate(engine.vec3.up, math.pi / 2)
    local animator, rest = fox:get("Animator"), studio.picture()
    assert.same({ "Survey", "Walk", "Run" }, animator.clips)
    for _, clip in ipairs(animator.clips) do
      animator:play(clip)
      for _ = 1, 4 do
        studio.step(11)
        local picture = studio.picture()
        assert.are_not.equal(rest.bytes, picture.bytes)
        near(1, picture:area() / rest:area(), 0.25)
      end
    end
  end)

  it_with_corpus("cubes move as their labels say", function()
    local model = place("InterpolationTest")
    local animator = model:get("Animator")

    --- How far the one cube that a clip moves has risen at a time.
    local function moved(clip, time)
      animator:stop()
      studio.step()
      local before, sum = {}, 0
      for index, cube in ipairs(model:children()) do
        before[index] = cube.transform.position
      end
      animator.speed = 0
      animator:play(clip, { from = time })
      studio.step()
      for index, cube in ipairs(model:children()) do
        sum = sum + cube.transform.position.y - before[index].y
      end
      return sum
    end

    for name, share in pairs({ Step = 0, Linear = 0.25, CubicSpline = 5 / 32 }) do
      local clip = name .. " Translation"
      local start, span = moved(clip, 0), name == "Step" and 11 / 24 or 10 / 24
      near(share, (moved(clip, span / 4) - start) / (moved(clip, span * 1.001) - start), 0.02)
    end
  end)
end)
