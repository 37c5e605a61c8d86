local engine = require("engine")
local logged = require("spec.support.project").logged
local outline = require("spec.support.documents").outline
local support = require("spec.support.game")

--- As docs/formats.md shows it. Every later version must open this.
local VERSION_1 = [[
{
  "format": "lluna.scene",
  "version": 1,
  "objects": {
    "3f9c1e07a2b84d55": {
      "name": "Lamp",
      "order": 1,
      "tags": ["lit"],
      "position": [0, 2, 0],
      "components": {
        "91d04be6c7a3f218": { "type": "PointLight", "order": 1, "fields": { "range": 5 } }
      }
    },
    "b7205a9de41c6f83": { "name": "Moth", "parent": "3f9c1e07a2b84d55", "enabled": false }
  }
}
]]

describe("a scene file", function()
  after_each(support.stop)

  --- The scene, and what loading it logged or failed with.
  local function load(text, path)
    path = path or "assets/main.scene"
    local game, problem = support.start({ [path] = text }), nil
    local messages = logged(function()
      problem = select(2, game:load(path))
    end)
    return game.scene, problem or table.concat(messages, "\n")
  end

  for how, text in pairs({
    ["as it was written"] = VERSION_1,
    ["with a byte order mark and CRLF"] = "\239\187\191" .. VERSION_1:gsub("\n", "\r\n"),
    ["with no header"] = VERSION_1:gsub('"format".-1,', ""),
    ["with nulls for what is left out"] = VERSION_1:gsub(
      '"order": 1,',
      '"scale": null, "order": null,'
    ),
  }) do
    it("of version 1 opens " .. how, function()
      local scene, said = load(text, "assets/Première scène.SCENE")
      assert.same({ "", "Lamp(Moth)" }, { said, outline(scene) })
      assert.equal(5, scene:tagged("lit")[1]:get("PointLight").range)
      assert.equal(engine.vec3(0, 2, 0), scene:find("Moth").transform.world_position)
      assert.is_false(scene:find("Moth").enabled)
    end)
  end

  for problem, change in pairs({
    [":3: saved by a newer Lluna"] = { '"version": 1', '"version": 2' },
    [":1: this is not a Lluna scene file"] = { "lluna.scene", "lluna.material" },
    [":9: the object 'Lamp' has a position that must be a vec3"] = { "2, 0", '"up", 0' },
    [":7: the object 'Lamp' has a 'order' that is not a number"] = { '"order": 1', '"order": "1"' },
    [":8: holds an unresolved merge conflict"] = { ' *"tags"', "<<<<<<< HEAD\n%0" },
  }) do
    it("is refused with " .. problem, function()
      local scene, said = load((VERSION_1:gsub(change[1], change[2], 1)))
      assert.matches("assets/main.scene" .. problem, said, 1, true)
      assert.same({}, scene:objects())
    end)
  end

  it("opens with the default for a wrong field, and names its line", function()
    local scene, said = load((VERSION_1:gsub('"range": 5', '\n"range": "far"')))
    assert.matches('^assets/main.scene:12: PointLight.range must be .* not the string "far"$', said)
    assert.equal(scene:create():add("PointLight").range, scene:find("Lamp"):get("PointLight").range)
  end)

  it("loses no object whose parent is gone or in a loop", function()
    local scene, said = load([[{ "objects": {
      "a": { "name": "Leaf", "parent": "c" },
      "b": { "name": "One", "parent": "c" },
      "c": { "name": "Two", "parent": "b" },
      "d": { "name": "Orphan", "parent": "z" }
    } }]])
    assert.equal("One(Two(Leaf)) Orphan", outline(scene))
    assert.matches("the parent of 'One' is in a loop, so it is at the top level", said)
    assert.matches("the parent of 'Orphan' is gone, so it is at the top level", said)
  end)
end)
