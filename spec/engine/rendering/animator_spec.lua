-- When an Animator poses, how it fades and blends, and when its events fire.

local animated_files = require("spec.support.animated_files")
local engine = require("engine")
local games = require("spec.support.game")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local near = require("spec.support.near")

-- The shoulder's x is walk's weight times its phase, its y is the same of run, and its z is pose's
-- weight. The elbow's y is run's weight, and its z is walk's.
local CLIPS = {
  walk = {
    { "Shoulder", "translation", "LINEAR", { 0, 1 }, { 0, 0, 0, 1, 0, 0 } },
    { "Elbow", "translation", "STEP", { 0 }, { 1, 0, 1 } },
  },
  run = {
    { "Shoulder", "translation", "LINEAR", { 0, 0.5 }, { 0, 0, 0, 0, 1, 0 } },
    { "Elbow", "translation", "STEP", { 0 }, { 1, 1, 0 } },
  },
  pose = { { "Shoulder", "translation", "STEP", { 0 }, { 0, 0, 1 } } },
}

local HOOKS = [[
local Hooks = require("engine").behaviour("Hooks", {})
for _, hook in ipairs({ "start", "fixed_update", "update", "late_update", "destroy" }) do
  Hooks[hook] = function(self)
    local action = spec[self.object.name .. " " .. hook]
    if action then action(self.object) end
  end
end
return Hooks
]]

