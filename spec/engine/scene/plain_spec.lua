local file = require("engine.scene.file")
local files = require("engine.core.files")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local project = require("engine.runtime.project")
local state = require("engine.dev.replay.state")
local support = require("spec.support.game")

local PATH = "assets/level.scene"

--- Plays a scene as a game reads it, or from the data that the editor would read.
local function play(text, from_data)
  local game = support.start({
    ["project.json"] = '{"layers": ["ghosts"]}',
    ["assets/link.lua"] = [[local engine = require("engine")
      engine.behaviour("Link", { to = engine.field.object(), size = engine.field.number(1) })]],
    ["assets/lamp.prefab"] = '{"objects": {"top": {"name": "Lamp"}}}',
  })
  files.write(project.root .. "/" .. PATH, text)
  local outcome, read = { labels = {} }, nil
  outcome.messages = logged(function()
    if from_data then
      local data, found = file.read(project.root, PATH)
      read, outcome.problem = data and { path = PATH, data = data, text = text }, not data and found
    else
      read, outcome.problem = file.read_for_game(project.root, PATH)
    end
    outcome.problem, outcome.tops = outcome.problem or nil, read and #game:add(read)
  end)

  outcome.state = state.of(game)
  for _, object in ipairs(game.scene:objects()) do
    local link = object:get("Link")
    table.insert(outcome.labels, { object.layer, object.tags, link and link.to and link.to.name })
  end
  support.stop()
  return outcome, read ~= nil and read.rows ~= nil
end

local function random_scene(seed)
  local random, objects = require("engine").random(seed), {}
  local function maybe(value)
    if random:integer(1, 2) == 1 then
      return value
    end
  end
  local function any(count)
    return random:integer(1, count)
  end

  for index = 1, 40 do
    local link = { to = { ["$object"] = "o" .. any(45) }, size = maybe(maybe("big") or any(2)) }
    objects["o" .. index] = {
      name = maybe("Thing é" .. index),
      parent = index > 1 and maybe("o" .. any(index - 1)) or nil,
      order = maybe(any(8) / 2 - 1),
      enabled = maybe(maybe(false)),
      layer = maybe(maybe("ghosts")),
      tags = maybe(maybe({ "a", "b" })),
      colour = maybe(maybe("unknown")),
      position = maybe({ any(9) / 7, -any(9), 1e-3 }),
      rotation = maybe({ any(3), 0, 0.5, 1 }),
      scale = maybe({ 1, any(3), -2 }),
      components = maybe({
        a = maybe({ type = "Link", order = maybe(any(3)), fields = link }),
        b = maybe({ type = "PointLight", enabled = maybe(false), fields = { range = any(2) } }),
        c = maybe({ type = "MeshRenderer", order = maybe(-any(3)) }),
      }),
    }
  end
  return json.encode({ objects = objects })
end

describe("a plain scene", function()
  after_each(support.stop)

  it("becomes the same objects, with the same reports, as by way of a blueprint", function()
    for seed = 1, 6 do
      local quick, was_plain = play(random_scene(seed))
      assert.is_true(was_plain)
      assert.equal(40, #quick.labels)
      assert.same(play(random_scene(seed), true), quick)
    end
  end)

  it("is never one that needs resolving, or has a mistake", function()
    for _, text in ipairs({
      '{"version": 2, "objects": {"a": {}}}',
      '{"format": "lluna.prefab", "objects": {"a": {}}}',
      '{"objects": {"a": {"prefab": "assets/lamp.prefab"}}}',
      '{"objects": {"a/b": {}}}',
      '{"objects": {"a": {"name": "First"}, "a": {"name": "Last"}}}',
      '{"objects": {"a": {"parent": "gone"}}}',
      '{"objects": {"a": {"parent": "b"}, "b": {"parent": "a"}}}',
      '{"objects": {"a": {"name": 1}}}',
      '{"objects": {"a": {"name": null}}}',
      '{"objects": {"a": {"enabled": 1}}}',
      '{"objects": {"a": {"position": [1, 2]}}}',
      '{"objects": {"a": {"scale": [1, 2, 1e39]}}}',
      '{"objects": {"a": {"rotation": [0, 0, 0, 0]}}}',
      '{"objects": {"a\\u0000b": {}, "a\\u0000c": {}}}',
      '{"objects": {"a": {"components": {"b": {"type": "Link", "fields": 1}}}}}',
      '{"objects": {"a": {"components": {"b": {"type": "Link"}, "b": {"type": "Camera"}}}}}',
      '{"objects": {"a": {"components": {"b": {"type": "Unheard"}}}}}',
    }) do
      local outcome, was_plain = play(text)
      assert.is_false(was_plain, text)
      assert.same(play(text, true), outcome, text)
    end
  end)
end)
