-- A made-up clock, display and GPU, so that specs of pacing time nothing real.

local Collector = require("engine.runtime.collector")
local display = require("engine.native.display")
local render = require("engine.native.render")
local window = require("engine.native.window")

local fake = {}

local replaced = {}

-- The presenter remembers times, so the clock goes on from one spec to the next.
local latest = 0

function fake.replace(module, name, replacement)
  table.insert(replaced, 1, { module, name, module[name] })
  module[name] = replacement
end

--- Returns the machine, whose fields a spec may change:
--- `hertz`, `hidden`, `now`, and `gpu`, the seconds of drawing that are still to be done;
--- `throttle`, the seconds for which the desktop holds a frame, in the swap or else `after_swap`.
function fake.start(machine)
  machine.now, machine.gpu, machine.held, machine.swaps = latest + 10, 0, 0, 0
  fake.machine = machine
  local function pass(seconds)
    machine.now = machine.now + seconds
  end
  local function finish()
    pass(machine.gpu + machine.held)
    machine.gpu, machine.held = 0, 0
  end

  fake.replace(window, "clock", function()
    return machine.now
  end)
  fake.replace(window, "swap", function()
    finish()
    machine.swaps, machine.held = machine.swaps + 1, machine.throttle or 0
    if not machine.after_swap then
      finish()
    end
  end)
  -- It works until the clock has moved.
  fake.replace(Collector, "end_frame", function() end)
  fake.replace(render, "finish", finish)
  fake.replace(render, "is_software", function()
    return machine.software or false
  end)
  fake.replace(display, "sleep", pass)
  fake.replace(display, "refresh_rate", function()
    return machine.hertz
  end)
  fake.replace(display, "is_hidden", function()
    return machine.hidden or false
  end)
  return machine
end

function fake.stop()
  for _, each in ipairs(replaced) do
    each[1][each[2]] = each[3]
  end
  replaced, latest = {}, fake.machine and fake.machine.now or latest
  require("engine.runtime.presenter").withheld = false
end

return fake
