local Entries = require("engine.scene.loader.entries")
local HiddenBuild = require("engine.scene.loader.hidden_build")
local file = require("engine.scene.file")
local files = require("engine.core.files")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local prefabs = require("engine.scene.loader.prefabs")
local project = require("engine.runtime.project")
local random_scenes = require("spec.support.random_scenes")
local slices = require("engine.core.slices")
local support = require("spec.support.game")

local PATH = "assets/level.scene"

local function start(made)
  local contents =
    { ["project.json"] = '{"layers": ["ghosts"]}', ["assets/link.lua"] = random_scenes.SCRIPT }
  for path, objects in pairs(made) do
    contents[path] = json.encode({ objects = objects })
  end
  return support.start(contents)
end

--- What `build` makes in an empty scene, and what it reports.
local function outcome(game, build)
  prefabs.forget()
  local messages = logged(build)
  table.sort(messages)
  local found = { objects = random_scenes.describe(game.scene), messages = messages }
  game.scene:_clear()
  return found
end

local function from_file(game)
  return outcome(game, function()
    assert(game:load(PATH))
  end)
end

describe("the loader", function()
  after_each(support.stop)

  for seed = 1, tonumber(os.getenv("LLUNA_SEEDS")) or 8 do
    it("makes the same from a file, from its data and in slices: seed " .. seed, function()
      local made = random_scenes.make(seed)
      local game = start(made)
      local expected = from_file(game)
      assert.is_true(#expected.objects >= 20)

      assert.same(
        expected,
        outcome(game, function()
          assert(game:load(PATH, { objects = made[PATH] }))
        end)
      )

      assert.same(
        expected,
        outcome(game, function()
          local blueprint
          local work = slices.start(function()
            blueprint = prefabs.resolve(assert(Entries.read(project.root, PATH)))
          end)
          assert.is_false(work:step(0))
          repeat
          until work:step(0)

          local builder = HiddenBuild.new(blueprint, game.scene)
          repeat
            assert.same({}, game.scene:objects())
            builder:step(7)
          until builder.done == builder.total
          builder:show()
        end)
      )
    end)

    it("makes of instances what it makes of them written out: seed " .. seed, function()
      local game = start(random_scenes.make(seed))
      local expected, unpacked, blueprint = from_file(game), {}, nil
      logged(function()
        blueprint = prefabs.resolve(assert(Entries.read(project.root, PATH)))
      end)
      for place = 1, blueprint.count do
        assert.equal(place, blueprint:place_of(blueprint:id(place)))
        local stored = blueprint:stored(place)
        stored.prefab, unpacked[blueprint:id(place)] = nil, stored
      end

      -- The ids keep their order with another letter in place of the slash.
      local text = json.encode({ objects = unpacked }):gsub("(%d)/", "%1.")
      assert(files.write(project.root .. "/" .. PATH, text))
      assert.same(expected.objects, from_file(game).objects)
    end)
  end

  it("gives each entry back as its file stores it", function()
    local made = random_scenes.make(1)
    start(made)
    for _, entries in ipairs({ Entries.read(project.root, PATH), Entries.of(made[PATH], PATH) }) do
      local found = {}
      for index = 1, entries.count do
        found[entries:id(index)] = entries:stored(index)
      end
      for id, stored in pairs(made[PATH]) do
        -- No components are the same as an empty table of them.
        stored.components = next(stored.components or {}) and stored.components or nil
        found[id].components = next(found[id].components or {}) and found[id].components or nil
      end
      assert.same(made[PATH], found)
    end
  end)

  it("decodes once what a level's instances have in common", function()
    local level = {}
    for index = 1, 500 do
      level["i" .. index] = { prefab = "assets/lamp.prefab", position = { index, 0, 0 } }
      level["i" .. index .. "/bulb"] =
        { components = { a = { fields = { range = index % 2 + 1 } } } }
    end
    local link = { type = "Link", fields = { to = { ["$object"] = "bulb" } } }
    local game = start({
      [PATH] = level,
      ["assets/lamp.prefab"] = {
        top = { components = { a = link } },
        bulb = { parent = "top", components = { a = { type = "PointLight" } } },
      },
    })
    assert(game:load(PATH))
    assert.equal(3, #game.scene_instances[1][0].parts.distinct)
    for _, lamp in ipairs(game.scene:children()) do
      assert.equal(lamp:children()[1], lamp:get("Link").to)
      assert.equal(lamp.transform.position.x % 2 + 1, lamp:get_in_children("PointLight").range)
    end
  end)

  it("blames a wrong value on the file that has it, and not on one that inherits it", function()
    local light = { type = "PointLight", fields = { range = "far" } }
    local game = start({
      [PATH] = { a = { prefab = "assets/lamp.prefab", components = { c = { enabled = false } } } },
      ["assets/lamp.prefab"] = { top = { components = { c = light } } },
    })
    local messages = from_file(game).messages
    assert.equal(1, #messages)
    assert.matches("^assets/lamp.prefab:7: PointLight.range ", messages[1])
  end)

  it("takes or refuses an unusual file just as the editor does", function()
    local game = start({})
    for _, text in ipairs({
      '\239\187\191{"objects": {"a": {"name": "Marked"}}}',
      '{"version": 2, "objects": {"a": {}}}',
      '{"format": "lluna.prefab", "objects": {"a": {}}}',
      '{"objects": []}',
      '{"objects": {"a": {"name": "First"}, "a": {"name": "Last"}}}',
      '{"objects": {"a": {"name": "First", "name": "Last"}}}',
      '{"objects": {"a": {"name": 1}}}',
      '{"objects": {"a": {"name": null, "enabled": null}}}',
      '{"objects": {"a": {"enabled": null, "components": []}}}',
      '{"objects": {"a": {"enabled": 1}}}',
      '{"objects": {"a": {"tags": [1]}}}',
      '{"objects": {"a": {"position": [1, 2]}}}',
      '{"objects": {"a": {"scale": [1, 2, 1e39]}}}',
      '{"objects": {"a": {"rotation": [0, 0, 0, 0]}}}',
      '{"objects": {"a\\u0000b": {}, "a\\u0000c": {"parent": "a\\u0000b"}}}',
      '{"objects": {"a": {"components": {"b": {"type": "Link", "fields": 1}}}}}',
      '{"objects": {"a": {"components": {"b": {"type": "Link"}, "b": {"type": "Camera"}}}}}',
    }) do
      assert(files.write(project.root .. "/" .. PATH, text))
      local data, problem = file.read(project.root, PATH)
      if data then
        local expected = outcome(game, function()
          assert(game:load(PATH, data))
        end)
        assert.same(expected, from_file(game), text)
      else
        assert.same({ nil, problem }, { game:load(PATH) }, text)
      end
    end
  end)
end)
