-- A project with one file of each kind that reloads, shown by the real program on a virtual
-- display. The second version of each file puts more magenta on the screen.

local Desktop = require("spec.support.desktop")
local audio = require("spec.support.audio")
local cjson = require("cjson")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local host = require("lluna.host")
local image_files = require("spec.support.image_files")
local program = require("spec.support.program")
local uv = require("luv")

local showcase = {}

showcase.MODES = { "editor", "play", "run" }

local BARS = [[
local engine, extra = require("engine"), require("extra")
local Bars = engine.behaviour("Bars", { clip = engine.field.asset("audio", "assets/hum.wav") })
function Bars:draw_gizmos()
  for index = 1, %d + extra + 10 * math.floor(self.clip.duration) do
    local y = 0.8 + index / 20
    engine.draw.line(engine.vec3(-4, y, 0), engine.vec3(-1, y, 0), engine.color(1, 0, 1))
  end
end
Bars.update = Bars.draw_gizmos
]]

local MAGENTA = { 1, 0, 1 }
local MARGIN = 100

local function material(values)
  values.unlit = true
  return cjson.encode({ values = values })
end

local function part(x, type, fields)
  return { position = { x, 0, 0 }, components = { only = { type = type, fields = fields } } }
end

local function cube(x, material_name, mesh)
  return part(
    x,
    "MeshRenderer",
    { material = ("assets/%s.material"):format(material_name), mesh = mesh }
  )
end

local function pair(make, first, second)
  return { make(first), make(second) }
end

local function formatted(text, first, second)
  return { text:format(first), text:format(second) }
end

--- Each kind, its file, and that file's two versions.
local function list_files()
  local function font(name)
    return assert(files.read(host.share .. "/fonts/" .. name))
  end
  local function pixel(bytes)
    return image_files.png(1, 1, bytes)
  end
  local function tone(seconds)
    return audio.tone({ seconds = seconds })
  end
  local function prefab(name)
    return cjson.encode({ objects = { top = cube(0, name) } })
  end
  local shader = "void fragment(inout Fragment fragment) { fragment.color = vec3(%s); }"
  return {
    { "behaviour", "bars.lua", formatted(BARS, 0, 10) },
    { "module", "extra.lua", formatted("return %d", 0, 10) },
    { "shader", "paint.glsl", formatted(shader, "0.5", "1, 0, 1") },
    { "texture", "dot.png", pair(pixel, "\0\0\0\255", "\255\0\255\255") },
    { "model", "sail.obj", formatted("v 0 0 0\nv 1 0 0\nv 0 %g 0\nf 1 2 3\n", 0.1, 2) },
    { "material", "plain.material", pair(material, {}, { color = MAGENTA }) },
    { "sound", "hum.wav", pair(tone, 0.1, 1.1) },
    { "font", "face.ttf", pair(font, "regular", "bold") },
    { "prefab", "crate.prefab", pair(prefab, "white", "magenta") },
  }
end

local function scene()
  local text = { text = "Lluna", size = 120, color = MAGENTA, font = "assets/face.ttf" }
  local objects = {
    camera = part(0, "Camera"),
    bars = part(0, "Bars"),
    shaded = cube(-3, "shaded"),
    mapped = cube(-1.5, "mapped"),
    plain = cube(0, "plain"),
    sail = cube(3, "magenta", "assets/sail.obj"),
    crate = { prefab = "assets/crate.prefab", position = { 1.5, 0, 0 } },
    canvas = part(0, "Canvas"),
    title = part(0, "UIText", text),
  }
  objects.canvas.name = "Canvas"
  objects.camera.position, objects.title.parent = { 0, 0, 7 }, "canvas"
  objects.title.components.rect = { type = "RectTransform", fields = { position = { 0, 220 } } }
  return cjson.encode({ objects = objects })
end

local Showcase = {}
Showcase.__index = Showcase

function showcase.open(mode)
  local self = setmetatable({ files = list_files(), desktop = Desktop.new() }, Showcase)
  local contents = {
    ["project.json"] = '{"width": 640, "height": 360, "auto_quality": false}',
    ["assets/main.scene"] = scene(),
    ["assets/white.material"] = material({}),
    ["assets/magenta.material"] = material({ color = MAGENTA }),
    ["assets/mapped.material"] = material({ color_map = "assets/dot.png" }),
    ["assets/shaded.material"] = material({ fragment_shader = "assets/paint.glsl" }),
  }
  for _, file in ipairs(self.files) do
    contents["assets/" .. file[2]] = file[3][1]
  end
  self.folder = folders.folder(contents)

  local desktop = self.desktop
  desktop.env.ALSOFT_DRIVERS = "null"
  if mode == "run" then
    desktop.editor = program.start({ uv.exepath(), "run", self.folder }, desktop.env)
  else
    desktop:open(self.folder)
    -- The scene view shows a canvas while it is selected. The Assets panel has magenta of its own.
    desktop:ask('doc.selection:set({ doc.scene:find("Canvas") })')
    local panel = desktop:ask('root:find("scene").rect')
    self.rows = math.floor(panel.y + panel.height)
  end
  if mode == "play" then
    desktop:xdotool("key", "F5")
    desktop:await('editor.play.state() == "playing"')
    desktop:ask("true")
  end
  self:await_more(0)
  return self
end

function Showcase:magenta()
  return self.desktop:magenta(self.rows)
end

--- Waits for more magenta than `count` pixels.
function Showcase:await_more(count)
  program.await("more magenta", function()
    assert(not self.desktop.editor.status, self.desktop.editor.err)
    return self:magenta() > count + MARGIN
  end)
end

--- Saves as vim does, by moving the old file away, or else as most do, by renaming a new one.
function Showcase:save(name, contents, moves_away)
  local path = self.folder .. "/assets/" .. name
  if moves_away then
    assert(os.rename(path, path .. "~"))
  end
  local file = assert(io.open(moves_away and path or path .. ".tmp", "wb"))
  file:write(contents)
  file:close()
  assert(moves_away and os.remove(path .. "~") or os.rename(path .. ".tmp", path))
end

--- Saves a file's second version, and returns the seconds until the screen shows it.
function Showcase:change(file, moves_away)
  local count, began = self:magenta(), uv.hrtime()
  self:save(file[2], file[3][2], moves_away)
  self:await_more(count)
  return (uv.hrtime() - began) / 1e9
end

function Showcase:close()
  self.desktop:close()
end

return showcase
