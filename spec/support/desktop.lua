-- The real editor, or a game, on a virtual display. xdotool works it, and a probe tells where
-- things are.

local cjson = require("cjson")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local trust = require("editor.shell.trust")
local uv = require("luv")

local Desktop = {}
Desktop.__index = Desktop

local WIDTH, HEIGHT = 1280, 720

local ANSWER = [[
local folder = os.getenv("PROBE_FOLDER")
local function answer(...)
  local question = loadfile(folder .. "/question")
  if question then
    os.remove(folder .. "/question")
    local file = assert(io.open(folder .. "/draft", "w"))
    file:write(require("cjson").encode({ question(...) }))
    file:close()
    os.rename(folder .. "/draft", folder .. "/answer")
  end
end
]]

local PROBE = ANSWER
  .. [[
local editor = require("editor")
return { activate = function(ctx)
  ctx:on("frame", function() answer(editor, editor.window(), editor.active()) end)
end }
]]

local GAME_PROBE = ANSWER
  .. [[
local Probe = require("engine").behaviour("Probe")
function Probe:late_update() answer(nil, self.object) end
]]

local GAME_SCENE = [[
{ "objects": { "a": { "components": {
  "b": { "type": "Camera" }, "c": { "type": "Probe" }, "d": { "type": "Game" } } } } }
]]

--- A project for `play`. `code` adds to the behaviour `Game`.
function Desktop.game(settings, code)
  return folders.folder({
    ["project.json"] = cjson.encode(settings),
    ["assets/main.scene"] = GAME_SCENE,
    ["assets/probe.lua"] = GAME_PROBE,
    ["assets/game.lua"] = 'local engine = require("engine") local Game = engine.behaviour("Game")\n'
      .. (code or ""),
  })
end

--- With no display yet, and nothing of the user's own session.
function Desktop.bare()
  local folder = folders.folder()
  local env = {
    DISPLAY = false,
    WAYLAND_DISPLAY = false,
    SDL_VIDEODRIVER = false,
    GDK_SCALE = false,
    LLUNA_SCALE = false,
    XMODIFIERS = false,
    SDL_IM_MODULE = false,
    IBUS_ADDRESS = false,
    DBUS_SESSION_BUS_ADDRESS = "unix:path=" .. folder .. "/bus",
    PROBE_FOLDER = folder,
    XDG_CONFIG_HOME = folder,
    XDG_STATE_HOME = folder,
    XDG_DATA_HOME = folder,
    XDG_RUNTIME_DIR = folder,
  }
  return setmetatable({ folder = folder, env = env, services = {} }, Desktop)
end

function Desktop.new(width, height)
  local self = Desktop.bare()
  self.width, self.height = width or WIDTH, height or HEIGHT
  local size = ("%dx%dx24"):format(self.width, self.height)
  local server = self:serve({
    "Xvfb",
    "-displayfd",
    "1",
    "-noreset",
    "-screen",
    "0",
    size,
    "-fbdir",
    self.folder,
  })
  self.display = ":"
    .. program.await("Xvfb", function()
      return server.out:match("(%d+)\n")
    end)
  self.env.DISPLAY = self.display
  return self
end

--- Starts a program that runs until the desktop closes.
function Desktop:serve(command)
  table.insert(self.services, 1, program.start(command, self.env))
  return self.services[1]
end

function Desktop:close()
  program.stop(self.editor)
  for _, service in ipairs(self.services) do
    program.stop(service, "sigterm")
  end
end

function Desktop:trust(project)
  trust.add(project)
  local trusted = assert(files.read(private.state_home() .. "/trusted.json"))
  assert(files.write(self.folder .. "/lluna/trusted.json", trusted))
end

--- Starts a program that has a probe, and waits for its first frame.
function Desktop:start(command)
  self.editor = program.start(command, self.env)
  self:ask("true")
end

--- Opens the editor, and leaves its window where it comes.
function Desktop:edit(project)
  assert(files.write(project .. "/plugins/probe/plugin.json", '{"id": "probe", "api": 1}'))
  assert(files.write(project .. "/plugins/probe/init.lua", PROBE))
  self:trust(project)
  self:start({ uv.exepath(), project })
