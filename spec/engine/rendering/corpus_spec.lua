local engine = require("engine")
local files = require("engine.core.files")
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

  it_with_corpus("cubes shrink and turn as their labels say", function()
    local model = place("InterpolationTest")
    local animator = model:get("Animator")
    animator.speed = 0
    local function pose(clip, cube, time)
      animator:play(clip, { from = time })
      studio.step()
      return model:find(cube).transform
    end

    -- A quarter of the way between the first two keys: from 1 to 0.5, and from 0 to 45 degrees.
    for clip, case in pairs({
      ["Step Scale"] = { "Cube", 0 },
      ["Linear Scale"] = { "Cube.001", 1 / 4 },
      ["CubicSpline Scale"] = { "Cube.002", 5 / 32 },
    }) do
      near(1 - case[2] / 2, pose(clip, case[1], 3.25 / 24).scale.x, 1e-3)
    end
    for clip, case in pairs({
      ["Step Rotation"] = { "Cube.003", 0 },
      ["Linear Rotation"] = { "Cube.005", 1 / 4 },
      ["CubicSpline Rotation"] = { "Cube.004", 5 / 32 },
    }) do
      near(math.sin(case[2] * math.pi / 4), pose(clip, case[1], 2.5 / 24).up.x, 0.01)
    end
  end)

  it_with_corpus("texture settings are all green, with no red", function()
    place("TextureSettingsTest").transform.scale = engine.vec3(0.3, 0.3, 0.3)
    local picture, greens = studio.picture(), 0
    for index = 0, studio.SIZE ^ 2 - 1 do
      local red, green, blue = picture:pixel(index, 0)
      assert.is_false(red > green + 60)
      greens = greens + (green > math.max(red, blue) + 60 and 1 or 0)
    end
    assert.is_true(greens > 400)
  end)

  it_with_corpus("transformed textures are not yellow, and point at the green marks", function()
    local model = place("TextureTransformTest")
    local picture = studio.picture()
    for x, hue in pairs({ [-1.1] = { 0, 1, 0 }, [0] = { 0, 0, 1 }, [1.1] = { 0, 1, 1 } }) do
      for channel, found in ipairs({ picture:at(x - 0.3, 0.85) }) do
        assert.equal(hue[channel] == 1, found > 128)
      end
    end

    -- Each arrow runs from its square's top left corner to its mark.
    local marks = 0
    for _, square in ipairs(model:children()) do
      for _, mark in ipairs(square:children()) do
        if mark.name:find("Correct") then
          local corner = square.transform.position + engine.vec3(-0.5, 0.5, 0)
          local shaft = corner:lerp(mark.transform.world_position, 0.65)
          assert.is_true(picture:at(shaft.x, shaft.y) < 128, square.name)
          marks = marks + 1
        end
      end
    end
    assert.equal(3, marks)
  end)
end)
