local easing = require("engine.features.gameplay.easing")
local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.game")

local vec3, quat, color = engine.vec3, engine.quat, engine.color

describe("a tween", function()
  local game, object

  before_each(function()
    game = support.start()
    object = game.scene:create()
  end)
  after_each(support.stop)

  it("moves numbers, vectors, rotations and colours, and ends exactly on its values", function()
    local light, transform = object:add("PointLight", { range = 1 }), object.transform
    local turned, ended = quat.axis_angle(vec3.up, 2), {}
    engine.tween(object, transform, { position = vec3(4, 0, 8), rotation = turned }, 1)
    local tween = engine.tween(object, light, { range = 0.3, color = color(0, 0, 1) }, 1)
    tween.ended:connect(object, function(finished)
      table.insert(ended, { finished, engine.time.frame })
    end)

    support.step(15)
    near(vec3(1, 0, 2), transform.position)
    near(quat.axis_angle(vec3.up, 0.5), transform.rotation)
    near(color(0.75, 0.75, 1), light.color)
    support.step(60)
    assert.equal(0.3, light.range)
    assert.same({ { true, 60 } }, ended)
  end)

  it("follows its ease, from the value that it finds after its delay", function()
    local target = { named = 0, own = 0 }
    engine.tween(object, target, { named = 20 }, 1, { ease = "in_quad", delay = 0.5 })
    engine.tween(object, target, { own = 1 }, 4, { ease = math.sqrt })
    support.step(10)
    target.named = 4
    support.step(50)
    near(8, target.named)
    near(0.5, target.own)
  end)

  it("loops, and goes back and forth with yoyo", function()
    local target = { again = 0, back = 0, endless = 0 }
    engine.tween(object, target, { again = 1 }, 1, { loops = 2 })
    engine.tween(object, target, { back = 1 }, 1, { loops = 2, yoyo = true })
    engine.tween(object, target, { endless = 1 }, 1, { loops = math.huge })
    support.step(75)
    near(vec3(0.25, 0.75, 0.25), vec3(target.again, target.back, target.endless))
    support.step(75)
    near(vec3(1, 0, 0.5), vec3(target.again, target.back, target.endless))
  end)

  it("takes a field over from an earlier one, which goes on with its others", function()
    local target = { x = 0, y = 0, z = 0 }
    engine.tween(object, target, { x = 10, y = 10 }, 2)
    local replaced = engine.tween(object, target, { z = 10 }, 2)
    support.step(30)
    engine.tween(object, target, { x = -1, z = -1 }, 0)
    support.step(30)
    near(vec3(-1, 5, -1), vec3(target.x, target.y, target.z))
    assert.is_false(replaced:is_running())
  end)

  it("stays inside a field's range, and ends quietly with its target", function()
    local lamp = game.scene:create()
    local light = lamp:add("PointLight")
    local fade = engine.tween(object, light, { intensity = 0 }, 1, { ease = "out_back" })
    local move = engine.tween(object, lamp.transform, { scale = vec3.zero }, 1)
    support.step(40)
    assert.same({ 0, true }, { light.intensity, fade:is_running() })

    lamp:destroy()
    local messages = require("spec.support.project").logged(function()
      support.step(2)
    end)
    assert.same({ {}, false, false }, { messages, fade:is_running(), move:is_running() })
  end)

  it("can bring a paused game back up to speed", function()
    engine.time.scale = 0
    engine.tween(object, engine.time, { scale = 1 }, 1, { unscaled = true })
    support.step(30)
    near(0.5, engine.time.scale)
  end)

  it("refuses at once what it could not do", function()
    for problem, call in pairs({
      ["'position' must be a vec3, not 3"] = { object.transform, { position = 3 }, 1 },
      ["'x' cannot be tweened: it is nil"] = { {}, { x = 3 }, 1 },
      ["there is no ease 'in_qaud'; did you mean 'in_quad'?"] = { {}, {}, 1, { ease = "in_qaud" } },
      ["the duration must be a number of seconds, from 0 up, not nil"] = { {}, {} },
    }) do
      assert.has_error(function()
        engine.tween(object, unpack(call))
      end, problem)
    end
  end)
end)

describe("an ease", function()
  it("runs from 0 to 1 without a jump", function()
    for name, curve in pairs(easing) do
      near(0, curve(0), 1e-9)
      near(1, curve(1), 1e-9)
      for step = 1, 1000 do
        assert(math.abs(curve(step / 1000) - curve((step - 1) / 1000)) < 0.03, name)
      end
    end
  end)

  it("has the usual shape", function()
    near(0.875, easing.out_cubic(0.5))
    near(0.125, easing.in_out_quad(0.25))
    near(1.1, easing.out_back(0.58), 1e-3)
    near(1, easing.out_bounce(4 / 11))
    near(0.75, easing.out_bounce(6 / 11))
  end)
end)
