-- A game in a process of its own, while the devices of a real sound server come and go.

local SoundServer = require("spec.support.sound_server")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local tone = require("spec.support.audio").tone
local uv = require("luv")

local LOOP, STREAM = 400, 1000
--- After so many seconds, a call that waits for a stalled server returns by itself.
local PULSE_TIMEOUT = 30

-- It prints what a player would notice, and plays a short clip whenever the file `chime` appears.
-- While the file `pause` exists it is paused, as the editor pauses Play.
local GAME = [[
local Game, uv = require("engine.runtime.game"), require("luv")
local root, recorded = ...
require("engine")
assert(require("engine.runtime.project").open(root))
require("engine.core.recorded_inputs").repeatable = recorded == "true"
io.stdout:setvbuf("no")
local game = Game.start({ mode = "window", width = 8, height = 8 })
local function speaker(name, values)
  values.clip, values.spatial = "assets/" .. name .. ".wav", false
  local source = game.scene:create():add("AudioSource", values)
  source.finished:connect(source, function() print(name .. " finished") end)
  return source
end
speaker("loop", { loop = true })
local stream, chime = speaker("stream", {}), speaker("chime", { play_on_start = false })
print("started")
local reached, clock = 0, uv.hrtime()
while not os.remove(root .. "/quit") do
  if os.remove(root .. "/chime") then chime:play() end
  if uv.fs_stat(root .. "/pause") then
    require("engine.native.audio").suspend(true)
    print("paused")
    repeat uv.sleep(10) until not uv.fs_stat(root .. "/pause")
    require("engine.native.audio").suspend(false)
    print("resumed")
    clock = uv.hrtime()
  end
  local before = clock
  clock = uv.hrtime()
  game:frame((clock - before) / 1e9, {})
  if stream.time < reached - 0.01 then print("the stream went back") end
  reached = stream.time
  uv.sleep(10)
end
game:stop()
]]

-- The editor's preview of a clip.
local AUDITION = [[
local root = ...
require("engine")
assert(require("engine.runtime.project").open(root))
local audition = require("editor.assets.audition")
audition.play("assets/stream.wav", 100)
while assert(audition.time()) >= 100 do
  require("luv").sleep(10)
end
]]

describe("a game's sound", function()
  local server, root, game

  setup(function()
    root = folders.folder({
      ["project.json"] = "{}",
      ["game.lua"] = GAME,
      ["audition.lua"] = AUDITION,
      ["assets/loop.wav"] = tone({ hertz = LOOP, rate = 8000, levels = { 0.3 } }),
      ["assets/stream.wav"] = tone({
        hertz = STREAM,
        rate = 8000,
        levels = { 0.3 },
        seconds = 200,
      }),
      ["assets/chime.wav"] = tone({ hertz = 2000, rate = 8000, levels = { 0.1 }, seconds = 0.125 }),
    })
  end)
  teardown(folders.clean)

  before_each(function()
    server = SoundServer.new()
  end)
  after_each(function()
    program.stop(game)
    os.remove(root .. "/pause")
    server:stop()
  end)

  local function play(recorded)
    local command = { uv.exepath(), "--lua", root .. "/game.lua", root, tostring(recorded) }
    game = program.start(command, server.env)
    program.await("the game", function()
      assert(not game.status, game.err)
      return game.out ~= ""
    end)
  end

  local function is_heard_from(sink)
    server:await_tones(sink, { LOOP, STREAM })
  end

  local function quit()
    assert(files.write(root .. "/quit", ""))
    assert.equal(0, program.finish(game).status)
    return game.out, game.err
  end

  for name, recorded in pairs({ [""] = false, [", while it is recorded too"] = true }) do
    it("moves to a new default device, and back when that is unplugged" .. name, function()
      server:start()
      server:plug("speakers")
      play(recorded)
      is_heard_from("speakers")

      server:plug("headphones")
      server:pactl("set-default-sink", "headphones")
      is_heard_from("headphones")
      server:unplug("headphones")
      is_heard_from("speakers")
      assert.same({ "started\n", "" }, { quit() })
    end)
  end

  it("keeps time without a device, and comes back with it or with a restarted server", function()
    server:start()
    server:plug("headphones")
    play()
    is_heard_from("headphones")

    server:unplug("headphones")
    assert(files.write(root .. "/chime", ""))
    program.await("the chime's end", function()
      return game.out:find("chime")
    end)
    server:plug("headphones")
    is_heard_from("headphones")

    server:stop()
    server:start()
    server:plug("headphones")
    is_heard_from("headphones")
    assert.same({ "started\nchime finished\n", "" }, { quit() })
  end)

  it("follows the default device in the editor's preview too", function()
    server:start()
    server:plug("speakers")
    game = program.start({ uv.exepath(), "--lua", root .. "/audition.lua", root }, server.env)
    server:await_tones("speakers", { STREAM })
    server:plug("headphones")
    server:pactl("set-default-sink", "headphones")
    server:await_tones("headphones", { STREAM })
    assert.is_nil(game.status)
  end)

  it("plays on while the server is stalled, and is heard when that ends", function()
    server:start()
    server:plug("speakers")
    server.process.process:kill("sigstop")
    play()
    assert(files.write(root .. "/chime", ""))
    program.await("the chime's end", function()
      return game.out:find("chime")
    end)
    server.process.process:kill("sigcont")
    is_heard_from("speakers")

    server.process.process:kill("sigstop")
    assert.equal("started\nchime finished\n", (quit()))
  end)

  for _, when in ipairs({ "before", "during" }) do
    it("pauses and resumes without a server that stalls " .. when .. " the pause", function()
      local function await(word)
        program.await(word, function()
          return game.out:find(word)
        end, PULSE_TIMEOUT - 5)
      end
      server:start()
      server:plug("speakers")
      play()
      is_heard_from("speakers")
      if when == "before" then
        server.process.process:kill("sigstop")
      end
      assert(files.write(root .. "/pause", ""))
      await("paused")
      server.process.process:kill("sigstop")
      os.remove(root .. "/pause")
      await("resumed")

      server.process.process:kill("sigcont")
      is_heard_from("speakers")
      assert.equal("started\npaused\nresumed\n", (quit()))
    end)
  end

  it("finds the first device that is plugged in", function()
    server:start()
    play()
    server:plug("speakers")
    is_heard_from("speakers")
    local out, err = quit()
    assert.equal("started\n", out)
    assert.matches("^lluna: there is no sound device[^\n]*\n$", err)
  end)

  it("finds a server that starts after the game, through ALSA's plugin", function()
    -- As on a desktop, the plugin is the default only if the server runs when ALSA reads this.
    assert(files.write(server.folder .. "/plugin.conf", "pcm.default { type pulse }"))
    local hook = [[
      hook_func.if_running {
        lib "libasound_module_conf_pulse.so" func "conf_pulse_hook_load_if_running"
      }
      @hooks [ { func if_running files [ "%s/plugin.conf" ] errors false } ] ]]
    assert(files.write(server.env.ALSA_CONFIG_PATH, hook:format(server.folder)))
    play()
    server:start()
    server:plug("speakers")
    is_heard_from("speakers")
    assert.equal("started\n", (quit()))
  end)
end)
