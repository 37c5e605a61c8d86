local engine = require("engine")
local near = require("spec.support.near")
local render = require("engine.native.render")
local support = require("spec.support.game")

require("spec.support.graphics")

local vec3, draw = engine.vec3, engine.draw

describe("debug lines", function()
  local game

  local function ends()
    local points = {}
    for index = 0, game.lines.count - 1 do
      for _, point in ipairs({ game.lines.items[index].from, game.lines.items[index].to }) do
        table.insert(points, vec3(point[0], point[1], point[2]))
      end
    end
    return points
  end

  before_each(function()
    game = support.start({}, 33, 33)
  end)
  after_each(support.stop)

  it("show in their colour for one frame, or for the seconds given", function()
    local target = render.create_target(33, 33)
    finally(function()
      render.destroy_target(target)
    end)
    game.scene:create():add("Camera", { clear_color = engine.color(0, 0, 0) })
    local function middle()
      game:draw(target)
      local offset = (16 * 33 + 16) * 4
      return { render.read_target(target, 33, 33):byte(offset + 1, offset + 3) }
    end

    draw.line(vec3(-1, 0, -5), vec3(1, 0, -5), engine.color(1, 0, 0))
    assert.same({ 255, 0, 0 }, middle())
    support.step()
    assert.same({ 0, 0, 0 }, middle())

    draw.line(vec3(-1, 0, -5), vec3(1, 0, -5), nil, 0.49)
    support.step(29)
    assert.same({ 255, 255, 255 }, middle())
    support.step()
    assert.same({ 0, 0, 0 }, middle())
  end)

  it("outline boxes and spheres", function()
    draw.box(vec3(1, 2, 3), vec3(4, 5, 6))
    local corners = {}
    for _, point in ipairs(ends()) do
      local key = table.concat({ point:unpack() })
      corners[key] = (corners[key] or 0) + 1
    end
    for key in ("123 423 153 126 453 426 156 456"):gmatch("%d+") do
      assert.equal(3, corners[key])
    end

    support.step()
    draw.sphere(vec3.one, 2)
    assert.equal(96, game.lines.count)
    for _, point in ipairs(ends()) do
      near(2, point:distance(vec3.one))
    end
  end)
end)
