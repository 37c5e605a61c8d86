local assets = require("engine.assets")
local files = require("engine.core.files")
local json = require("engine.core.json")
local project = require("spec.support.project")
local support = require("spec.support.assets")

local CORPUS = os.getenv("LLUNA_CORPUS")
local it_with_corpus = CORPUS and it or pending

--- Opens a project that holds a copy of one of the corpus's folders, and imports it.
local function open_copy(folder)
  local contents = {}
  for _, path in ipairs(files.walk(CORPUS .. "/" .. folder)) do
    contents["assets/" .. path] = files.read(("%s/%s/%s"):format(CORPUS, folder, path))
  end
  support.open(contents)

  local problems
  project.logged(function()
    problems = assets.import_all():wait()
  end)
  return problems
end

describe("the corpus", function()
  after_each(support.close)

  it_with_corpus("has PNGs that decode to their expected values, or fail clearly", function()
    local problems = open_copy("png")
    local valid, invalid = 0, 0
    for _, entry in ipairs(assets.list("texture")) do
      local name, texture = files.stem(entry.path), assets.get(entry.path)
      if name:find("^x") then
        assert.matches("^" .. entry.path .. ": the image is damaged", texture.error)
        invalid = invalid + 1
      else
        local expected = json.decode(support.read("assets/" .. name .. ".json"), name)
        local found, one = {}, name:find("16$") and 65535 or 255
        for index = 0, #expected - 1 do
          local pixel = math.floor(index / 4)
          local color = texture:pixel(pixel % texture.width, math.floor(pixel / texture.width))
          found[index + 1] = math.floor(select(index % 4 + 1, color:unpack()) * one + 0.5)
        end
        assert.same(expected, found, name)
        valid = valid + 1
      end
    end
    assert.same({ 30, 14, 14 }, { valid, invalid, #problems })
  end)

  it_with_corpus("has a kit whose models all use its one texture", function()
    assert.same({}, open_copy("platformer-kit/models"))
    local colormap = assets.get("assets/Textures/colormap.png")
    assert.is_nil(colormap.error)
    assert.equal(15, #assets.list("model"))
    for _, entry in ipairs(assets.list("model")) do
      local surface = support.surface(assets.get(entry.path, "mesh"))
      assert.equal(colormap.handle, tonumber(surface.base_color_map), entry.path)
    end
  end)
end)
