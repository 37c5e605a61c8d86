-- The images of an exported game.

local files = require("engine.core.files")
local folders = require("spec.support.project")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local models = require("spec.support.model_files")
local pictures = require("spec.support.pictures")
local program = require("spec.support.program")
local uv = require("luv")

local PHOTO = pictures.tiff("uint8_t", 512, 512, pictures.photo)

local SECRET = "/home/painter/secret.psd"
local COMMENTED_JPEG = "\255\216\255\254\0"
  .. string.char(#SECRET + 2)
  .. SECRET
  .. images.JPEG:sub(3)
  .. SECRET

local GAME = [[
local engine = require("engine")
local Game = engine.behaviour("Game", {})
function Game:start()
  local paths = { "assets/a.tif", "assets/small.tif", "assets/a.jpg", "assets/deep.png" }
  for _, path in ipairs(os.getenv("ONLY_DRAW") and {} or paths) do
    local texture = engine.asset(path)
    print(texture.width, texture.height, ("%.9f %.9f %.9f"):format(texture:pixel(7, 5):unpack()))
  end

  local scene = self.object.scene
  scene:instantiate("assets/a.glb")
  scene:instantiate("assets/b.glb").transform.position = engine.vec3(-1, -2, 0)
  local unforeseen = engine.material({ normal_map = paths[1], color_map = paths[2] })
  for index, material in ipairs({ unforeseen, "assets/rough.material" }) do
    local card = scene:create("card")
    card:add("MeshRenderer", { mesh = "builtin:quad", material = material })
    card.transform.position = engine.vec3(-1, index - 1, 0)
  end
end
return Game
]]

describe("an exported game's images", function()
  local project, game, bytes

  setup(function()
    project = folders.folder({
      ["project.json"] = '{"name": "game", "auto_quality": false}',
      ["assets/main.scene"] = json.encode({
        objects = {
          a = {
            position = { 0, 0, 4 },
            components = { c = { type = "Camera" }, g = { type = "Game" } },
          },
          b = { components = { l = { type = "DirectionalLight" } } },
        },
      }),
      ["assets/game.lua"] = GAME,
      ["assets/a.tif"] = PHOTO,
      ["assets/small.tif"] = PHOTO,
      ["assets/small.tif.meta"] = '{"id": "a", "settings": {"max_size": 16}}',
      ["assets/a.glb"] = models.textured_glb({ PHOTO }),
      ["assets/b.glb"] = models.textured_glb({ PHOTO }, { { wrapS = 33071 } }),
      ["assets/rough.material"] = '{"values": {"roughness_map": "assets/a.tif"}}',
      ["assets/a.jpg"] = COMMENTED_JPEG,
      ["assets/deep.png"] = pictures.png16(8, 8, function(x, y)
        return 30000 + x * y
      end),
    })
    local output = folders.folder()
    local exported = program.lluna("export", project, "--output", output)
    assert.same({ 0, "" }, { exported.status, exported.err })
    game = output .. "/game"
    bytes = assert(files.read(game))
  end)
  teardown(folders.clean)

  it("are each there once, with the mipmaps that its materials draw", function()
    assert.equal(4, select(2, bytes:gsub("game/cooked/%x+%.image%z", "")))
    assert.equal(5, select(2, bytes:gsub("game/cooked/[%x-]+%.mips%z", "")))
  end)

  it("hold nothing of their sources but the pixels", function()
    assert.truthy(bytes:find("JFIF", #files.read("build/lluna-player"), true))
    assert.is_nil(bytes:find("painter", 1, true))
    assert.is_nil(bytes:find("game/cooked/%x+%.source%z"))
  end)

  it("are reported if they are damaged", function()
    local damaged = bytes
    for _, name in ipairs(files.list(project .. "/.lluna/cache")) do
      local contents = files.read(project .. "/.lluna/cache/" .. name) or ""
      local first = #contents > 50000 and bytes:find(contents, 1, true)
      if first then
        damaged = damaged:sub(1, first + 999) .. "torn" .. damaged:sub(first + 1004)
      end
    end
    local folder = folders.folder()
    assert(files.write(game .. "-damaged", damaged))
    assert(uv.fs_chmod(game .. "-damaged", tonumber("755", 8)))
    local command = { game .. "-damaged", "--headless", "--frames", "3", "--size", "96x96" }
    local played = program.run(command, { XDG_DATA_HOME = folder, ONLY_DRAW = "1" })
    assert.equal(1, played.status)
    assert.matches("assets/a.tif: [^\n]*damaged", played.err)
    assert.matches("assets/a.glb: [^\n]*damaged", played.err)
  end)

  it("have the pixels and the look that they have in the project", function()
    local folder = folders.folder()
    local function play(name, ...)
      local command = { ... }
      for _, word in ipairs({ "--headless", "--frames", "3", "--size", "96x96", "--screenshot" }) do
        command[#command + 1] = word
      end
      command[#command + 1] = folder .. "/" .. name
      local played = program.run(command, { XDG_DATA_HOME = folder })
      assert.same({ 0, "" }, { played.status, played.err })
      return played.out, assert(files.read(folder .. "/" .. name))
    end
    local printed, picture = play("a.png", game)
    local wanted, wanted_picture = play("b.png", "build/lluna", "run", project)
    assert.equal(wanted, printed)
    assert.is_true(picture == wanted_picture)

    local red, green, blue = pictures.photo(7, 5)
    for line = 1, 2 do
      local found =
        { printed:match(("[^\n]*\n"):rep(line - 1) .. "(%d+)\t(%d+)\t(%S+) (%S+) (%S+)") }
      for index, value in ipairs({ 512, 512, red / 255, green / 255, blue / 255 }) do
        assert.near(value, tonumber(found[index]), 1e-6)
      end
    end
  end)
end)
