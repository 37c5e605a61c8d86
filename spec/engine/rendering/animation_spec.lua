local animated_files = require("spec.support.animated_files")
local assets = require("engine.assets")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local vec3 = engine.vec3

local HALF = math.sqrt(0.5)
local RISE = { 0, 0, 0, 0, 1, 0 }

local CLIPS = {
  linear = { { "Shoulder", "translation", "LINEAR", { 0, 1 }, RISE } },
  step = { { "Shoulder", "translation", "STEP", { 0, 1 }, RISE } },
  -- Each key is a tangent in, a value and a tangent out.
  cubic = {
    {
      "Shoulder",
      "translation",
      "CUBICSPLINE",
      { 0, 2 },
      { 0, 9, 0, 0, 0, 0, 0, 1, 0, 0, -2, 0, 0, 1, 0, 0, 9, 0 },
    },
  },
  slide = { { "Shoulder", "translation", "LINEAR", { 0, 2 }, { 0, 0, 0, -2, 0, 0 } } },
  turn = { { "Shoulder", "rotation", "LINEAR", { 0, 1 }, { 0, 0, 0, 1, 0, 0, -HALF, -HALF } } },
  bend = { { "Elbow", "translation", "STEP", { 0 }, { 1, 1, 0 } } },
  swell = { { "Skin", "weights", "LINEAR", { 0, 1 }, { 0, 1 } } },
  leap = { { "Shoulder", "translation", "STEP", { 0 }, { -100, 0, 0 } } },
}

describe("an animated model", function()
  local arm, animator, shoulder

  before_each(function()
    local contents = animated_files.arm(CLIPS)
    contents["assets/lift.dae"] = animated_files.COLLADA
    studio.start(contents)
    arm = studio.scene:instantiate("assets/arm.gltf")
    animator, shoulder = arm:get("Animator"), arm:find("Shoulder").transform
  end)
  after_each(studio.stop)

  -- At a quarter of the cubic: 5/32 of the far value, 9/64 of 2 x 1 and -3/64 of 2 x -2.
  for name, case in pairs({ linear = { 15, 0.25 }, step = { 45, 0 }, cubic = { 30, 0.625 } }) do
    it("follows " .. name .. " keys", function()
      animator.clip = name
      studio.step(case[1])
      near(vec3(0, case[2], 0), shoulder.position)
    end)
  end

  it("turns evenly along the shorter arc, and carries what is attached to a bone", function()
    local sword = studio.scene:create("Sword", arm:find("Elbow"))
    animator:play("turn")
    studio.step(20)
    near(vec3(math.cos(math.pi / 6), 0.5, 0), sword.transform.world_position)
  end)

  it("loops, or finishes once and holds its last pose", function()
    local finished = {}
    animator.finished:connect(arm, function(name)
      finished[#finished + 1] = name
    end)
    animator:play("linear")
    studio.step(90)
    near(0.5, shoulder.position.y)

    animator:play("linear", { loop = false })
    studio.step(90)
    near(1, shoulder.position.y)
    assert.same({ "linear" }, finished)
    assert.is_nil(animator.playing)
  end)

  it("plays backwards, from a chosen time", function()
    animator.speed = -0.5
    animator:play("linear", { from = 0.75 })
    studio.step(60)
    near(0.25, animator.time)
  end)

  it("cross-fades, however often it is asked, and stops at rest", function()
    animator:play("bend")
    studio.step()
    for _ = 1, 15 do
      animator:play("linear", { fade = 1 })
      studio.step()
    end
    local elbow = arm:find("Elbow").transform
    near(0.75, elbow.position.y)
    near(0.25 * 0.25, shoulder.position.y)

    animator:stop()
    studio.step()
    near(vec3(1, 0, 0), elbow.world_position)
  end)

  it("blends clips of different lengths in step", function()
    animator:blend({ linear = 2, slide = 2 })
    studio.step(45)
    near(vec3(-0.5, 0.25, 0), shoulder.position)
  end)

  it("emits each event once a loop", function()
    local heard = {}
    animator.events = {
      { clip = "linear", time = 0, name = "left" },
      { clip = "linear", time = 0.5, name = "right" },
      { clip = "step", time = 0.2, name = "never" },
    }
    animator.event:connect(arm, function(name)
      heard[#heard + 1] = name
    end)
    animator:play("linear")
    studio.step(140)
    assert.same({ "left", "right", "left", "right", "left" }, heard)
  end)

  it("names the clip that it lacks", function()
    assert.error_matches(function()
      animator:play("lineer")
    end, "assets/arm.gltf has no clip 'lineer'.*linear")
    animator.clip = "none"
    assert.equal(1, #folders.logged(function()
      studio.step(3)
    end))
  end)

  it("is skinned, each instance by its own bones, in one draw", function()
    local other = studio.scene:instantiate("assets/arm.gltf")
    other.transform.position = vec3(-2, 0, 0)
    animator:play("bend")
    studio.step()
    local picture = studio.picture()
    picture:shows(1.9, 0.95, 255)
    picture:shows(1, 0.5, 255)
    picture:shows(1, 0, 0)
    picture:shows(-0.1, 0, 255)
    near(2, picture:area(), 0.02)
    assert.equal(2, studio.stats().draw_calls)
  end)

  it("is culled by where its bones are, and casts its shadow from there", function()
    arm.transform.position = vec3(98, 0, 1)
    studio.card({ roughness = 1 }, { 0, 0, 0 }, 4)
    studio.light("DirectionalLight", {}, { 0, 1, 1 })
    animator:play("leap")
    studio.step()
    local picture = studio.picture()
    picture:shows(-1, 0, 255)
    picture:shows(-1, -1, 0)
  end)

  it("morphs by a script's weights or a clip's", function()
    local deformer = arm:find("Skin"):get("MeshDeformer")
    deformer:set_weight("wide", 1)
    near(2, studio.picture():area(), 0.02)
    animator:play("swell")
    studio.step(30)
    near(1.5, studio.picture():area(), 0.02)
    animator:stop()
    studio.step()
    near(2, studio.picture():area(), 0.02)
    deformer.enabled = false
    near(1, studio.picture():area(), 0.02)
  end)

  it("carries on when a bone is destroyed, or its file changes", function()
    animator:play("linear")
    studio.step(15)
    arm:find("Elbow"):destroy()
    local faster =
      { linear = { { "Shoulder", "translation", "LINEAR", { 0, 1 }, { 0, 0, 0, 0, 2, 0 } } } }
    for path, bytes in pairs(animated_files.arm(faster)) do
      assert(files.write(assets.root() .. "/" .. path, bytes))
    end
    assets.invalidate("assets/arm.gltf")
    studio.step(15)
    near(1, shoulder.position.y)
    studio.picture():shows(1.9, 0, 255)
  end)

  it("moves by the import scale", function()
    assets.set_settings("assets/arm.gltf", { scale = 0.5, up_axis = "z" })
    local small = studio.scene:instantiate("assets/arm.gltf")
    small:get("Animator"):play("linear")
    studio.step(30)
    near(vec3(0.5, 0, -0.25), small:find("Elbow").transform.world_position)
  end)

  it("may come from Collada", function()
    local lift = studio.scene:instantiate("assets/lift.dae")
    local player = lift:get("Animator")
    player:play(player.clips[1])
    studio.step(30)
    near(2, player:duration(player.clips[1]))
    near(1, lift:find("Lift").transform.position.y)
  end)
end)
