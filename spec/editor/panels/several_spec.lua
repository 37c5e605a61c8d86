local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local support = require("spec.support.editor")

local KIT = [[
local engine = require("engine")
local field = engine.field
local Kit = engine.behaviour("Kit", {
  count = field.integer(1, { min = 0, max = 9 }),
  speed = field.number(1, { min = 0, max = 5 }),
  lit = field.boolean(false),
  look = field.asset("material"),
  stats = field.record({ health = field.number(10) }),
})
]]

describe("with several objects selected", function()
  local user, document, boxes

  before_each(function()
    user = support.open({
      ["assets/kit.lua"] = KIT,
      ["assets/tag.lua"] = 'require("engine").behaviour("Tag", {})',
      ["assets/a.prefab"] = '{"objects": {"a": {"name": "Ant"}}}',
      ["assets/b.prefab"] = '{"objects": {"b": {"name": "Bee"}}}',
      ["assets/oak.material"] = "{}",
      ["assets/pine.material"] = "{}",
    })
    document, boxes = user.document, {}
    document:edit("Add boxes", function(scene)
      for index = 1, 3 do
        local box = scene:create("Box" .. index)
        box.transform.position = engine.vec3(4 * index - 4, 1, index)
        box.transform.rotation = engine.quat.euler(math.rad(30 * index), 0, 0)
        box:add("Kit", { count = 3 * index - 1, speed = index, stats = { health = 10 * index } })
        boxes[index] = box
      end
    end)
    document.selection:set(boxes)
  end)
  after_each(support.close)

  local function each(read)
    local found = {}
    for index, box in ipairs(boxes) do
      found[index] = tonumber(("%.4f"):format(read(box)))
    end
    return found
  end
  local function xs()
    return each(function(box)
      return box.transform.world_position.x
    end)
  end
  local function kits(name)
    return each(function(box)
      return name == "health" and box:get("Kit").stats.health or box:get("Kit")[name]
    end)
  end
  local function hold(id, distance)
    user:move(id)
    user:press()
    user:move(user.x + distance, user.y)
  end
  local function drag(id, distance)
    hold(id, distance)
    user:release()
  end

  describe("a number that differs", function()
    it("is offset for each by a drag, as one step", function()
      hold("Transform.position.x", 20)
      user:move(user.x + 30, user.y)
      user:release()
      assert.same({ 0.5, 4.5, 8.5 }, xs())
      assert.same({ 8.5, 1, 3 }, { boxes[3].transform.position:unpack() })
      assert.same({ "Add boxes", "Set position" }, (document:steps()))
      drag("Kit.stats.health", -100)
      assert.same({ 9, 19, 29 }, kits("health"))
    end)

    it("turns each from its own angle, past the vertical too", function()
      hold("Transform.rotation.x", 40)
      user:move(user.x + 40, user.y)
      user:release()
      for index, box in ipairs(boxes) do
        local wanted = engine.quat.euler(math.rad(30 * index + 40), 0, 0) * engine.vec3.up
        assert.near(0, wanted:distance(box.transform.rotation * engine.vec3.up), 1e-4)
      end
    end)

    it("stops each at its limit, and keeps their spacing on the way back", function()
      hold("Kit.count", 16)
      assert.same({ 4, 7, 9 }, kits("count"))
      user:move(user.x + 200, user.y)
      assert.same({ 9, 9, 9 }, kits("count"))
      user:move(user.x - 80, user.y)
      user:release()
      assert.same({ 1, 4, 7 }, kits("count"))
      drag("Kit.speed", -150)
      assert.same({ 0, 0.5, 1.5 }, kits("speed"))
    end)

    it("makes no step if the drag is cancelled, or ends where it began", function()
      hold("Transform.position.x", 50)
      user:key("escape")
      user:release()
      hold("Kit.speed", 50)
      user:move(user.x - 50, user.y)
      user:release()
      assert.same({ { 0, 4, 8 }, { 1, 2, 3 } }, { xs(), kits("speed") })
      assert.same({ "Add boxes" }, (document:steps()))
    end)

    it("is stepped for each by the arrow keys, and set for all by typing", function()
      user:click("Kit.count")
      user:key("up")
      user:key("up")
      user:key("down")
      user:key("return")
      assert.same({ 3, 6, 8 }, kits("count"))
      user.enter("Transform.position.x", "0")
      assert.same({ 0, 0, 0 }, xs())
    end)

    it("is offset in a running game too", function()
      user:key("f5")
      drag("Transform.position.x", 100)
      boxes = editor.shown().selection:objects()
      assert.same({ 1, 5, 9 }, xs())
    end)
  end)

  describe("Make Prefab", function()
    local function make(name)
      editor.run("edit.make_prefab")
      user.enter("prompt", name)
    end

    it("holds them all where they were, under a plain name, as one step", function()
      make("fence")
      local top = document.scene:find("fence")
      assert.same({ top, "assets/fence.prefab" }, { document:instance_of(boxes[1]) })
      assert.same(boxes, top:children())
      assert.same({ 0, 4, 8 }, xs())
      assert.same({ 4, 1, 2 }, { top.transform.position:unpack() })
      assert.same({ top }, document.selection:objects())

      user:key("ctrl+z")
      assert.is_nil(document.scene:find("fence"))
      assert.is_nil(boxes[1].parent)
      assert.is_nil(files.kind(user.folder .. "/assets/fence.prefab"))
    end)

    it("takes a name in any usual form", function()
      local forms = {
        [" Old Gate "] = "assets/Old Gate.prefab",
        ["props/gate"] = "assets/props/gate.prefab",
        ["gate.v2"] = "assets/gate.v2.prefab",
        ["gate.prefab"] = "assets/gate.prefab",
        ["assets/door"] = "assets/door.prefab",
      }
      for typed, path in pairs(forms) do
        document.selection:set({ boxes[1] })
        make(typed)
        assert.equal(path, select(2, document:instance_of(boxes[1])))
        user:key("ctrl+z")
      end
    end)

    it("says why it cannot, and leaves them ungrouped", function()
      for typed, cause in pairs({ a = "already", [".prefab"] = "needs a name" }) do
        make(typed)
        assert.matches(cause, user.find("prompt.problem").props.text)
        user:click("dialog.Cancel")
      end
      assert.same({ "Add boxes" }, (document:steps()))
      assert.is_nil(boxes[2].parent)
    end)
  end)

  it("binds any number of targets, even none", function()
    local binding = editor.bind(user.document, {}, "name")
    local revision = user.document:revision()
    binding:set("Nobody")
    assert.is_nil(binding:shared())
    assert.equal(revision, (user.document:revision()))
  end)

  it("pastes inside each, aligns each, and gives each a dropped script", function()
    editor.window().clipboard.set(document:copy({ document.scene:find("Sun") }))
    editor.run("edit.paste_inside")
    document.selection:set(boxes)
    editor.run("scene.align_object")
    user.drag("assets", "tag.lua", "Transform")
    for _, box in ipairs(boxes) do
      assert.equal("Sun", box:children()[1].name)
      assert.equal(boxes[3].transform.position, box.transform.position)
      assert.truthy(box:get("Tag"))
    end
  end)

  it("places every dragged prefab, and takes no one of two materials", function()
    for _, target in ipairs({ "scene", "hierarchy" }) do
      user:click("assets", "a.prefab")
      user:click("assets", "b.prefab", { ctrl = true })
      user.drag("assets", "b.prefab", target)
      local placed = document.selection:objects()
      assert.same({ "Ant", "Bee" }, { placed[1].name, placed[2].name })
    end

    editor.run("create.cube")
    user:click("assets", "oak.material")
    user:click("assets", "pine.material", { ctrl = true })
    user.drag("assets", "pine.material", "hierarchy", "Cube")
    assert.equal("Create Cube", (document:step_names()))
  end)

  it("offers to revert what only the last of them overrides", function()
    local ants = document:edit("Place", function(scene)
      local made = { scene:instantiate("assets/a.prefab"), scene:instantiate("assets/a.prefab") }
      made[2].transform.scale = engine.vec3(2, 2, 2)
      return made
    end)
    document.selection:set(ants)
    user:click("Transform.scale.label", nil, { button = "right" })
    user:click("menu", "Revert")
    assert.equal(1, ants[2].transform.scale.x)
  end)

  it("keeps a click, a drag and typing through a script's reload", function()
    local reloads = 0
    local function reload()
      reloads = reloads + 1
      local text = KIT:gsub("  lit =", "  extra = field.number(" .. reloads .. "),\n%0")
      files.write(user.folder .. "/assets/kit.lua", text)
      editor.assets.refresh()
      user.turn()
    end
    user:move("Kit.lit")
    user:press()
    reload()
    user:release()
    assert.is_true(boxes[1]:get("Kit").lit)
    assert.truthy(user.find("Kit.extra"))

    hold("Kit.speed", 50)
    reload()
    user:move(user.x + 50, user.y)
    user:release()
    assert.same({ 2, 3, 4 }, kits("speed"))

    user:click("Kit.stats.health")
    user:type("4")
    reload()
    user:type("2")
    user:key("return")
    assert.same({ 42, 42, 42 }, kits("health"))
  end)
end)
