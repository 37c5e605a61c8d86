-- Each way in which a sound can end or jump, judged by the greatest step between two samples.

local Game = require("engine.runtime.game")
local Guest = require("engine.native.guest")
local assets = require("engine.assets")
local engine = require("engine")
local games = require("spec.support.game")
local json = require("engine.core.json")
local native = require("engine.native.audio")
local project = require("engine.runtime.project")
local support = require("spec.support.audio")

local FRAME = native.LOOPBACK_RATE / 60

-- A crest of this tone is at the end of 17 frames, and of every 4 more. It steps by 0.001 itself.
local HERTZ, CREST, LEVEL = 15, 17, 0.5
local CREST_TIME = CREST / 60
local GREATEST_STEP = 0.01

local FILES = {
  ["assets/whole.wav"] = support.tone({ hertz = HERTZ, seconds = 2, rate = 8000 }),
  ["assets/stream.wav"] = support.tone({ hertz = HERTZ, seconds = 11, rate = 8000 }),
  ["assets/nothing.wav"] = support.tone({ levels = { 0 }, rate = 8000 }),
  ["assets/empty.scene"] = "{}",
}

local last, greatest

--- Renders a frame's samples, and gives the loudest.
local function render()
  local samples, loudest = native.render(FRAME), 0
  for index = 0, 2 * FRAME - 1 do
    local ear, sample = index % 2 + 1, samples[index]
    greatest = math.max(greatest, math.abs(sample - last[ear]))
    last[ear], loudest = sample, math.max(loudest, math.abs(sample))
  end
  return loudest
end

local function run(frames)
  local loudest
  for _ = 1, frames do
    games.step()
    loudest = render()
  end
  return loudest
end

local function crowd()
  local others = {}
  for index = 1, native.MAX_VOICES do
    others[index] = support.source({ clip = "assets/nothing.wav", loop = true, volume = 2 })
  end
  return others
end

--- Each is done at a crest. `silent` ones leave nothing playing, and `after` is done 4 frames on.
local WAYS = {
  ["stops"] = { silent = true, "stop" },
  ["restarts"] = { "play" },
  ["pauses and resumes"] = { silent = true, "pause", after = "play" },
  ["seeks"] = { { time = 1 + 3 / 60 } },
  ["starts in mid-wave"] = { silent = true, "stop", { time = CREST_TIME }, after = "play" },
  ["gets another clip"] = { silent = true, { clip = "assets/nothing.wav" } },
  ["is disabled"] = { silent = true, { enabled = false } },
  ["begins to loop"] = { { loop = true } },
  ["becomes 3D"] = { { spatial = true } },
  ["changes pitch"] = { { pitch = 2 } },
  ["is destroyed"] = {
    silent = true,
    function(speaker)
      speaker.object:destroy()
    end,
  },
  ["goes with its scene, and its clip is freed"] = {
    silent = true,
    function()
      engine.load_scene("assets/empty.scene")
    end,
  },
  ["has its file reloaded"] = {
    function(speaker)
      assets.invalidate(speaker.clip.path)
    end,
  },
  ["leaps out of range and back"] = {
    silent = true,
    { spatial = true },
    function(speaker)
      speaker.object.transform.position = engine.vec3(100, 0, 0)
    end,
    after = function(speaker)
      speaker.object.transform.position = engine.vec3(1, 0, 0)
    end,
  },
  ["is held by its bus"] = {
    silent = true,
    function()
      engine.audio.bus("effects").paused = true
    end,
    after = function()
      engine.audio.bus("effects").paused = false
    end,
  },
  ["is frozen by the editor"] = {
    silent = true,
    function()
      native.suspend(true)
    end,
    after = function()
      native.suspend(false)
    end,
  },
  ["loses its voice and regains it"] = {
    silent = true,
    function()
      _G.spec.others = crowd()
    end,
    after = function()
      _G.spec.others[1]:stop()
    end,
  },
}

local function act(speaker, action)
  if type(action) == "string" then
    speaker[action](speaker)
  elseif type(action) == "function" then
    action(speaker)
  else
    local key, value = next(action)
    speaker[key] = value
  end
end

for _, clip in ipairs({ "assets/whole.wav", "assets/stream.wav" }) do
  describe(clip .. " makes no click", function()
    before_each(function()
      local fields = { clip = clip, spatial = false }
      local radio = { components = { c = { type = "AudioSource", fields = fields } } }
      FILES["assets/radio.scene"] = json.encode({ objects = { a = radio } })
      support.start(FILES)
      last, greatest = { 0, 0 }, 0
    end)
    after_each(support.stop)

    local function play_to_crest()
      local speaker = support.source({ clip = clip, spatial = false })
      run(CREST)
      assert.is_true(last[1] > LEVEL / 2)
      return speaker
    end

    for name, way in pairs(WAYS) do
      it("when it " .. name, function()
        local speaker = play_to_crest()
        for _, action in ipairs(way) do
          act(speaker, action)
        end
        assert.equal(way.silent or false, run(4) == 0)
        if way.after then
          act(speaker, way.after)
          assert.is_true(run(4) > 0.1)
        end
        assert.near(0, greatest, GREATEST_STEP)
      end)
    end

    it("when its game ends", function()
      play_to_crest()
      Game.current:stop()
      assert.is_true(render() > 0.1)
      assert.equal(0, render())
      assert.near(0, greatest, GREATEST_STEP)
    end)

    it("when Play is abandoned", function()
      require("spec.support.graphics")
      local targets = require("engine.native.render")
      local frame = { elapsed = 1 / 60, events = {}, width = 8, height = 8 }
      frame.target = targets.create_target(8, 8)
      local guest = Guest.new("editor.play.guest")
      guest:resume({ project = project.root, scene = "assets/radio.scene", width = 8, height = 8 })
      guest:resume(frame)
      run(CREST)
      assert.is_true(last[1] > LEVEL / 2)
      guest:destroy()
      targets.destroy_target(frame.target)
      assert.equal(0, run(2))
      assert.near(0, greatest, GREATEST_STEP)
    end)

    it("when all the other voices restart with it", function()
      local speaker, others = play_to_crest(), crowd()
      table.remove(others):stop()
      run(4)
      assert.is_true(last[1] > LEVEL / 2)
      speaker:play()
      for _, other in ipairs(others) do
        other:play()
      end
      run(2)
      assert.near(0, greatest, GREATEST_STEP)
    end)
  end)
end
