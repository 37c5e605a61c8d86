local assets = require("engine.assets")
local documents = require("spec.support.documents")
local editor = require("editor")
local engine = require("engine")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local model_files = require("spec.support.model_files")

local vec3, outline, set = engine.vec3, documents.outline, documents.set

local LAMP = {
  objects = {
    top = {
      name = "Lamp",
      components = { p = { type = "Patrol", fields = { target = { ["$object"] = "bulb" } } } },
    },
    bulb = {
      name = "Bulb",
      parent = "top",
      order = 1,
      components = { l = { type = "PointLight", fields = { range = 5 } } },
    },
    shade = { name = "Shade", parent = "top", order = 2 },
  },
}

local ROOM = {
  objects = {
    room = { name = "Room" },
    lamp = { parent = "room", prefab = "assets/lamp.prefab" },
    ["lamp/bulb"] = { components = { l = { fields = { intensity = 3 } } } },
  },
}

local VARIANT = {
  objects = {
    red = { name = "Red", prefab = "assets/lamp.prefab" },
    ["red/bulb"] = { components = { l = { fields = { color = { 1, 0, 0 } } } } },
    tassel = { name = "Tassel", parent = "red/shade" },
  },
}

describe("an instance", function()
  local doc

  local function place(name, into)
    return (into or doc):edit("Place", function(scene)
      return scene:instantiate("assets/" .. name)
    end)
  end

  local function light_of(instance)
    return instance:get_in_children("PointLight")
  end

  --- Edits the lamp's prefab and saves it.
  local function change_lamp(change)
    local prefab = editor.open("assets/lamp.prefab")
    prefab:edit("Change", change)
    return logged(function()
      prefab:save()
    end)
  end

  local function remove_shade(scene)
    scene:find("Shade"):destroy()
  end

  before_each(function()
    doc = documents.open({
      ["assets/lamp.prefab"] = LAMP,
      ["assets/room.prefab"] = ROOM,
      ["assets/red.prefab"] = VARIANT,
    })
  end)
  after_each(documents.close)

  it("stores only its overrides", function()
    local lamp = place("lamp.prefab")
    local id, stored = next(documents.saved(doc))
    assert.same({ order = 1, prefab = stored.prefab }, stored)

    set(doc, light_of(lamp), "range", 8)
    set(doc, lamp:find("Shade"), "name", "Hat")
    set(doc, lamp:find("Hat"), "name", "Shade")
    assert.same({
      [id] = stored,
      [id .. "/bulb"] = { components = { l = { fields = { range = 8 } } } },
    }, documents.saved(doc))

    set(doc, light_of(lamp), "range", 5)
    assert.same({ [id] = stored }, documents.saved(doc))
  end)

  it("can override a value with its default, or a reference with nothing", function()
    local lamp = place("lamp.prefab")
    local default = documents.add(doc, lamp:find("Shade"), "PointLight").range
    set(doc, light_of(lamp), "range", default)
    set(doc, lamp:get("Patrol"), "target", nil)

    lamp = documents.reopen(doc).scene:find("Lamp")
    assert.equal(default, light_of(lamp).range)
    assert.is_nil(lamp:get("Patrol").target)
  end)

  it("keeps added and removed components and children", function()
    local lamp, other = place("lamp.prefab"), place("lamp.prefab")
    doc:edit("Change", function(scene)
      lamp:remove("Patrol")
      lamp:find("Shade"):destroy()
      lamp:find("Bulb"):add("Camera")
      scene:create("Moth", lamp:find("Bulb"))
    end)
    doc:undo()
    assert.equal(outline(other), outline(lamp))
    doc:redo()

    local scene = documents.reopen(doc).scene
    assert.equal("Lamp(Bulb(Moth)) Lamp(Bulb Shade)", outline(scene))
    assert.is_nil(scene:find("Lamp"):get("Patrol"))
    assert.equal(2, #scene:find("Bulb"):components())
  end)

  it("has inner references to its own objects, at any depth of nesting", function()
    for _, name in ipairs({ "lamp.prefab", "lamp.prefab", "room.prefab", "red.prefab" }) do
      local instance = place(name)
      assert.equal(instance:find("Bulb"), instance:get_in_children("Patrol").target)
    end
  end)

  it("follows its prefab through nesting and variants, and keeps each one's overrides", function()
    local lamp, room, red = place("lamp.prefab"), place("room.prefab"), place("red.prefab")
    set(doc, light_of(lamp), "range", 8)
    assert.same(
      {},
      change_lamp(function(scene)
        light_of(scene:find("Lamp")).range = 6
        light_of(scene:find("Lamp")).intensity = 2
        scene:create("Cord")
      end)
    )

    local function values(instance)
      local light = light_of(instance)
      return { light.range, light.intensity, light.color.g }
    end
    assert.same(
      { { 8, 2, 1 }, { 6, 3, 1 }, { 6, 2, 0 } },
      { values(lamp), values(room), values(red) }
    )
    assert.equal("Lamp(Bulb Shade Cord)", outline(room))
    assert.equal("Bulb Shade(Tassel) Cord", outline(red))
    doc:undo()
    assert.equal(6, light_of(lamp).range)
  end)

  it("keeps and reports overrides that match nothing, which hold again if they do", function()
    local lamp = place("lamp.prefab")
    set(doc, lamp:find("Shade").transform, "scale", vec3(2, 2, 2))
    set(doc, light_of(lamp), "range", 8)
    local messages = change_lamp(function(scene)
      remove_shade(scene)
      scene:find("Bulb"):remove("PointLight")
    end)
    table.sort(messages)
    assert.equal(2, #messages)
    assert.matches("^assets/main.scene: the changes to a component of 'Bulb' are kept", messages[1])
    assert.matches("^assets/main.scene: the changes to an object of 'Lamp' are kept", messages[2])

    logged(function()
      doc = documents.reopen(doc)
    end)
    documents.write("assets/lamp.prefab", LAMP)
    assert.equal(vec3(2, 2, 2), doc.scene:find("Shade").transform.scale)
    assert.equal(8, light_of(doc.scene:find("Lamp")).range)
  end)

  it("keeps what was added under an object that its prefab has lost", function()
    local room, red = place("room.prefab"), place("red.prefab")
    doc:edit("Add", function(scene)
      scene:create("Moth", room:find("Shade"))
      room:find("Bulb"):destroy()
      red:find("Bulb"):destroy()
    end)
    assert.equal(2, #change_lamp(remove_shade))
    assert.equal("Room(Lamp(Moth)) Red(Tassel)", outline(doc.scene))

    documents.delete(doc, room)
    doc:undo()
    assert.equal("Lamp(Moth)", outline(room))
    documents.write("assets/lamp.prefab", LAMP)
    assert.equal("Shade(Tassel)", outline(red))
  end)

  it(
    "stays as it was while its prefab is broken, is a placeholder without it, and loses nothing",
    function()
      local lamp = place("lamp.prefab")
      set(doc, light_of(lamp), "range", 8)
      doc:edit("Add", function(scene)
        scene:create("Moth", lamp:find("Bulb"))
      end)
      local before = documents.saved(doc)

      local messages = logged(function()
        documents.write("assets/lamp.prefab", '{\n"objects": ')
      end)
      assert.equal(1, #messages)
      assert.matches("^assets/lamp.prefab:2: not valid JSON", messages[1])
      assert.equal("Bulb(Moth) Shade", outline(lamp))

      os.remove(assets.root() .. "/assets/lamp.prefab")
      logged(require("editor").assets.refresh)
      assert.equal("builtin:missing", lamp:get("MeshRenderer").mesh.path)
      documents.make(doc, "Other")
      assert.same(before[next(before)], documents.saved(doc)[next(before)])

      documents.write("assets/lamp.prefab", LAMP)
      assert.same({ 8, "Bulb(Moth) Shade" }, { light_of(lamp).range, outline(lamp) })
    end
  )

  it("finds its prefab after that has moved", function()
    local lamp = place("lamp.prefab")
    set(doc, light_of(lamp), "range", 8)
    assert(assets.move("assets/lamp.prefab", "assets/lights/tall.prefab"))

    doc = documents.reopen(doc)
    lamp = doc.scene:find("Lamp")
    assert.equal("assets/lights/tall.prefab", select(2, doc:instance_of(lamp)))
    assert.equal(8, light_of(lamp).range)
  end)

  it("follows a model that is exported again", function()
    local function export(nodes)
      documents.write("assets/boat.glb", model_files.glb({ nodes = nodes }))
    end
    export({ { name = "Hull", children = { 1 } }, { name = "Sail", mesh = 0 } })
    local boat = place("boat.glb")
    local sail = boat:find("Sail")
    documents.add(doc, sail, "Patrol", { speed = 4 })
    set(doc, sail.transform, "scale", vec3(2, 2, 2))

    export({
      { name = "Hull", children = { 1 } },
      { name = "Mast", children = { 2 } },
      { name = "Sail", mesh = 0, translation = { 0, 3, 0 } },
    })
    assert.equal("Hull(Mast(Sail))", outline(boat))
    assert.same(
      { 4, 2, 3 },
      { sail:get("Patrol").speed, sail.transform.scale.x, sail.transform.position.y }
    )
  end)

  it("cannot have its parts moved or copied, nor a prefab lose its top", function()
    local bulb = place("lamp.prefab"):find("Bulb")
    assert.error_matches(function()
      doc:move(bulb)
    end, "'Bulb' is part of the instance 'Lamp', so it cannot be moved on its own")
    assert.error_matches(function()
      doc:duplicate(bulb)
    end, "cannot be duplicated")
    assert.error_matches(function()
      change_lamp(function(scene)
        scene:find("Lamp"):destroy()
      end)
    end, "the top object of a prefab cannot be deleted")
  end)

  it("cannot go inside its own prefab, however indirectly", function()
    local prefab = editor.open("assets/lamp.prefab")
    for _, name in ipairs({ "lamp.prefab", "room.prefab", "red.prefab" }) do
      assert.error_matches(function()
        place(name, prefab)
      end, "assets/" .. name .. " cannot go inside assets/lamp.prefab: it would hold itself")
    end
  end)

  it("cannot close a circle by being saved", function()
    documents.write("assets/box.prefab", { objects = { box = { name = "Box" } } })
    local box, lamp = editor.open("assets/box.prefab"), editor.open("assets/lamp.prefab")
    place("lamp.prefab", box)
    place("box.prefab", lamp)
    box:save()
    assert.error_matches(function()
      lamp:save()
    end, "assets/box.prefab cannot go inside assets/lamp.prefab")
    assert.equal(json.encode(LAMP), documents.read("assets/lamp.prefab"))
  end)
end)
