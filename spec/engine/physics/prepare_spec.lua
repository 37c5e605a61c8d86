local engine = require("engine")
local physics = require("spec.support.physics")
local types = require("engine.scene.component_types")

local vec3 = engine.vec3

describe("preparing a collider's mesh ahead of its object", function()
  before_each(function()
    physics.start()
  end)
  after_each(physics.stop)

  local function prepare(name, values, siblings)
    return types.find(name).prepare(values, siblings)
  end

  --- A mesh that nothing has prepared: a bowl.
  local function bowl()
    local positions, indices, across = {}, {}, 40
    for row = 0, across do
      for column = 0, across do
        local x, z = column / 4 - 5, row / 4 - 5
        positions[#positions + 1] = vec3(x, (x * x + z * z) / 20, z)
        if row > 0 and column > 0 then
          local last, above = #positions, #positions - across - 1
          for _, corner in ipairs({ above - 1, last - 1, last, above - 1, last, above }) do
            indices[#indices + 1] = corner
          end
        end
      end
    end
    return engine.mesh({ positions = positions, indices = indices })
  end

  it("gives a job until the work is done, and none after that", function()
    local mesh = bowl()
    for _, name in ipairs({ "MeshCollider", "ConvexCollider" }) do
      local job = assert(prepare(name, { mesh = mesh }))
      assert.is_true(job:wait())
      job:cancel()
      assert.is_nil(prepare(name, { mesh = mesh }))
    end
  end)

  it("keeps the work while colliders come and go", function()
    local mesh = bowl()
    prepare("MeshCollider", { mesh = mesh }):wait()
    local object = physics.object("Bowl", vec3.zero)
    object:add("MeshCollider", { mesh = mesh })
    physics.step(1)
    object:destroy()
    physics.step(2)
    assert.is_nil(prepare("MeshCollider", { mesh = mesh }))
  end)

  it("takes the renderer's mesh, and the hull for a trigger or a dynamic body", function()
    for _, case in ipairs({ { trigger = true }, { motion = "dynamic" } }) do
      local mesh = bowl()
      local siblings = { MeshRenderer = { mesh = mesh }, RigidBody = { motion = case.motion } }
      prepare("MeshCollider", { trigger = case.trigger }, siblings):wait()
      assert.is_nil(prepare("ConvexCollider", { mesh = mesh }))
      assert.is_not_nil(prepare("MeshCollider", { mesh = mesh }))
    end
    assert.is_nil(prepare("MeshCollider", {}))
  end)

  it("changes no result, whether the job has ended, is running or was cancelled", function()
    local function play(finish)
      physics.stop()
      physics.start()
      local mesh = bowl()
      for _, name in ipairs(finish and { "MeshCollider", "ConvexCollider" } or {}) do
        local job = prepare(name, { mesh = mesh })
        job[finish](job)
      end
      physics.object("Bowl", vec3.zero):add("MeshCollider", { mesh = mesh })
      local _, chip = physics.body("Convex", vec3(3, 2, 1), {}, { mesh = mesh })
      chip.scale = vec3(0.1, 0.2, 0.1)
      physics.pass(1.5)
      assert.is_true(chip.position.y > -0.1 and chip.position.y < 1)
      return ("%a %a %a"):format(chip.position:unpack())
    end
    local unprepared = play()
    for _, finish in ipairs({ "wait", "done", "cancel" }) do
      assert.equal(unprepared, play(finish))
    end
  end)
end)
