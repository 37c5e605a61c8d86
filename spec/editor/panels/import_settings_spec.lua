-- Import settings in the editor: of many files at once, of a model's materials and of its clips.

local animated_files = require("spec.support.animated_files")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local image_files = require("spec.support.image_files")
local json = require("engine.core.json")
local model_files = require("spec.support.model_files")
local program = require("spec.support.program")
local support = require("spec.support.editor")

local PIECES = { "assets/kit/a.glb", "assets/kit/b.glb", "assets/kit/deep/c.glb" }
local RED = "assets/red.material"

local function piece(...)
  local options = { nodes = {}, meshes = {}, materials = {} }
  for index, name in ipairs({ ... }) do
    options.nodes[index] = { name = name, mesh = index - 1 }
    options.meshes[index], options.materials[index] = { material = index - 1 }, { name = name }
  end
  return model_files.glb(options)
end

describe("import settings", function()
  local user

  before_each(function()
    local contents = animated_files.arm({
      wave = { { "Shoulder", "translation", "LINEAR", { 0, 2 }, { 0, 0, 0, 2, 0, 0 } } },
    })
    contents[PIECES[1]], contents[PIECES[2]] = piece("Stone"), piece("Stone", "Wood")
    contents[PIECES[3]], contents[RED] = piece("Wood"), '{ "values": { "color": [1, 0, 0] } }'
    contents[PIECES[2] .. ".meta"] = '{ "id": "b2", "settings": { "scale": 2 }, "note": "kept" }'
    contents["assets/kit/moss.png"] = image_files.png(1, 1, "\0\255\0\255")
    user = support.open(contents)
    program.await("the import", function()
      user.turn()
      return not user.app:is_importing()
    end)
  end)
  after_each(support.close)

  local function meta(path)
    return json.decode(files.read(("%s/%s.meta"):format(user.folder, path)), path)
  end

  --- One setting of each piece, or false.
  local function stored(key)
    local values = {}
    for index, path in ipairs(PIECES) do
      values[index] = (meta(path).settings or {})[key] or false
    end
    return values
  end

  local function show(...)
    editor.run("assets.reveal", { ... })
    user.turn()
  end

  local function eventually(id)
    return program.await(id, function()
      return user.find(id)
    end)
  end

  local function pick(id, name)
    user:click(id)
    user:click("pick.list", name)
  end

  describe("of many files", function()
    it("show where they differ, and change in one step that leaves the other settings", function()
      show(PIECES[1], PIECES[2])
      assert.equal("Import settings of 2 models", user.find("assets.model.values").props.title)
      assert.is_nil(user.find("assets.model.scale").props.value)
      assert.equal("file", user.find("assets.model.up_axis").props.value)

      user:click("assets.model.up_axis")
      user:click("menu", "z")
      assert.same(
        { { "z", "z", false }, { false, 2, false } },
        { stored("up_axis"), stored("scale") }
      )
      assert.same({ "Set up axis of 2 files" }, (editor.history():steps()))
      assert.equal("kept", meta(PIECES[2]).note)

      show(RED)
      user:key("ctrl+z")
      assert.same({ false, false, false }, stored("up_axis"))
      assert.equal("2 items", user.find("asset.name").props.text)
      editor.history():redo()
      assert.same({ "z", "z", false }, stored("up_axis"))
    end)

    it("reach all in a folder, kind by kind, and what is loaded follows", function()
      local mesh = engine.asset(PIECES[3], "mesh")
      require("engine.assets").retain(mesh)
      user:click("assets", "kit")
      assert.equal("Import settings of 1 texture", user.find("assets.texture.values").props.title)
      user.enter("assets.model.scale", "3")
      assert.same({ 3, 3, 3 }, stored("scale"))
      assert.equal(6, math.max(unpack(mesh:data().positions)))
    end)

    it(
      "change the colliders of an open scene in the background, with no error meanwhile",
      function()
        require("engine.assets.loading").defers_imports = true
        user.document:edit("Place", function(scene)
          scene:instantiate(PIECES[1]).name = "Piece"
        end)
        for _, step in ipairs({ { "convex", "ConvexCollider" }, { "box", "BoxCollider" } }) do
          editor.assets.sheet(PIECES):set("collider", step[1])
          program.await(step[2], function()
            user.turn()
            return user.document.scene:find("Piece"):get_in_children(step[2])
          end, 20)
        end
        user.turn()
        assert.same({}, user.problems)
      end
    )

    it("write a drag only when it is let go", function()
      user:click("assets", "kit")
      for _, cancels in ipairs({ true, false }) do
        user:grab("assets.model.scale")
        user:move(user.x + 30, user.y)
        assert.same({ false, 2, false }, stored("scale"))
        if cancels then
          user:key("escape")
        end
        user:release()
      end
      local scales = stored("scale")
      assert.is_true(scales[1] > 1)
      assert.near(scales[1] + 1, scales[2], 1e-6)
      assert.equal(1, #editor.history():steps())
    end)

    it("are a plugin's to change, by name", function()
      local sheet = editor.assets.sheet("assets/kit", "model")
      assert.same({ true, false }, { sheet:is_set("scale"), sheet:is_set("up_axis") })
      assert.is_nil(sheet:get("scale"))
      local both = sheet:begin("Both")
      sheet:revert("scale")
      sheet:set("up_axis", "z")
      both.commit()
      assert.same({ 1, "z" }, { sheet:get("scale"), editor.assets.sheet(PIECES[3]):get("up_axis") })
      assert.same({ "Both" }, (editor.history():steps()))

      assert.error_matches(function()
        sheet:set("scael", 1)
      end, "did you mean 'scale'")
      assert.error_matches(function()
        sheet:set("scale", -1)
      end, "scale must be at least")
      assert.error_matches(function()
        editor.assets.sheet("assets/kit")
      end, "a.glb and assets/kit/moss.png have different settings")
      assert.error_matches(function()
        editor.assets.sheet({ "assets/kti" })
      end, "assets/kti: there is no such file or folder")
    end)

    it("change none if one .meta is broken, and undo nothing that was changed since", function()
      local sheet, file = editor.assets.sheet(PIECES), user.folder .. "/" .. PIECES[2] .. ".meta"
      local text = files.read(file)
      files.write(file, "{ broken")
      assert.error_matches(function()
        sheet:set("scale", 5)
      end, "b.glb.meta:1:")
      assert.equal("{ broken", files.read(file))
      files.write(file, text)
      assert.same({ false, 2, false }, stored("scale"))
      assert.matches("b.glb.meta:1:", table.remove(user.problems))

      sheet:set("scale", 5)
      files.write(file, (files.read(file):gsub('"scale": 5', '"scale": 7')))
      assert.error_matches(function()
        editor.assets.history():undo()
      end, "b.glb.meta: scale has been changed since")
      assert.same({ 5, 7, 5 }, stored("scale"))
    end)
  end)

  describe("for materials", function()
    local function red()
      return { id = editor.assets.id(RED), path = RED }
    end

    it("replace one in the models that have it, which then count as its users", function()
      user:click("assets", "kit")
      assert.equal("The model's own", user.find("assets.model.materials.Stone").props.text)
      pick("assets.model.materials.Stone", "red.material")
      assert.same({ { Stone = red() }, { Stone = red() }, false }, stored("materials"))
      assert.equal("red.material", user.find("assets.model.materials.Stone").props.text)

      editor.assets.move(RED, "assets/rust.material")
      local users = editor.assets.references({ "assets/rust.material" })
      assert.same({ PIECES[1], PIECES[2] }, { users[1].path, users[2].path, users[3] })
      show("assets/rust.material")
      editor.run("assets.delete")
      assert.equal(2, #user.find("assets.users").props.items)
      user:click("dialog.Cancel")

      show(PIECES[1])
      assert.equal("rust.material", user.find("asset.materials.Stone").props.text)
      pick("asset.materials.Stone", "The model's own")
      assert.is_nil(meta(PIECES[1]).settings)
    end)

    it("show one that the model has lost, with its warning", function()
      editor.assets.sheet(PIECES[1]):set("materials", { Brick = RED })
      show(PIECES[1])
      assert.matches("replace the material 'Brick'", eventually("asset.warning").props.text)
      assert.equal("Brick (gone)", user.find("asset.materials.Brick.label").props.text)
      while user.problems[1] do
        assert.matches("'Brick'", table.remove(user.problems))
      end
    end)

    it("show in a MeshRenderer, whose picker lists those inside models", function()
      editor.assets.sheet(PIECES[2]):set("materials", { Wood = RED })
      local renderer
      user.document:edit("Add", function(scene)
        renderer = scene:create("Piece"):add("MeshRenderer", { mesh = PIECES[2] })
      end)
      user.document.selection:set({ renderer.object })
      assert.equal("Stone (b.glb)", user.find("MeshRenderer.materials.1").props.text)
      assert.equal("red.material", user.find("MeshRenderer.materials.2").props.text)

      pick("MeshRenderer.material", "Wood (c.glb)")
      assert.same(
        { PIECES[3], "material/Wood" },
        { renderer.material.path, renderer.material.part }
      )
      assert.equal("Wood (c.glb)", user.find("MeshRenderer.material").props.text)
      assert.is_nil(user.find("MeshRenderer.materials.1"))
    end)

    it("show in a MeshRenderer as its model's variant has them", function()
      for path, contents in pairs(require("spec.support.varied_files").boat({})) do
        files.write(user.folder .. "/" .. path, contents)
      end
      editor.assets.refresh()
      editor.assets.sheet("assets/boat.gltf"):set("materials", { Red = RED })
      local boat
      user.document:edit("Add", function(scene)
        boat = scene:instantiate("assets/boat.gltf")
        boat:get("ModelVariant").variant = "Red"
      end)
      user.document.selection:set({ boat:get_in_children("MeshRenderer").object })
      assert.equal("red.material", user.find("MeshRenderer.materials.1").props.text)
    end)

    it("extract them at a click, and undo that unasked", function()
      user:click("assets", "kit")
      user:click("assets.model.materials.extract")
      assert.equal(
        "Extracted 2 materials to assets/kit/materials",
        eventually("toast.text").props.text
      )
      assert.equal("Wood.material", user.find("assets.model.materials.Wood").props.text)
      user:key("ctrl+z")
      assert.same({ false, false, false }, stored("materials"))
      assert.is_nil(files.kind(user.folder .. "/assets/kit/materials"))
    end)
  end)

  describe("for clips", function()
    before_each(function()
      show("assets/arm.gltf")
      eventually("asset.clip_list")
    end)

    local function shoulder()
      user.turn()
      return user.find("asset.preview").props.scene:find("Shoulder").transform.world_position.x
    end

    it("are played and scrubbed in the model's preview", function()
      user:click("asset.clip_list", "wave")
      program.await("the clip to move", function()
        return shoulder() > 0.1
      end, 10)
      user.enter("asset.time", "1.5")
      assert.near(1.5, shoulder(), 1e-6)
      assert.equal("Play", user.find("asset.play").props.tooltip)
    end)

    it("are played on the skeleton of a file that has no meshes", function()
      local document = json.decode(files.read(user.folder .. "/assets/arm.gltf"), "")
      document.nodes[3] = { name = "Skin" }
      editor.assets.create("assets/bones.gltf", json.encode(document))
      show("assets/bones.gltf")
      eventually("asset.clip_list")
      user:click("asset.clip_list", "wave")
      user.enter("asset.time", "1.5")
      assert.near(1.5, shoulder(), 1e-6)
      assert.equal(1, user.find("asset.preview").lines.count)
    end)

    it("are split from the preview, which shows the result", function()
      user:click("asset.clip_list", "wave")
      user:click("asset.cut")
      user.enter("asset.clips.1.to", "0.5")
      eventually("asset.cut")
      user:click("asset.cut")
      pick("asset.clips.2.source", "wave")
      assert.same({
        { name = "wave", source = "wave", to = 0.5 },
        { name = "wave 2", source = "wave", from = 0.5 },
      }, meta("assets/arm.gltf").settings.clips)
      assert.same({ "wave", "wave 2" }, eventually("asset.clip_list").props.items)
      user.enter("asset.time", "0.25")
      assert.near(0.75, shoulder(), 1e-6)
    end)
  end)
end)
