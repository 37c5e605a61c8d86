-- The real editor on a virtual display. xdotool works it, and a plugin tells where things are.

local cjson = require("cjson")
local files = require("engine.files")
local folders = require("spec.support.project")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local trust = require("editor.shell.trust")
local uv = require("luv")

local Desktop = {}
Desktop.__index = Desktop

local WIDTH, HEIGHT = 1280, 720

local PROBE = [[
local editor = require("editor")
local folder = os.getenv("PROBE_FOLDER")
return { activate = function(ctx)
  ctx:on("frame", function()
    local question = loadfile(folder .. "/question")
    if question then
      os.remove(folder .. "/question")
      local file = assert(io.open(folder .. "/draft", "w"))
      file:write(require("cjson").encode({ question(editor, editor.window(), editor.active()) }))
      file:close()
      os.rename(folder .. "/draft", folder .. "/answer")
    end
  end)
end }
]]

function Desktop.new()
  local self = setmetatable({ folder = folders.folder() }, Desktop)
  local size = ("%dx%dx24"):format(WIDTH, HEIGHT)
  self.server = program.start({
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
  self.env = {
    DISPLAY = ":" .. program.await("Xvfb", function()
      return self.server.out:match("(%d+)\n")
    end),
    WAYLAND_DISPLAY = false,
    PROBE_FOLDER = self.folder,
    XDG_CONFIG_HOME = self.folder,
    XDG_STATE_HOME = self.folder,
    XDG_DATA_HOME = self.folder,
  }
  return self
end

function Desktop:close()
  program.stop(self.editor)
  program.stop(self.server, "sigterm")
end

function Desktop:trust(project)
  trust.add(project)
  local trusted = assert(files.read(private.state_home() .. "/trusted.json"))
  assert(files.write(self.folder .. "/lluna/trusted.json", trusted))
end

function Desktop:open(project)
  assert(files.write(project .. "/plugins/probe/plugin.json", '{"id": "probe", "api": 1}'))
  assert(files.write(project .. "/plugins/probe/init.lua", PROBE))
  self:trust(project)
  self.editor = program.start({ uv.exepath(), project }, self.env)
  self:ask("true")
  self:xdotool("search", "--sync", "--name", "Lluna", "windowmove", 0, 0, "windowfocus", "--sync")
end

--- The values of Lua expressions over `editor`, `root` and `doc`.
function Desktop:ask(expressions)
  local code = "local editor, root, doc = ... return " .. expressions
  assert(files.write(self.folder .. "/question", code, { disposable = true }))
  local answer = program.await(expressions, function()
    assert(not self.editor.status and self.editor.err == "", "the editor says: " .. self.editor.err)
    return files.read(self.folder .. "/answer")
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
  assert(program.run(command, self.env).status == 0)
end

--- The pixel of a widget or one of its rows, once it shows.
function Desktop:locate(id, part)
  local call = ("root:locate(%q, %s)"):format(id, part and ("%q"):format(part) or "nil")
  self:await(call)
  return { self:ask(call) }
end

function Desktop:click(id, part)
  local x, y = unpack(self:locate(id, part))
  self:xdotool("mousemove", x, y, "click", 1)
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

--- The mean x of the pure red pixels that the screen shows within a widget; nil if there are few.
function Desktop:red_within(id)
  local rect = self:ask(("root:find(%q).rect"):format(id))
  local screen = assert(files.read(self.folder .. "/Xvfb_screen0"))
  local first, sum, count = #screen - WIDTH * HEIGHT * 4, 0, 0
  for y = math.ceil(rect.y), rect.y + rect.height - 1 do
    for x = math.ceil(rect.x), rect.x + rect.width - 1 do
      local at = first + (y * WIDTH + x) * 4
      local blue, green, red = screen:byte(at + 1, at + 3)
      if red > 100 and red > 2 * green and red > 2 * blue then
        sum, count = sum + x, count + 1
      end
    end
  end
  return count > 200 and sum / count or nil
end

--- How many pixels of the screen, or of its top rows, are magenta.
function Desktop:magenta(rows)
  local screen, count = assert(files.read(self.folder .. "/Xvfb_screen0")), 0
  local first = #screen - WIDTH * HEIGHT * 4
  for at = first, first + WIDTH * (rows or HEIGHT) * 4 - 4, 4 do
    local blue, green, red = screen:byte(at + 1, at + 3)
    count = count + (math.min(red, blue) > green + 100 and 1 or 0)
  end
  return count
end

return Desktop
