local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")

local POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"

local function check(contents)
  contents["project.json"] = contents["project.json"] or "{}"
  contents["assets/main.scene"] = contents["assets/main.scene"] or "{}"
  return program.lluna("check", folders.folder(contents))
end

--- Each pattern must match its line, and there must be no other.
local function assert_lists(status, patterns, run)
  local index = 0
  for line in run.err:gmatch("[^\n]+") do
    index = index + 1
    assert.matches("^" .. (patterns[index] or "$"), line)
  end
  assert.same({ status, #patterns, "" }, { run.status, index, run.out })
end

describe("lluna check", function()
  after_each(folders.clean)

  it("says nothing of any template", function()
    for _, template in ipairs(require("editor.launcher.templates").names()) do
      local folder = folders.folder()
      program.lluna("new", folder, "--template", template)
      assert_lists(0, {}, program.lluna("check", folder))
    end
  end)

  it("lists every problem of a scene, each with its line", function()
    local scene = [[{"objects": {
      "a": {"name": "A", "position": "up"},
      "b": {"name": 5},
      "c": {"components": {"l": {"type": "PointLight", "fields": {"range": "far"}}}},
      "d": {"components": {"l": {"type": "PointLight", "fields": {"range": "far"}}}},
      "e": {"components": {"l": {"type": "PointLihgt"}}},
      "f": {"components": {"m": {"type": "MeshRenderer", "fields": {"mesh": "assets/gone.glb"}}}},
      "g": {"prefab": "assets/gone.prefab"},
      "h": {"name": "H", "parent": "nobody"},
      "i": {"name": "I", "parent": "i"},
      "j": {"layer": "lava"},
      "k": {"components": {"x": {}}},
      "k": {"components": {"x": {}}}
    }}]]
    assert_lists(1, {
      "assets/main.scene:2: the object 'A' has a position",
      "assets/main.scene:3: the object 'b' has a 'name'",
      "assets/main.scene:4: PointLight.range must be",
      "assets/main.scene:5: PointLight.range must be",
      "assets/main.scene:6: there is no component 'PointLihgt'.*'PointLight'",
      "assets/main.scene:7: MeshRenderer.mesh refers to assets/gone.glb: there is no such file",
      "assets/main.scene:8: an instance refers to assets/gone.prefab",
      "assets/main.scene:9: the parent of 'H' is gone",
      "assets/main.scene:10: the parent of 'I' is in a loop",
      "assets/main.scene:11: project.json has no layer 'lava'",
      'assets/main.scene:12: a component needs a "type"',
      'assets/main.scene:13: the key "k" comes twice',
    }, check({ ["assets/main.scene"] = scene }))
  end)

  it("names the clips that an Animator's model lacks, in the file that asks for them", function()
    local contents = require("spec.support.animated_files").arm({
      wave = { { "Elbow", "translation", "STEP", { 0 }, { 1, 1, 0 } } },
    })
    contents["assets/a.prefab"] = [[{"objects": {"a": {"prefab": "assets/arm.gltf", "components": {
      "animator": {"fields": {"clip": "wave",
        "events": [{"clip": "wave", "name": "hello"}, {"clip": "wav", "name": "bye"}]}}}}}}]]
    contents["assets/main.scene"] = [[{"objects": {
      "a": {"prefab": "assets/a.prefab", "components": {"animator": {"fields": {"speed": 2}}}},
      "b": {"prefab": "assets/a.prefab", "components": {"animator": {"fields": {"clip": "bow"}}}}
    }}]]
    assert_lists(1, {
      "assets/a.prefab:3: Animator.events: the event 'bye' never fires: .* no clip 'wav'.*'wave'",
      "assets/main.scene:3: Animator.clip: assets/arm.gltf has no clip 'bow'",
    }, check(contents))
  end)

  it("goes on through every other sort of file, used or not", function()
    local run = check({
      ["project.json"] = '{\n"width": "wide",\n"height": [],\n"start_scene": "assets/one.scene"}',
      ["assets/a.material"] = '{"values": {\n"color_map": "assets/gone.png"}}',
      ["assets/b.material"] = '{"values": {\n"roughness": NaN}}',
      ["assets/c.png"] = "no picture",
      ["assets/d.lua"] = "\nreturn (",
      ["assets/e.lua"] = 'print("noise") require("engine").behaviour("E") error("two\\nlines")',
      ["assets/f.prefab"] = '{"objects": {"a": {"prefab": "assets/f.prefab"}}}',
      ["assets/g.scene"] = '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> other\n}',
      ["assets/h.data"] = '{"type": "Nothing"}',
      ["assets/i.txt"] = "",
      ["assets/i.txt.meta"] = '{"id": 5}',
      ["assets/j.glsl"] = "void fragment(inout Fragment f) {\n nonsense;\n}\n",
      ["plugins/p/plugin.json"] = '{"id": "p", "api": 9}',
    })
    assert_lists(1, {
      "assets/a.material:2: color_map refers to assets/gone.png",
      "assets/b.material:2: not valid JSON: .*'NaN",
      "assets/c.png: ",
      "assets/d.lua:2: ",
      "assets/e.lua:1: two lines",
      "assets/f.prefab: a prefab cannot hold itself",
      "assets/g.scene:2: holds an unresolved merge conflict",
      "assets/h.data:1: no script declares",
      "assets/i.txt.meta:1: ",
      "assets/j.glsl:2",
      "plugins/p/plugin.json:1: ",
      "project.json:2: project.width",
      "project.json:3: project.height",
      "project.json:4: the start scene assets/one.scene does not exist",
    }, run)
  end)

  it("passes a project that has only warnings", function()
    local run = check({
      ["assets/aim.lua"] = [[local engine = require("engine")
        engine.behaviour("Aim", { at = engine.field.object() })]],
      ["assets/main.scene"] = [[{"objects": {"a": {"components": {"c": {"type": "Aim", "fields": {
        "at": {"$object": "deleted"},
        "att": 1}}}}}}]],
    })
    assert_lists(0, {
      "assets/main.scene:2: warning: Aim.at refers to an object that is gone",
      "assets/main.scene:3: warning: Aim has no field 'att'",
    }, run)
  end)

  it("only warns of whatever an instance keeps for something that its source has lost", function()
    local run = check({
      ["assets/lamp.prefab"] = '{"objects": {"top": {"name": "Lamp"}, "arm": {"parent": "top"}}}',
      ["assets/variant.prefab"] = [[{"objects": {"v": {"prefab": "assets/lamp.prefab"},
        "v/bulb": {"components": {"a": {"type": "PointLight"}}}}}]],
      ["assets/main.scene"] = [[{"objects": {
        "a": {"prefab": "assets/lamp.prefab", "components": {"old": {"fields": {"range": "far"}}}},
        "a/arm": {"removed": true, "components": {"b": {"type": "PointLight"}}},
        "a/bulb": {"layer": "lava", "components": {
          "b": {"type": "MeshRenderer", "fields": {"mesh": "assets/gone.glb"}},
          "c": {"type": "Forgotten"}}},
        "moth": {"name": "Moth", "parent": "a/bulb"},
        "n": {"prefab": "assets/variant.prefab"},
        "n/v/bulb": {"components": {"a": {"enabled": false}, "d": {"type": "RigidBody"}}}}}]],
    })
    assert_lists(0, {
      "assets/main.scene: warning: the changes to a component of 'Lamp' are kept.*: range$",
      "assets/main.scene: warning: the changes to an .*: Forgotten, MeshRenderer, layer$",
      "assets/main.scene: warning: the changes to an object .*: RigidBody, enabled$",
      "assets/main.scene: warning: the parent of 'Moth' is gone, so it is under 'Lamp'",
      "assets/variant.prefab: warning: the changes to an object of 'Lamp' .*: PointLight$",
    }, run)
  end)

  it("names a Git LFS pointer in place of any asset", function()
    local contents, patterns = {}, {}
    for extension in ("fbx glb glsl lua material obj ogg png prefab scene ttf txt"):gmatch("%S+") do
      contents["assets/a." .. extension] = POINTER
      patterns[#patterns + 1] = ("assets/a.%s: .*Git LFS pointer"):format(extension)
    end
    assert_lists(1, patterns, check(contents))
  end)

  it("names each limit that a file goes beyond", function()
    local contents = {
      ["assets/deep.scene"] = '{"x": ' .. ("["):rep(100000),
      ["assets/far.scene"] = '{"objects": {"a":{"position": [1e39, 0, 0]}, "b":{"order": 1e999}}}',
      ["assets/huge.tga"] = require("spec.support.image_files").tga(16385, 1, ("abcd"):rep(16385)),
      ["assets/nest/258.prefab"] = '{"objects": {"a": {}}}',
    }
    local link = '{"objects": {"a": {"prefab": "assets/nest/%03d.prefab"}}}'
    for index = 1, 257 do
      contents[("assets/nest/%03d.prefab"):format(index)] = link:format(index + 1)
    end
    local function thousand(path, object)
      local objects = { '"top": {}' }
      for index = 1, 1000 do
        objects[#objects + 1] = ('"o%d": {"parent": "top"%s}'):format(index, object)
      end
      contents[path] = ('{"objects": {%s}}'):format(table.concat(objects, ","))
    end
    thousand("assets/leaf.prefab", "")
    thousand("assets/many.scene", ', "prefab": "assets/leaf.prefab"')

    assert_lists(1, {
      "assets/deep.scene:1: .* too deep: the limit is 1000",
      "assets/far.scene:1: .*position that is too large",
      "assets/far.scene:1: .*'order' that is too large",
      "assets/huge.tga: .*16384",
      "assets/many.scene: .* the limit of 1000000 objects",
      "assets/nest/257.prefab: prefabs nest too deep here: the limit is 256",
    }, check(contents))
  end)

  it("exits 1 where there is no project", function()
    local folder = folders.folder()
    assert_lists(1, { ".*not a Lluna project" }, program.lluna("check", folder))
    assert.same({}, files.list(folder))
  end)
end)
