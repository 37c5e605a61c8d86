-- A game's own loop, on a made-up clock and display.

local Game = require("engine.runtime.game")
local engine = require("engine")
local fake = require("spec.support.fake_display")
local folders = require("spec.support.project")
local new_game_host = require("engine.launch.game_host")
local player = require("engine.dev.player")
local render = require("engine.native.render")
local window = require("engine.native.window")

require("spec.support.graphics")

local SCENE = [[
{ "objects": { "00000000000000a1": { "name": "Eye", "components": {
  "00000000000000c1": { "type": "Camera" } } } } }
]]

describe("a game's frames", function()
  local machine

  before_each(function()
    machine = fake.start({ hertz = 60, scripts = 0.001, picture = {} })
    fake.replace(window, "open", function()
      return true
    end)
    fake.replace(window, "enable_gamepads", function() end)
    fake.replace(window, "poll", function(timeout)
      local shown_at = machine.hidden and machine.shown_at or math.huge
      machine.now = math.min(machine.now + (timeout or 0), shown_at)
      machine.hidden = machine.hidden and machine.now < shown_at
    end)
    fake.replace(render, "scene", function()
      machine.gpu = machine.gpu + (machine.picture[engine.graphics.quality] or 0.002)
    end)
  end)
  after_each(function()
    fake.stop()
    folders.clean()
  end)

  --- Plays for some seconds, and returns what each frame saw, and the levels that were announced.
  local function play(settings, seconds, each_frame)
    local root = folders.folder({ ["project.json"] = settings, ["assets/main.scene"] = SCENE })
    local game_host, frames, start = new_game_host({}), {}, machine.now
    function game_host.stepped(game)
      frames[#frames + 1] = { at = machine.now - start, delta = engine.time.delta }
      machine.now, game.quitting = machine.now + machine.scripts, machine.now - start > seconds
      if each_frame then
        each_frame(machine.now - start)
      end
    end
    local levels = folders.logged(function()
      assert.equal(0, player({ project = root }, game_host))
    end)
    assert.is_nil(Game.current)
    for index, text in ipairs(levels) do
      levels[index] = text:match("^lluna: graphics quality is now '(%a+)'") or text
    end
    return frames, levels
  end

  local function come_at(rate, frames, first, last)
    assert.is_true((last or #frames) > (first or 3) + 5)
    for index = first or 3, last or #frames do
      assert.near(1 / rate, frames[index].delta, 1e-6)
    end
  end

  it("are as many as the machine allows, with no cap and no vsync", function()
    come_at(1 / 0.003, (play('{"vsync": false}', 0.1)))
  end)

  it("keep evenly to the project's cap, and then to a script's", function()
    local frames = play('{"vsync": false, "max_frame_rate": 50}', 2, function(now)
      machine.scripts = 0.001 + now * 1000 % 7 / 1000
      engine.graphics.max_frame_rate = now > 1 and 25 or engine.graphics.max_frame_rate
    end)
    come_at(50, frames, 3, 49)
    come_at(25, frames, 54)
  end)

  it("are never capped so low that the game slows down", function()
    local frames = play('{"max_frame_rate": 2}', 2)
    come_at(10, frames)
    assert.near(21, #frames, 1)
  end)

  it("do not rush after a stall", function()
    local frames = play('{"max_frame_rate": 50}', 1, function(now)
      machine.scripts = now > 0.2 and now < 0.23 and 0.3 or 0.001
    end)
    for index = 3, #frames do
      assert.is_true(frames[index].delta > 0.0179)
    end
  end)

  it("keep near the display's rate when vsync does not hold them", function()
    come_at(63, (play("{}", 0.5)))
    machine.hertz = nil
    come_at(250, (play("{}", 0.1)))
  end)

  it("go on undrawn while the window is hidden, and wake when it is shown", function()
    local swaps
    local frames, levels = play("{}", 6, function(now)
      if now > 0.5 and not swaps then
        machine.hidden, machine.shown_at, swaps = true, machine.now + 5.02, machine.swaps + 1
      elseif machine.hidden then
        assert.equal(swaps, machine.swaps)
      elseif swaps then
        machine.woke = machine.woke or machine.now - machine.scripts
      end
    end)
    come_at(30, frames, 40, 170)
    assert.near(machine.shown_at, machine.woke, 1e-6)
    assert.is_true(machine.swaps > swaps + 20)
    assert.same({}, levels)
  end)

  for name, after_swap in pairs({ ["in the swap"] = false, ["after the swap"] = true }) do
    for _, throttle in ipairs({ 1, 0.1, 0.05 }) do
      it(("cost no quality when the desktop holds each %g s %s"):format(throttle, name), function()
        local _, levels = play("{}", 8, function(now)
          machine.throttle, machine.after_swap = now > 0.5 and throttle or nil, after_swap
        end)
        assert.same({}, levels)
      end)
    end
  end

  it("do cost quality when the GPU takes as long", function()
    machine.picture = { ultra = 3, full = 1, high = 0.9, medium = 0.8, low = 0.5, lowest = 0.3 }
    assert.same({ "full", "high", "medium", "low", "lowest" }, (select(2, play("{}", 30))))
  end)

  it("cost no quality when scripts take as long", function()
    machine.scripts = 1
    assert.same({}, (select(2, play("{}", 30))))
  end)

  it("are held to the display's rate, unless the cap is lower", function()
    machine.hertz, machine.picture = 144, { ultra = 0.012 }
    assert.same({ "full" }, (select(2, play("{}", 3))))
    assert.same({}, (select(2, play('{"max_frame_rate": 60}', 3))))
  end)

  it("are held to 25 a second on a software renderer, or to the project's target", function()
    machine.software, machine.picture = true, { full = 0.03 }
    assert.same({}, (select(2, play("{}", 3))))
    assert.same({ "high" }, (select(2, play('{"target_frame_rate": 50}', 3))))
  end)
end)
