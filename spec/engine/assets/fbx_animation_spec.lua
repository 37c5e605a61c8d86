local engine = require("engine")
local fbx = require("spec.support.fbx_files")
local games = require("spec.support.game")
local importing = require("spec.support.fbx_import")
local near = require("spec.support.near")

local T, R, S = "Lcl Translation", "Lcl Rotation", "Lcl Scaling"
local KEY, vec3 = fbx.KEY, engine.vec3
local CLOSE = 2e-3

--- Where the corner of the sail that rests at (1, 0, 0) is at that time.
local function tip_at(top, time)
  importing.pose(top, time)
  return top:find("Sail").transform:point_to_world(vec3(1, 0, 0))
end

describe("an FBX's curve", function()
  after_each(games.stop)

  for name, case in pairs({
    ["is linear"] = { { 0, 0, 2, 4 }, 0.5, 1 },
    ["holds until its next key"] = { { 0, 0, 1, 4, 2, 0, flags = KEY.step }, 0.99, 0, 1, 4 },
    ["steps at once"] = { { 0, 0, 1, 4, flags = KEY.step_next }, 0, 0, 0.01, 4 },
    ["eases in and out"] = { { 0, 0, 1, 1, flags = KEY.flat_ends }, 0.25, 0.15625 },
    ["has automatic tangents"] = { { 0, 0, 1, 1, 2, 4, flags = KEY.automatic }, 0.5, 0.375 },
    ["has tension"] = {
      { 0, 0, 1, 1, 2, 2, flags = KEY.tcb, data = { 1, 0, 0, 0 } },
      1.25,
      1.15625,
    },
    ["overshoots equal keys"] = {
      { 0, 0, 1, 0, flags = KEY.user, data = { 2, -2, 0, 0 } },
      0.5,
      0.5,
    },
    ["has weighted tangents"] = {
      { 0, 0, 1, 1, flags = KEY.weighted, data = { 0, 0, fbx.weights(0.75, 0.25), 0 } },
      0.6875,
      0.5,
    },
  }) do
    for _, form in ipairs({ "binary", "text" }) do
      it(name .. ", in " .. form, function()
        local file = fbx.new(nil, { version = 7700 })
        file:animate(file:take("Go", 0, 2), file:mesh("Sail"), T, { Y = case[1] })
        local top = importing.place(file[form](file))
        for index = 2, #case, 2 do
          near(vec3(1, case[index + 1], 0), tip_at(top, case[index]), CLOSE)
        end
      end)
    end
  end

  it("turns more than once between two keys, about its pivot", function()
    local file = fbx.new()
    local sail = file:mesh("Sail", { RotationPivot = { 2, 0, 0 } })
    file:animate(file:take("Spin", 0, 2), sail, R, { Z = { 0, 0, 2, 720 } })
    local top = importing.place(file)
    for _, time in ipairs({ 0.1, 0.25, 0.6, 1.37 }) do
      local angle = time * 2 * math.pi
      near(vec3(2 - math.cos(angle), -math.sin(angle), 0), tip_at(top, time), CLOSE)
    end
  end)

  it("takes the short way between frames whose angles leap", function()
    local file = fbx.new()
    file:animate(file:take("Baked", 0, 1), file:mesh("Sail"), R, { Z = { 0, 179, 0.04, -179 } })
    near(vec3(-1, 0, 0), tip_at(importing.place(file), 0.02), CLOSE)
  end)

  it("turns with its node's order and pre-rotation", function()
    local file = fbx.new()
    local sail =
      file:mesh("Sail", { [R] = { 90, 0, 0 }, RotationOrder = 5, PreRotation = { 0, 90, 0 } })
    file:animate(file:take("Go", 0, 1), sail, R, { Z = { 0, 0, 1, 90 } })
    near(vec3(1, 0, 0), tip_at(importing.place(file), 1), CLOSE)
  end)

  it("may stretch a parent whose child makes up for that", function()
    local file = fbx.new()
    local arm = file:node("Arm")
    file:mesh("Sail", { [T] = { 1, 0, 0 }, [R] = { 0, 0, 45 }, InheritType = 2 }, arm)
    file:animate(file:take("Reach", 0, 1), arm, S, { X = { 0, 1, 1, 5 } })
    near(vec3(3.7071, 0.7071, 0), tip_at(importing.place(file), 0.5), CLOSE)
  end)
end)

describe("an FBX's take", function()
  after_each(games.stop)

  it("is a clip from its start to its end, whatever keys lie beyond", function()
    local file = fbx.new()
    file:animate(file:take("Late", 2, 3), file:mesh("Sail"), T, { Y = { 0, 0, 10, 10 } })
    file:take("Empty", 0, 1)
    local top = importing.place(file)
    assert.same({ "Late" }, top:get("Animator").clips)
    near(1, top:get("Animator"):duration("Late"))
    near(vec3(1, 2.5, 0), tip_at(top, 0.5), CLOSE)
  end)

  for name, case in pairs({
    ["adds a layer by its weight"] = { T, { Weight = 50 }, vec3(1, 25, 0) },
    ["lets a layer override"] = { T, { BlendMode = 1 }, vec3(1, 30, 0) },
    ["fades to a layer"] = { T, { BlendMode = 2, Weight = 25 }, vec3(1, 15, 0) },
    ["leaves out a muted layer"] = { T, { Mute = 1 }, vec3(1, 10, 0) },
  }) do
    it(name, function()
      local file = fbx.new()
      local sail = file:mesh("Sail")
      local base, take = file:take("Go", 0, 1)
      file:animate(base, sail, case[1], { Y = { 0, 0, 1, 10 } })
      file:animate(file:animation_layer(take, case[2]), sail, case[1], { Y = { 0, 30 } })
      near(case[3], tip_at(importing.place(file), 1), CLOSE)
    end)
  end

  it("turns by one layer after another, and multiplies their scales", function()
    local file = fbx.new()
    local sail = file:mesh("Sail", { RotationOrder = 3 })
    local base, take = file:take("Go", 0, 1)
    local upper = file:animation_layer(take)
    file:animate(base, sail, R, { X = { 0, 0, 1, 90 } })
    file:animate(upper, sail, R, { Z = { 0, 30 } })
    file:animate(base, sail, S, { X = { 0, 2 } })
    file:animate(upper, sail, S, { X = { 0, 3 } })
    local top, model = importing.place(file)
    near(vec3(6 * math.cos(math.pi / 6), 0, 3), tip_at(top, 1), CLOSE)
    assert.same({ "the animation layers of 'Go' are merged into one clip" }, model.warnings)
  end)

  it("says which properties it cannot play, and is silent about those that stay still", function()
    local file = fbx.new()
    local sail = file:mesh("Sail")
    local layer = file:take("Go", 0, 2)
    local cycle = { "Post-Extrapolation", {}, fbx.record("Type", ("R"):byte()) }
    file:animate(layer, sail, T, { X = { 0, 0, 1, 1, extra = cycle } })
    file:animate(layer, sail, "Visibility", { Visibility = { 0, 1, 1, 0 } })
    file:animate(layer, file:mesh("Mast"), "Visibility", { Visibility = { 0, 1, 1, 1 } })
    file:animate(layer, file:material(sail, "Cloth"), "DiffuseColor", { X = { 0, 0, 1, 1 } })
    assert.same({
      "the extrapolation of curves in 'Go' is not imported; bake the animation",
      "the animation of the Visibility of 'Sail' is not imported",
      "the animation of the DiffuseColor of 'Cloth' is not imported",
    }, importing.warnings(file))
  end)
end)