describe("an Animator", function()
  local scene, spec, arm, animator, heard

  local function spawn()
    arm = scene:instantiate("assets/arm.gltf")
    arm.name, animator = "Arm", arm:get("Animator")
    animator.event:connect(arm, function(name)
      heard[#heard + 1] = name
    end)
    animator.finished:connect(arm, function(name)
      heard[#heard + 1] = name .. " finished"
    end)
  end

  local function shoulder()
    return arm:find("Shoulder").transform.position
  end

  local function weights()
    local elbow = arm:find("Elbow").transform.position
    return { walk = elbow.z, run = elbow.y, pose = shoulder().z }
  end

  local function each_frame(seconds, action)
    for frame = 1, math.floor(seconds * games.frame_rate + 0.5) do
      action(frame)
      games.step()
    end
  end

  local function once(hook, action)
    spec["Director " .. hook] = function()
      spec["Director " .. hook] = nil
      action()
    end
  end

  before_each(function()
    local contents = animated_files.arm(CLIPS)
    contents["assets/hooks.lua"] = HOOKS
    local placed = { name = "Arm", prefab = "assets/arm.gltf" }
    placed.components = { hooks = { type = "Hooks" } }
    contents["assets/next.scene"] = json.encode({ objects = { arm = placed } })
    scene, spec, heard = games.start(contents).scene, _G.spec, {}
    scene:create("Director"):add("Hooks")
    spawn()
    games.step()
  end)
  after_each(games.stop)

  describe("shows no bind pose", function()
    local function plays_in_start()
      spec["Arm start"] = function(object)
        object:get("Animator"):play("pose", { fade = 0.2 })
      end
    end

    local CASES = {
      ["played"] = function()
        animator:play("pose")
      end,
      ["stopped and played"] = function()
        animator:stop()
        animator:blend({ pose = 1 })
      end,
      ["spawned and played in start"] = function()
        spawn()
        arm:add("Hooks")
        plays_in_start()
      end,
      ["spawned with a clip"] = function()
        spawn()
        animator.clip = "pose"
      end,
      ["spawned with one clip and given another in start"] = function()
        spawn()
        animator.clip = "walk"
        arm:add("Hooks")
        spec["Arm start"] = function()
          animator:play("pose")
        end
      end,
      ["played and enabled"] = function()
        arm.enabled = false
        animator:play("pose")
        arm.enabled = true
      end,
    }
    for name, action in pairs(CASES) do
      for _, hook in ipairs({ "fixed_update", "update", "late_update", "destroy", "task" }) do
        it(("when it is %s from %s"):format(name, hook), function()
          once(hook, action)
          if hook == "destroy" then
            scene:find("Director"):destroy()
          elseif hook == "task" then
            engine.after(arm, 0, action)
          end
          games.step()
          near(1, weights().pose)
        end)
      end
    end

    it("in the first frame of another scene", function()
      plays_in_start()
      engine.load_scene("assets/next.scene")
      games.step()
      arm = scene:find("Arm")
      near(1, weights().pose)
    end)
  end)

  it("leaves a bone as late_update put it, though that plays in every frame", function()
    animator:play("walk")
    spec["Director late_update"] = function()
      animator:blend({ walk = 1, run = engine.time.now })
      arm:find("Shoulder").transform.position = engine.vec3(7, 0, 0)
    end
    games.step(3)
    near(7, shoulder().x)
  end)

  it("fades in from a rest pose that has been seen", function()
    animator:play("pose", { fade = 1 })
    games.pass(0.25)
    near(0.25, weights().pose)
  end)

  for _, rate in ipairs({ 30, 60, 144 }) do
    describe(("at %d frames a second"):format(rate), function()
      before_each(function()
        games.frame_rate = rate
      end)

      it("fades into a restart of the clip that is playing", function()
        animator:play("walk")
        games.pass(0.5)
        animator:play("walk", { from = 0, fade = 1 / 3 })
        games.pass(1 / 6)
        near((2 / 3 + 1 / 6) / 2, shoulder().x)
        near(1 / 6, animator.time)
      end)

      it("fades into a restart of a clip that has finished", function()
        animator:play("walk", { loop = false })
        games.pass(1.5)
        animator:play("walk", { loop = false, fade = 1 })
        games.pass(0.5)
        near(0.75, shoulder().x)
      end)

      for _, hook in ipairs({ "update", "fixed_update", "late_update" }) do
        it("plays a clip that does not loop once, if asked in every " .. hook, function()
          animator.events = { { clip = "run", time = 0, name = "go" } }
          spec["Director " .. hook] = function()
            animator:play("run", { loop = false, fade = 0.1 })
          end
          games.pass(2)
          assert.same({ "go", "run finished" }, heard)
          near(1, shoulder().y)
        end)
      end

      it("plays a blend that does not loop once, from its start", function()
        animator:play("pose")
        each_frame(2, function()
          animator:blend({ walk = 3, run = 1 }, { loop = false })
        end)
        assert.same({ "walk finished" }, heard)
        near(engine.vec3(0.75, 0.25, 0), shoulder())
      end)

      it("ends a fade on time, however the weights swing", function()
        animator:play("pose")
        games.step()
        local function swing(frame)
          animator:blend({ walk = 1 + frame % 2 * 9, run = 5 }, { fade = 1 / 3 })
        end
        each_frame(1 / 6, swing)
        near(0.5, weights().pose)
        each_frame(1 / 6, swing)
        near(0, weights().pose)
      end)

      it("follows weights that drift, and fades to ones that leap", function()
        local pace
        each_frame(1, function(frame)
          pace = frame / rate / 2
          animator:blend({ walk = 1 - pace, run = pace }, { fade = 1 / 3 })
        end)
        near(0.5, weights().run)

        each_frame(0.5, function()
          animator:blend({ walk = 1, run = 1 }, { fade = 1 / 3 })
        end)
        each_frame(1 / 6, function()
          animator:blend({ walk = 0, run = 1 }, { fade = 1 / 3 })
        end)
        near(0.75, weights().run)
      end)

      it("keeps a blend in step as clips join it, leave it and fade out", function()
        local function check(seconds)
          each_frame(seconds, function()
            local now, at = weights(), shoulder()
            near(at.x * now.run, at.y * now.walk)
          end)
        end
        animator:play("walk")
        games.pass(1 / 3)
        animator:play("run", { fade = 1 })
        games.pass(1 / 6)
        animator:blend({ walk = 1, run = 1 })
        games.step()
        check(0.5)
        for _, mix in ipairs({ { walk = 1 }, { run = 1 }, { walk = 1, run = 2 } }) do
          animator:blend(mix, { fade = 0.5 })
          check(1 / 3)
        end
        animator:play("pose", { fade = 1 })
        check(0.5)
        animator:blend({ walk = 1, run = 1 }, { fade = 0.5 })
        check(1)
      end)

      for _, speed in ipairs({ 1, -1, 10, 300, -300 }) do
        it(("emits each event once a pass, in order, at speed %d"):format(speed), function()
          local events, expected = {}, {}
          for frame = 30, 0, -1 do
            table.insert(events, { clip = "walk", time = frame / 30, name = tostring(frame) })
          end
          for index = 0, 31 * 3 * math.abs(speed) - 1 do
            expected[index + 1] = tostring(speed > 0 and index % 31 or 30 - index % 31)
          end
          animator.events, animator.speed = events, speed
          animator:play("walk")
          games.pass(3)
          assert.equal(table.concat(expected, " "), table.concat(heard, " "))
        end)
      end

      it("emits only what is left of a clip that does not loop", function()
        animator.events = {
          { clip = "walk", time = 9, name = "end" },
          { clip = "walk", time = 0.5, name = "middle" },
          { clip = "walk", time = 0.25, name = "early" },
          { clip = "pose", time = 0, name = "struck" },
        }
        animator:play("walk", { loop = false, from = 0.5 })
        games.pass(1)
        animator.speed = -1
        games.pass(1.5)
        animator:play("pose")
        games.pass(0.5)
        local forwards, backwards = "middle,end,walk finished", "middle,early,walk finished"
        assert.equal(forwards .. "," .. backwards .. ",struck", table.concat(heard, ","))
      end)

      it("emits a step once a pass, while the lead of a blend changes hands", function()
        animator.events = {
          { clip = "walk", time = 0.2, name = "step" },
          { clip = "walk", time = 0.9, name = "step" },
          { clip = "run", time = 0.2, name = "step" },
          { clip = "run", time = 0.35, name = "step" },
        }
        local lead = 1e-9
        each_frame(7.5, function(frame)
          lead = frame % (rate / 6) == 0 and -lead or lead
          animator:blend({ walk = 1 + lead, run = 1 })
        end)
        assert.equal(2 * 10, #heard)
      end)

      it("emits nothing for a clip that is fading out", function()
        animator.events =
          { { clip = "walk", time = 0.75, name = "old" }, { clip = "run", time = 0, name = "new" } }
        animator:play("walk")
        games.pass(0.5)
        animator:play("walk", { from = 0, fade = 1 })
        games.pass(0.5)
        animator:play("run", { fade = 1 })
        games.pass(1)
        assert.same({ "new", "new" }, heard)
      end)
    end)
  end

  it("starts a clip again when it is played from `finished`, or after `stop`", function()
    animator.finished:connect(arm, function()
      animator:play("run", { loop = false })
    end)
    animator:play("run", { loop = false })
    games.pass(1.25)
    assert.same({ "run finished", "run finished" }, heard)
    animator:stop()
    animator:play("run")
    assert.equal(0, animator.time)
  end)

  it("heeds only the last of a frame's calls", function()
    animator:play("pose")
    games.step()
    each_frame(0.5, function()
      animator:play("run")
      animator:play("walk", { fade = 0.5, loop = false })
    end)
    near(engine.vec3(0.5, 0, 0), shoulder())
  end)

  it("reports an event that names a missing clip, once", function()
    local report = "the event 'step' never fires: assets/arm.gltf has no clip 'wlak'; "
      .. "did you mean 'walk'? (for the Animator on 'Arm')"
    table.insert(animator.events, { clip = "wlak", time = 0, name = "step" })
    assert.same(
      { report },
      logged(function()
        each_frame(0.1, function(frame)
          animator.speed, animator.clip = frame, "run"
        end)
      end)
    )
  end)
end)