end

function Desktop:play(project, ...)
  self:start({ uv.exepath(), "run", project, "--quality", "lowest", ... })
end

--- Gives an X11 window the keyboard, and the screen's coordinates.
function Desktop:focus(title)
  self:xdotool("search", "--sync", "--name", title, "windowmove", 0, 0, "windowfocus", "--sync")
end

function Desktop:open(project)
  self:edit(project)
  self:focus("Lluna")
end

--- The values of Lua expressions over `engine`, `editor`, `root` and `doc`. In a game, `root` is
--- its one object.
function Desktop:ask(expressions)
  local code = "local engine, editor, root, doc = require('engine'), ... return " .. expressions
  assert(files.write(self.folder .. "/question", code, { disposable = true }))
  local answer = program.await(expressions, function()
    local found = files.read(self.folder .. "/answer")
    local alive = found or not self.editor.status
    assert(alive and self.editor.err == "", "the program says: " .. self.editor.err)
    return found
  end)
  os.remove(self.folder .. "/answer")
  return unpack(cjson.decode(answer))
end

function Desktop:await(expression)
  program.await(expression, function()
    return self:ask(("(%s) and true or false"):format(expression))
  end)
end

function Desktop:xdotool(...)
  local command = { "xdotool" }
  for index, word in ipairs({ ... }) do
    command[index + 1] = type(word) == "number" and tostring(math.floor(word + 0.5)) or word
  end
  assert(program.run(command, { DISPLAY = self.display }).status == 0)
end

--- The pixel of a widget or one of its rows, once it shows.
function Desktop:locate(id, part)
  local call = ("root:locate(%q, %s)"):format(id, part and ("%q"):format(part) or "nil")
  self:await(call)
  return { self:ask(call) }
end

--- `below` is how far down the screen the window begins.
function Desktop:click(id, part, below)
  local x, y = unpack(self:locate(id, part))
  self:xdotool("mousemove", x, y + (below or 0))
  -- A click is lost if it comes before the window shows.
  local near = "math.abs(root.pointer.%s - %d / root.scale) <= 1"
  self:await(near:format("x", x) .. " and " .. near:format("y", y))
  self:xdotool("click", 1)
end

function Desktop:enter(text)
  self:xdotool("type", text)
  self:xdotool("key", "Return")
end

function Desktop:drag(from, to)
  self:xdotool("mousemove", from[1], from[2], "mousedown", 1)
  self:xdotool("mousemove", (from[1] + to[1]) / 2, (from[2] + to[2]) / 2)
  self:xdotool("mousemove", to[1], to[2], "mouseup", 1)
end

--- The screen's rows from the top, at four bytes a pixel: blue, green, red and one unused.
function Desktop:pixels()
  return assert(files.read(self.folder .. "/Xvfb_screen0")):sub(-self.width * self.height * 4)
end

--- The mean x of the pure red pixels that the screen shows within a widget; nil if there are few.
function Desktop:red_within(id)
  local rect = self:ask(("root:find(%q).rect"):format(id))
  local screen, sum, count = self:pixels(), 0, 0
  for y = math.ceil(rect.y), rect.y + rect.height - 1 do
    for x = math.ceil(rect.x), rect.x + rect.width - 1 do
      local at = (y * self.width + x) * 4
      local blue, green, red = screen:byte(at + 1, at + 3)
      if red > 100 and red > 2 * green and red > 2 * blue then
        sum, count = sum + x, count + 1
      end
    end
  end
  return count > 200 and sum / count or nil
end

--- How many pixels of the screen, or of its top rows, are magenta, and where the first is.
function Desktop:magenta(rows)
  local screen, count, found = self:pixels(), 0, nil
  for at = 0, self.width * (rows or self.height) * 4 - 4, 4 do
    local blue, green, red = screen:byte(at + 1, at + 3)
    if math.min(red, blue) > green + 100 then
      count, found = count + 1, found or at / 4
    end
  end
  return count, found and found % self.width, found and math.floor(found / self.width)
end

return Desktop
