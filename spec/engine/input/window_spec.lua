-- A game in a real window on a virtual display, with keys and mouse driven by xdotool.

local folders = require("spec.support.project")
local uv = require("luv")

local LAUNCH = [[
local game_host = require("engine.launch.game_host")({ frames = 100000 })
return require("engine.dev.player")({ project = ... }, game_host)
]]

local SCENE = [[
{ "objects": { "00000000000000a1": { "name": "Tour", "components": {
  "00000000000000c1": { "type": "Camera" }, "00000000000000c2": { "type": "Tour" } } } } }
]]

local TOUR = [[
local engine = require("engine")
local input, window = engine.input, engine.window
local Tour = engine.behaviour("Tour")

local function await(condition)
  local deadline = os.time() + 20
  repeat coroutine.yield() until condition() or os.time() > deadline
end

local function await_size(wanted)
  await(function() return window.size() == wanted end)
  print(window.size())
end

local tour = coroutine.wrap(function()
  await_size(160)
  window.set_size(200, 120)
  await_size(200)

  os.execute("xdotool search --name Tour windowmove 0 0 windowfocus --sync mousemove 30 40")
  await(function() return input.mouse_position().x == 30 end)
  print(input.mouse_position():unpack())
  os.execute("xdotool key space")
  await(function() return input.pressed("jump") end)
  print(input.pressed("jump"), input.text() == " ")
  os.execute("xdotool click 4")
  await(function() return input.wheel().y ~= 0 end)
  print(input.wheel().y)

  input.set_cursor_locked(true)
  coroutine.yield()
  os.execute("xdotool mousemove_relative 240 0 mousemove_relative 260 0")
  local moved = 0
  await(function() moved = moved + input.mouse_delta().x return moved >= 500 end)
  print(moved >= 500)
  input.set_cursor_locked(false)

  print(window.display_modes()[1].width, window.display_modes()[1].height)
  print(window.set_fullscreen(true, { width = 4000, height = 3000 }))
  print(window.set_fullscreen(true), window.fullscreen())
  await_size(320)
  window.set_fullscreen(false)
  await_size(200)
  window.set_fullscreen(true)
  await_size(320)
  window.set_size(180, 100)
  window.set_fullscreen(false)
  await_size(180)
  engine.quit()
end)

function Tour:update() tour() end
]]

describe("a game in a window", function()
  after_each(folders.clean)

  it("takes keys and the mouse, locks the cursor, resizes and goes fullscreen", function()
    local root = folders.folder({
      ["project.json"] = '{"name": "Tour", "width": 160, "height": 90,'
        .. '"actions": {"jump": ["space"]}}',
      ["assets/main.scene"] = SCENE,
      ["assets/tour.lua"] = TOUR,
      ["launch.lua"] = LAUNCH,
    })
    local output = assert(uv.fs_open(root .. "/output", "w", tonumber("600", 8)))
    local status
    local child = assert(uv.spawn("xvfb-run", {
      args = {
        "--auto-servernum",
        "--server-args=-screen 0 320x240x24",
        uv.exepath(),
        "--lua",
        root .. "/launch.lua",
        root,
      },
      stdio = { nil, output, output },
    }, function(code)
      status = code
    end))
    while not status do
      uv.run("once")
    end
    child:close()
    uv.run("nowait")
    uv.fs_close(output)

    assert.equal(
      table.concat({
        "160\t90",
        "200\t120",
        "30\t40",
        "true\ttrue",
        "1",
        "true",
        "320\t240",
        "nil\tthe display has no mode of 4000 by 3000",
        "true\ttrue",
        "320\t240",
        "200\t120",
        "320\t240",
        "180\t100\n",
      }, "\n"),
      require("engine.core.files").read(root .. "/output")
    )
    assert.equal(0, status)
  end)
end)
