-- A model's variants and extras, in a game.

local animated_files = require("spec.support.animated_files")
local assets = require("engine.assets")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local program = require("spec.support.program")
local studio = require("spec.support.studio")
local varied_files = require("spec.support.varied_files")

local WHITE, RED, BLUE = { 255, 255, 255 }, { 255, 0, 0 }, { 0, 0, 255 }

local function instance_of(variant)
  local components = { variant = { fields = { variant = variant } } }
  return json.encode({
    objects = { boat = { prefab = "assets/boat.gltf", components = components } },
  })
end

local function door_at(y)
  return { studio.picture():at(0.25, y + 0.5) }
end

describe("a model's", function()
  local boat

  before_each(function()
    local contents = varied_files.boat()
    contents["assets/blue.prefab"] = instance_of("Blue")
    studio.start(contents)
    boat = studio.scene:instantiate("assets/boat.gltf")
  end)
  after_each(studio.stop)

  describe("variants", function()
    it("are listed, and chosen for each instance", function()
      assert.same({ "Red", "Blue" }, engine.asset("assets/boat.gltf").variants)
      studio.scene:instantiate("assets/blue.prefab").transform.position = engine.vec3(0, -2, 0)
      assert.same({ WHITE, BLUE }, { door_at(0), door_at(-2) })

      boat:get("ModelVariant").variant = "Red"
      assert.same({ RED, BLUE }, { door_at(0), door_at(-2) })
      studio.picture():shows(-1.25, 0.5, WHITE)
      boat:get("ModelVariant").variant = ""
      assert.same(WHITE, door_at(0))
    end)

    it("last while the component is there and enabled", function()
      local chooser = boat:get("ModelVariant")
      boat.enabled, chooser.variant = false, "Red"
      boat.enabled = true
      assert.same(RED, door_at(0))
      chooser.enabled = false
      assert.same(WHITE, door_at(0))
      chooser.enabled = true
      assert.same(RED, door_at(0))
      boat:remove(chooser)
      assert.same(WHITE, door_at(0))
    end)

    it("stay with a part that is taken off, and give way to a renderer's material", function()
      boat:get("ModelVariant").variant = "Red"
      local door = boat:find("Door")
      door.parent = nil
      boat:destroy()
      studio.step(2)
      door:get("MeshRenderer").cast_shadows = false
      assert.same(RED, door_at(0))
      door:get("MeshRenderer").material = "builtin:unlit"
      assert.same(WHITE, door_at(0))
    end)

    it("show in a scene that is loaded in the background", function()
      boat:destroy()
      assert(
        files.write(assets.root() .. "/assets/red.scene", instance_of("Red"), { disposable = true })
      )
      assets.invalidate("assets/red.scene")
      local task = engine.add_scene("assets/red.scene", { background = true })
      program.await("the scene", function()
        studio.step(1)
        return not task:is_running()
      end)
      assert.same(RED, door_at(0))
    end)

    it("go by name when the model is exported again", function()
      boat:get("ModelVariant").variant = "Red"
      local swapped = varied_files.boat({ names = { "Blue", "Red" } })["assets/boat.gltf"]
      assert(
        files.write(assets.root() .. "/assets/boat.gltf", swapped .. " ", { disposable = true })
      )
      assets.invalidate("assets/boat.gltf")
      studio.step(2)
      assert.same(BLUE, door_at(0))
    end)

    it("bend with a skin", function()
      local contents = animated_files.arm({
        lift = { { "Shoulder", "translation", "STEP", { 0 }, { -1, 1, 0 } } },
      })
      local arm = json.decode(contents["assets/arm.gltf"], "")
      arm.materials[2] = json.copy(arm.materials[1])
      arm.materials[2].pbrMetallicRoughness = { baseColorFactor = { 1, 0, 0, 1 } }
      arm.extensions = { KHR_materials_variants = { variants = { { name = "Red" } } } }
      arm.meshes[1].primitives[1].extensions =
        { KHR_materials_variants = { mappings = { { material = 1, variants = { 0 } } } } }
      contents["assets/arm.gltf"] = json.encode(arm)
      studio.stop()
      studio.start(contents)

      local top = studio.scene:instantiate("assets/arm.gltf")
      top:get("Animator").clip = "lift"
      studio.step(1)
      top:get("ModelVariant").variant = "Red"
      studio.picture():shows(-0.5, 1, RED)
    end)

    it("report a name that is none of them", function()
      local logged = folders.logged(function()
        boat:get("ModelVariant").variant = "Bleu"
      end)
      assert.matches("boat.gltf has no variant 'Bleu'.*Blue", logged[1])
      assert.same(WHITE, door_at(0))
    end)
  end)

  describe("extras", function()
    it("are on its nodes and its top object, whatever their keys", function()
      assert.same(varied_files.DOOR_EXTRAS, boat:find("Door").extras)
      assert.same({ level = 3 }, boat.extras)
      assert.same({}, boat:find("Keel").extras)
    end)

    it("are on its materials", function()
      local white = engine.asset({ path = "assets/boat.gltf", part = "material/White" }, "material")
      assert.same({ footsteps = "wood" }, white.extras)
    end)

    it("belong to each instance", function()
      boat:find("Door").extras.loot[1].odds = 0
      assert.equal(0, boat:find("Door").extras.loot[1].odds)
      local other = studio.scene:instantiate("assets/boat.gltf")
      assert.same(varied_files.DOOR_EXTRAS, other:find("Door").extras)
    end)

    it("can be assigned to any object, as plain data", function()
      local keel = boat:find("Keel")
      assert.error_matches(function()
        keel.extras.mass = 1
      end, "no extras yet")
      keel.extras = { mass = 1 }
      assert.equal(1, keel.extras.mass)
      for cause, wrong in pairs({ ["a function"] = { print }, ["the key 3"] = { 1, [3] = 1 } }) do
        assert.error_matches(function()
          keel.extras = wrong
        end, cause)
      end
      keel.extras = nil
      assert.is_nil(keel:get("ModelExtras"))
    end)
  end)
end)

