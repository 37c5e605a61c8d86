-- A PulseAudio server of a spec's own, whose devices are null sinks that can be listened to.

local ffi = require("ffi")
local folders = require("spec.support.project")
local program = require("spec.support.program")

local SoundServer = {}
SoundServer.__index = SoundServer

local RATE = 8000
local WINDOW = RATE / 10

--- Its `env` keeps a program from every other server and device. It is not running yet.
function SoundServer.new()
  local folder = folders.folder({
    ["client.conf"] = "autospawn = no\n",
    ["daemon.conf"] = "",
    ["openal.conf"] = "",
    ["alsa.conf"] = "",
  })
  local env = {
    HOME = folder,
    XDG_CONFIG_HOME = folder,
    XDG_RUNTIME_DIR = folder,
    DISPLAY = false,
    DBUS_SESSION_BUS_ADDRESS = "unix:path=" .. folder .. "/no-bus",
    PULSE_SERVER = "unix:" .. folder .. "/socket",
    PULSE_SINK = false,
    PULSE_RUNTIME_PATH = folder,
    PULSE_STATE_PATH = folder,
    PULSE_CONFIG = folder .. "/daemon.conf",
    PULSE_CLIENTCONFIG = folder .. "/client.conf",
    ALSOFT_DRIVERS = "pulse,alsa",
    ALSOFT_CONF = folder .. "/openal.conf",
    ALSA_CONFIG_PATH = folder .. "/alsa.conf",
  }
  return setmetatable({ folder = folder, env = env }, SoundServer)
end

function SoundServer:pactl(...)
  local result = program.run({ "pactl", ... }, self.env)
  assert(result.status == 0, result.err)
  return result.out
end

function SoundServer:start()
  local socket = "module-native-protocol-unix auth-anonymous=1 socket=" .. self.folder .. "/socket"
  self.modules = {}
  self.process = program.start({
    "pulseaudio",
    "-n",
    "--daemonize=no",
    "--exit-idle-time=-1",
    "--use-pid-file=no",
    "--realtime=no",
    "--high-priority=no",
    "--disable-shm=yes",
    "--load=" .. socket,
  }, self.env)
  program.await("the sound server", function()
    assert(not self.process.status, self.process.err)
    return program.run({ "pactl", "info" }, self.env).status == 0
  end)
end

function SoundServer:stop()
  program.stop(self.recorder)
  program.stop(self.process)
end

function SoundServer:plug(sink)
  -- Otherwise an idle sink sleeps for two seconds at a time.
  local module = self:pactl("load-module", "module-null-sink", "sink_name=" .. sink, "norewinds=1")
  self.modules[sink] = module:match("%d+")
end

function SoundServer:unplug(sink)
  self:pactl("unload-module", self.modules[sink])
end

local function amplitude(samples, hertz)
  local along, across = 0, 0
  for index = 0, WINDOW - 1 do
    local angle = 2 * math.pi * hertz * index / RATE
    along, across =
      along + samples[index] * math.cos(angle), across + samples[index] * math.sin(angle)
  end
  return 2 * math.sqrt(along * along + across * across) / WINDOW
end

--- Waits until a sink plays all of some tones at once.
function SoundServer:await_tones(sink, tones)
  self.recorder = program.start({
    "parec",
    "--device=" .. sink .. ".monitor",
    "--format=float32ne",
    "--channels=1",
    "--rate=" .. RATE,
    "--latency-msec=30",
  }, self.env)
  local samples = ffi.new("float[?]", WINDOW)
  program.await("sound from " .. sink, function()
    local heard, size = self.recorder.out, ffi.sizeof(samples)
    if #heard < size then
      return false
    end
    ffi.copy(samples, heard:sub(#heard - #heard % 4 - size + 1), size)
    for _, hertz in ipairs(tones) do
      if amplitude(samples, hertz) < 0.05 then
        return false
      end
    end
    return true
  end)
  program.stop(self.recorder)
end

return SoundServer
