local editor = require("editor")
local files = require("engine.core.files")
local support = require("spec.support.editor")

local KIT = [[
local engine = require("engine")
local field = engine.field
local Kit = engine.behaviour("Kit", {
  count = field.integer(1, { min = 0, max = 9 }),
  tilt = field.number(0, { angle = true }),
  title = field.string("a"),
  lit = field.boolean(false),
  mood = field.enum("calm", { "calm", "cross" }),
  target = field.object(),
  look = field.asset("material"),
  friends = field.array(field.object()),
  prices = field.map(field.number(2)),
  stats = field.record({ health = field.number(10), armour = field.number(1) }),
  area = field.rect(),
  fixed = field.number(4, { read_only = true }),
  rare = field.number(0, { advanced = true }),
  secret = field.number(0, { hidden = true }),
}, { buttons = { "add_two" } })

function Kit:add_two()
  self.count = self.count + 1
  self.count = self.count + 1
end
]]

describe("the inspector", function()
  local user, document, box, kit

  before_each(function()
    user = support.open({ ["assets/kit.lua"] = KIT, ["assets/wood.material"] = "{}" })
    document = user.document
    document:edit("Add a box", function(scene)
      box = scene:create("Box")
      kit = box:add("Kit")
    end)
    user:click("hierarchy", "Box")
  end)
  after_each(support.close)

  local function choose(section, item)
    user:click(section .. ".menu")
    user:click("menu", item)
  end

  it("edits simple fields within their limits, one undo step each", function()
    user.enter("Kit.count", "4*5")
    user.enter("Kit.tilt", "90")
    user.enter("Kit.title", "héllo")
    user:click("Kit.lit")
    user:click("Kit.mood")
    user:click("menu", "cross")
    assert.same({ 9, "héllo", true, "cross" }, { kit.count, kit.title, kit.lit, kit.mood })
    assert.near(math.pi / 2, kit.tilt, 1e-6)
    assert.is_nil(user.find("Kit.secret"))

    for _ = 1, 5 do
      document:undo()
    end
    assert.equal("Add a box", (document:step_names()))
    assert.equal(1, user.find("Kit.count").props.value)
  end)

  it("shows the uniforms of an effect's shader, and saves their values", function()
    local stack
    document:edit("Add effects", function()
      box:remove(kit)
      stack = box:add("PostEffects", { effects = { { shader = "builtin:bloom" } } })
    end)
    user:click("hierarchy", "Box")
    assert.equal(1, user.find("PostEffects.effects.1.uniforms.threshold").props.value)
    user.enter("PostEffects.effects.1.uniforms.threshold", "2.5")
    assert.equal(2.5, stack.effects[1].uniforms.threshold)
    document:save()
    assert.matches('"threshold": 2.5', files.read(editor.project().root .. "/" .. document.path))
  end)

  it("makes a drag one step, and Escape cancels one", function()
    user:grab("Transform.position.y")
    user:move(user.x + 50, user.y)
    user:move(user.x + 50, user.y)
    user:release()
    local height = box.transform.position.y
    assert.is_true(height > 0.9)

    user:grab("Transform.position.y")
    user:move(user.x + 50, user.y)
    user:key("escape")
    user:release()
    assert.equal(height, box.transform.position.y)
    document:undo()
    assert.equal(0, box.transform.position.y)
  end)

  it("keeps the angles as they were entered", function()
    user.enter("Transform.rotation.x", "120")
    user.enter("Transform.rotation.y", "400")
    assert.near(120, user.find("Transform.rotation.x").props.value, 1e-6)
    assert.near(400, user.find("Transform.rotation.y").props.value, 1e-6)
    assert.near(math.sin(math.rad(120)), box.transform.forward.y, 1e-5)
  end)

  it("sets references from a list or a drop, and clears them", function()
    user.drag("hierarchy", "Sun", "Kit.target")
    user.drag("assets", "wood.material", "Kit.look")
    assert.same({ "Sun", "assets/wood.material" }, { kit.target.name, kit.look.path })
    user.drag("assets", "main.scene", "Kit.look")
    assert.equal("wood.material", user.find("Kit.look").props.text)

    user:click("Kit.target")
    user:click("pick.list", "None")
    assert.is_nil(kit.target)
  end)

  it("adds to, changes and removes from arrays, maps and records", function()
    user:click("Kit.friends.add")
    user:click("Kit.friends.add")
    user.drag("hierarchy", "Sun", "Kit.friends.2")
    user:click("Kit.friends.1.remove")
    assert.same({ 1, "Sun" }, { #kit.friends, kit.friends[1].name })

    user:click("Kit.prices.add")
    user.enter("Kit.prices.key1.key", "egg")
    user.enter("Kit.prices.egg", "7")
    user.enter("Kit.stats.armour", "3")
    assert.same({ 7, 10, 3 }, { kit.prices.egg, kit.stats.health, kit.stats.armour })
    assert.is_nil(kit.prices.key1)
  end)

  it("has rectangles, buttons, read-only fields and advanced ones", function()
    user.enter("Kit.area.width", "6")
    user:click("Kit.add_two")
    user:grab("Kit.fixed")
    user:move(user.x + 40, user.y)
    user:release()
    assert.same({ 6, 3, 4 }, { kit.area.width, kit.count, kit.fixed })
    assert.equal("Add two", (document:step_names()))
    assert.is_nil(user.find("Kit.rare"))
    user:click("Kit.advanced", "title")
    assert.truthy(user.find("Kit.rare"))
    user:click("Kit.advanced", "title")
  end)

  it("copies, resets, pastes, disables and reorders components", function()
    user.enter("Kit.count", "5")
    user.drag("assets", "wood.material", "Kit.look")
    choose("Kit", "Copy Values")
    choose("Kit", "Reset")
    assert.same({ 1 }, { kit.count, kit.look })
    choose("Kit", "Paste Values")
    assert.same({ 5, "assets/wood.material" }, { kit.count, kit.look.path })
    user:click("Kit.enabled")
    assert.is_false(kit.enabled)

    user:click("inspector.add")
    user:type("pointl")
    user:key("return")
    choose("Kit", "Move Down")
    assert.equal(kit, box:components()[2])
    user:key("ctrl+z")
    assert.equal(kit, box:components()[1])
  end)

  it("marks an instance's overrides, and reverts or applies them one by one", function()
    document:make_prefab(box, "assets/box.prefab")
    local other = document:duplicate(box)
    user.enter("Kit.count", "5")
    user.enter("Kit.title", "b")
    assert.equal("accent", user.find("Kit.count.label").props.color)
    assert.equal("text_dim", user.find("Kit.lit.label").props.color)

    user:click("Kit.count.label", nil, { button = "right" })
    user:click("menu", "Apply to Prefab")
    assert.same({ 5, "a" }, { other:get("Kit").count, other:get("Kit").title })
    assert.equal("text_dim", user.find("Kit.count.label").props.color)
    user:key("ctrl+z")
    assert.same({ 5, 1 }, { kit.count, other:get("Kit").count })
    user:key("ctrl+y")
    assert.same({ 5, false }, { other:get("Kit").count, document:overrides(kit, "count") })
    user:click("Kit.title.label", nil, { button = "right" })
    user:click("menu", "Revert")
    assert.equal("a", kit.title)

    user.drag("assets", "kit.lua", "hierarchy", "Box")
    assert.truthy(user.find("Kit2.added"))
    user.enter("Transform.position.x", "3")
    user.enter("Kit.count", "8")
    user:click("instance.revert")
    assert.same({ 1, 5, 3 }, { #box:components(), kit.count, box.transform.position.x })
  end)

  it("names a vector's numbers as its field asks", function()
    document:edit("Add", function()
      box:add("ParticleEmitter")
    end)
    assert.equal("max", user.find("ParticleEmitter.lifetime.y").props.tag)
    assert.is_nil(user.find("Transform.position.y").props.tag)
  end)

  it("resets a field from its label", function()
    user.enter("Kit.count", "5")
    user:click("Kit.count.label", nil, { button = "right" })
    user:click("menu", "Reset")
    assert.equal(1, kit.count)
  end)

  it("edits what several objects share, and leaves their other axes alone", function()
    user:click("hierarchy", "Sun", { ctrl = true })
    assert.is_nil(user.find("Kit.count"))
    assert.is_nil(user.find("Transform.position.y").props.value)
    user.enter("Transform.position.x", "8")
    assert.same({ 8, 0, 0 }, { box.transform.position:unpack() })
    assert.same({ 8, 5, 3 }, { document.scene:find("Sun").transform.position:unpack() })
  end)

  it("shows a dash for a name or a flag that differs", function()
    user:click("hierarchy", "Sun", { ctrl = true })
    assert.equal("—", user.find("name").props.placeholder)
    assert.is_false(user.find("enabled").props.mixed)
    document:edit("Disable", function()
      box.enabled = false
    end)
    assert.is_true(user.find("enabled").props.mixed)
  end)

  it("gives what was being typed to the object that it was typed for", function()
    user:click("name")
    user:key("ctrl+a")
    user:type("Crate")
    user:click("hierarchy", "Sun")
    assert.equal("Crate", box.name)
    assert.equal("Sun", user.find("name").props.value)
  end)

  it("shows every built-in component, and removes it", function()
    choose("Kit", "Remove")
    for _, of in ipairs(editor.component_types()) do
      document:edit("Add", function()
        box:add(of.name)
      end)
      choose(of.name, "Remove")
      assert.is_nil(box:get(of.name))
    end
  end)

  it("follows a script as it breaks, goes and comes back, keeping the values", function()
    user.enter("Kit.count", "5")
    files.write(user.folder .. "/assets/kit.lua", KIT .. "oops(")
    editor.assets.refresh()
    assert.matches("^assets/kit.lua:%d+:", table.remove(user.problems))
    assert.equal(5, user.find("Kit.count").props.value)

    files.remove(user.folder .. "/assets/kit.lua")
    editor.assets.refresh()
    assert.matches("'Kit'", table.remove(user.problems))
    assert.is_true(user.find("Kit.remove") ~= nil and user.find("Kit.count") == nil)

    files.write(
      user.folder .. "/assets/kit.lua",
      (KIT:gsub("secret.-\n", "more = field.number(3)"))
    )
    editor.assets.refresh()
    assert.equal(5, user.find("Kit.count").props.value)
    assert.equal(3, user.find("Kit.more").props.value)
  end)
end)
