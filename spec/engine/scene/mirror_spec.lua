local engine = require("engine")
local listener = require("engine.features.audio.listener")
local near = require("spec.support.near")
local support = require("spec.support.game")

local vec3, quat = engine.vec3, engine.quat

local SCALES = { vec3(-2, 1, 0.5), vec3(1, 3, -1), vec3(2, 1, 3) }
for index = 0, 7 do
  local x, y, z = index % 2, math.floor(index / 2) % 2, math.floor(index / 4)
  SCALES[#SCALES + 1] = vec3(1 - 2 * x, 1 - 2 * y, 1 - 2 * z)
end

describe("under mirrors", function()
  local scene

  before_each(function()
    scene = support.start().scene
  end)
  after_each(support.stop)

  local function create(parent, scale, rotation)
    local object = scene:create("Object", parent)
    local transform = object.transform
    transform.position, transform.scale, transform.rotation = vec3(1, 2, 3), scale, rotation
    return object
  end

  --- Checks an object of each scale, alone and below two turned parents with each scale.
  local function for_each(check)
    for _, own in ipairs(SCALES) do
      check(create(nil, own, quat.euler(0.3, 2.1, -0.4)).transform, true)
      for index, outer in ipairs(SCALES) do
        local top = create(nil, outer, quat.euler(0.5, -1, 0.2))
        local middle = create(top, vec3(1, index % 2 * 2 - 1, 1), quat.euler(-0.2, 0.7, 1))
        check(create(middle, own, quat.euler(0.3, 2.1, -0.4)).transform, index > 3)
      end
    end
  end

  local function drawn(transform, axis)
    return transform:vector_to_world(axis):normalized()
  end

  it("forward, right and up are the axes that are drawn", function()
    for_each(function(transform, is_square)
      near(drawn(transform, vec3.forward), transform.forward)
      if is_square then
        near(drawn(transform, vec3.right), transform.right)
        near(drawn(transform, vec3.up), transform.up)
      end
      near(
        vec3(1, 2, 3),
        transform:direction_from_world(transform:direction_to_world(vec3(1, 2, 3)))
      )
      near(
        vec3.right,
        transform:direction_from_parent(transform:vector_to_parent(vec3.right)):normalized()
      )
      near(transform:vector_to_parent(vec3.up):normalized(), transform:direction_to_parent(vec3.up))
      near(vec3(1, 2, 3), transform:vector_from_parent(transform:vector_to_parent(vec3(1, 2, 3))))
    end)
  end)

  it("look_at aims the drawn -Z, and keeps the drawn Y upright", function()
    for_each(function(transform)
      for _, offset in ipairs({ vec3(2, 0, -10), vec3(5, 1, 5), vec3(10, 0, 0) }) do
        transform:look_at(transform.world_position + offset)
        near(offset:normalized(), drawn(transform, vec3.forward))
        assert.near(0, drawn(transform, vec3.up):dot(offset:cross(vec3.up):normalized()), 1e-4)
        assert.is_true(transform.up.y > 0.9)
      end
    end)
  end)

  it("world_rotation reads as it was set, and makes up the matrix with world_scale", function()
    for_each(function(transform, is_square)
      local wanted = quat.euler(1, 2.5, -0.7)
      transform.world_rotation = wanted
      assert.near(1, math.abs(wanted:dot(transform.world_rotation)), 1e-6)
      if is_square then
        local arm = vec3(1, 2, 3)
        near(transform:vector_to_world(arm), wanted * (arm * transform.world_scale))
      end
    end)
  end)

  it("a rotation from quat.look aims an object whose parent is mirrored in any axis", function()
    for _, scale in ipairs(SCALES) do
      local transform = create(create(nil, scale, quat.euler(0, 1, 0)), vec3.one, quat()).transform
      transform.world_rotation = quat.look(vec3(3, 0, 4))
      near(vec3(0.6, 0, 0.8), drawn(transform, vec3.forward))
    end
  end)

  it("a parent with a scale of zero still turns its children", function()
    local transform =
      create(create(nil, vec3.zero, quat.euler(0, 1, 0)), vec3.one, quat()).transform
    near(quat.euler(0, 1, 0) * vec3.forward, transform.forward)
    transform:look_along(vec3.right)
    near(vec3.right, transform.forward)
  end)

  it("an object keeps its shape when it leaves or enters one", function()
    local mirror = create(nil, vec3(2, 2, -2), quat.euler(1, 2, 3))
    for_each(function(transform, is_square)
      local corner = transform:point_to_world(vec3(1, 2, 3))
      for _, parent in ipairs(is_square and { mirror, false } or {}) do
        transform.object.parent = parent or nil
        near(corner, transform:point_to_world(vec3(1, 2, 3)))
      end
    end)
  end)

  it("cameras and listeners face forward", function()
    for_each(function(transform)
      local camera = transform.object:add("Camera")
      near(drawn(transform, vec3.forward), select(2, camera:screen_ray(engine.vec2(160, 90))))
      local _, rotation = listener.pose(scene)
      near(transform.forward, rotation * vec3.forward)
      near(transform.up, rotation * vec3.up)
      camera.enabled = false
    end)
  end)

  it("timed text faces the camera, and reads from left to right", function()
    local viewer = create(nil, vec3.one, quat.euler(-0.3, 2, 0))
    viewer:add("Camera")
    for index = 4, #SCALES do
      local label = create(create(nil, SCALES[index], quat.euler(0, 1, 0)), vec3.one, quat())
      label:add("TimedText", { face_camera = true })
      support.step(2)
      near(viewer.transform.right, drawn(label.transform, vec3.right))
      near(viewer.transform.up, drawn(label.transform, vec3.up))
    end
  end)
end)