describe("a project with a model's variant", function()
  after_each(folders.clean)

  it("fails its check on an unknown name", function()
    local contents = varied_files.boat()
    contents["project.json"], contents["assets/main.scene"] = "{}", instance_of("Green")
    local checked = program.lluna("check", folders.folder(contents))
    assert.equal(1, checked.status)
    assert.matches("main.scene:%d+: .*has no variant 'Green'", checked.out .. checked.err)
  end)

  it("exports every variant, its extras, and the assets that those name", function()
    local extras = { ["$object"] = { 1, json.null, "/Root/a.b" }, note = "assets/notes/a.txt" }
    extras.source = "/home/artist/door.blend"
    local contents = varied_files.boat({ extras = extras })
    contents["project.json"], contents["assets/main.scene"] = '{"name": "game"}', instance_of("Red")
    contents["assets/notes/a.txt"] = "a note"
    local scene = json.decode(contents["assets/main.scene"], "")
    scene.objects.boat.components.script = { type = "Show" }
    scene.objects.boat.components.camera = { type = "Camera" }
    contents["assets/main.scene"] = json.encode(scene)
    contents["assets/show.lua"] = [[
      local engine = require("engine")
      local Show = engine.behaviour("Show", {})
      function Show:start()
        self.object:get("ModelVariant").variant = "Blue"
        local door = self.object:find("Door")
        local blue = door:get("MeshRenderer").mesh.variant_meshes.Blue.materials[1].color_map
        print(blue:pixel(0, 0).b, self.object.extras.level, unpack(door.extras["$object"]))
        print(engine.asset(door.extras.note).text, door.extras.source)
      end
    ]]
    local output = folders.folder()
    local exported = program.lluna("export", folders.folder(contents), "--output", output)
    assert.equal(0, exported.status, exported.err)
    local played =
      program.run({ output .. "/game", "--headless", "--frames", "2", "--size", "8x8" })
    assert.same(
      { "1\t3\t1\tfalse\t/Root/a.b\na note\tdoor.blend\n", "" },
      { played.out, played.err }
    )
  end)
end)
