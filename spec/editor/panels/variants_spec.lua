-- A model's variants and extras, in the editor.

local View = require("engine.core.math.view")
local draw_scene = require("engine.features.rendering.draw")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local json = require("engine.core.json")
local render = require("engine.native.render")
local support = require("spec.support.editor")
local varied_files = require("spec.support.varied_files")
local views = require("editor.document.scene.views")

describe("an instance of a model", function()
  local user, document, boat

  local function door_color()
    local view, target = View.new(), render.create_target(8, 8)
    view.position = engine.vec3(0.25, 0.5, 0.2)
    draw_scene(document.scene, view, target)
    local bytes = render.read_target(target, 8, 8)
    render.destroy_target(target)
    return { bytes:byte(145, 147) }
  end

  local function extras_of(object)
    return views.unview(object.extras)
  end

  before_each(function()
    user = support.open(varied_files.boat())
    document = user.document
    boat = document:edit("Add", function(scene)
      for _, object in ipairs(scene:children()) do
        object:destroy()
      end
      return scene:instantiate("assets/boat.gltf")
    end)
  end)
  after_each(support.close)

  it("takes a variant from a list, as one override that can be undone", function()
    user:click("hierarchy", "boat")
    user:click("ModelVariant.variant")
    user:click("menu", "Red")
    assert.same({ 255, 0, 0 }, door_color())
    document:save()
    local objects = json.decode(files.read(user.folder .. "/assets/main.scene"), "").objects
    local id, stored = next(objects)
    assert.same({ variant = { fields = { variant = "Red" } } }, stored.components)
    assert.is_nil(next(objects, id))

    document:undo()
    assert.same({ 255, 255, 255 }, door_color())
  end)

  it("shows its variant on only the nodes that are in it", function()
    document:edit("Choose", function()
      boat:get("ModelVariant").variant = "Blue"
    end)
    local door = document:edit("Copy", function()
      local copy = document.scene:create("Copy", boat)
      copy:add("MeshRenderer", { mesh = boat:find("Door"):get("MeshRenderer").mesh })
      boat:find("Door").enabled = false
      return copy
    end)
    assert.same({ 0, 0, 255 }, door_color())
    document:edit("Move", function()
      door.parent = nil
    end)
    assert.same({ 255, 255, 255 }, door_color())
  end)

  it("shows its extras in the inspector, where they can be changed", function()
    document.selection:set({ boat:find("Door") })
    user.turn()
    assert.equal("door", user.find("ModelExtras.data.kind").props.value)
    assert.equal(0.25, user.find("ModelExtras.data.loot.1.odds").props.value)
    user.enter("ModelExtras.data.health", "7")
    local wanted = json.copy(varied_files.DOOR_EXTRAS)
    wanted.health = 7
    assert.same(wanted, extras_of(boat:find("Door")))

    user.enter("ModelExtras.data.$json", '{"new": [true]}')
    assert.is_true(user.find("ModelExtras.data.new.1").props.value)
  end)

  it("keeps a node's extras whole in a copy, a prefab and the saved files", function()
    local copy = document:edit("Paste", function()
      local holder = document.scene:create("Holder")
      holder.extras = boat:find("Door").extras
      local pasted = document:paste(document:copy({ holder }))[1]
      holder:destroy()
      return pasted
    end)
    assert.same(varied_files.DOOR_EXTRAS, extras_of(copy))
    document:make_prefab(copy, "assets/door.prefab")
    document:save()
    editor.close(document)
    document = editor.open("assets/main.scene")
    assert.same(varied_files.DOOR_EXTRAS, extras_of(document.scene:children()[2]))
  end)

  it("has both in Play, and in what is copied out of it", function()
    document:edit("Camera", function()
      boat:add("Camera")
    end)
    user:key("f5")
    user:key("f6")
    local world = editor.shown()
    user:click("hierarchy", "boat")
    assert.equal(3, user.find("ModelExtras.data.level").props.value)
    user:click("ModelVariant.variant")
    user:click("menu", "Red")
    local text = world:copy({ world.scene:find("boat") })
    editor.play.stop()

    local copy = document:edit("Paste", function()
      boat:destroy()
      return document:paste(text)[1]
    end)
    assert.same(varied_files.DOOR_EXTRAS, extras_of(copy:find("Door")))
    assert.same({ 255, 0, 0 }, door_color())
  end)
end)
