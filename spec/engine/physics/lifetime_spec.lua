local documents = require("spec.support.documents")
local editor_support = require("spec.support.editor")
local engine = require("engine")
local handle_count = require("engine.native.scene").handle_count
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3 = engine.vec3

--- One of everything that holds native memory.
local function furnish(scene)
  local floor, ball = scene:create("Floor"), scene:create("Ball")
  floor:add("MeshCollider", { mesh = "builtin:plane" })
  floor:add("BoxCollider", { trigger = true })
  ball.transform.position = vec3(0, 0.5, 0)
  ball:add("RigidBody", { mass = 3, lock_rotation = "xz" })
  ball:add("ConvexCollider", { mesh = "builtin:cube" })
  ball:add("SpringJoint", { connected = floor, length = 0.5 })
  scene:create("Walker"):add("CharacterController", { center = vec3(5, 0, 0) })
  return ball
end

describe("physics components", function()
  it("are saved, undone and inert in a document", function()
    finally(documents.close)
    local doc = documents.open()
    doc:edit("Furnish", furnish)
    doc = documents.reopen(doc)
    local ball = doc.scene:find("Ball")
    local body = ball:get("RigidBody")
    assert.same({ 3, "xz" }, { body.mass, body.lock_rotation })
    assert.equal(doc.scene:find("Floor"), ball:get("SpringJoint").connected)

    documents.set(doc, body, "mass", 5)
    doc:undo()
    assert.equal(3, body.mass)
    near(vec3.zero, body.velocity)
    assert.error_matches(function()
      body.velocity = vec3.up
    end, "only while a game is running")
  end)

  it("leave nothing behind in a thousand scene loads", function()
    local doc = documents.open()
    doc:edit("Furnish", furnish)
    doc:save()
    local text = documents.read(doc.path)
    documents.close()

    finally(support.stop)
    local game, spec = support.start({ ["assets/main.scene"] = text })
    local function load(times)
      for _ = 1, times do
        engine.load_scene("assets/main.scene")
        support.step()
        game.scene:find("Ball"):add("Ear")
        support.step(2)
        assert.equal("Ball trigger_enter Floor", spec.heard[2])
        spec.heard = {}
      end
      collectgarbage()
      collectgarbage()
      return handle_count(), collectgarbage("count")
    end
    local handles, kilobytes = load(200)
    local handles_after, kilobytes_after = load(1000)
    assert.equal(handles, handles_after)
    near(kilobytes, kilobytes_after, 500)
  end)

  it("run in Play, and are freed by Stop", function()
    finally(editor_support.close)
    local user = editor_support.open()
    user.document:edit("Furnish", furnish)
    local counts = {}
    for index = 1, 6 do
      user:key("f5")
      counts[index] = handle_count()
    end
    assert.is_true(counts[3] > counts[2] + 10)
    assert.same({ counts[2], counts[2] }, { counts[4], counts[6] })
    near(vec3(0, 0.5, 0), user.document.scene:find("Ball").transform.position)
  end)
end)
