-- Clips as import settings cut them, and clips of two models in one Animator.

local animated_files = require("spec.support.animated_files")
local assets = require("engine.assets")
local games = require("spec.support.game")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local program = require("spec.support.program")
local support = require("spec.support.assets")

local ARM = "assets/arm.gltf"
local HALF = math.sqrt(0.5)

local TAKE = {
  { "Shoulder", "translation", "LINEAR", { 0, 1, 4 }, { 0, 0, 0, 1, 0, 0, 7, 0, 0 } },
  { "Shoulder", "rotation", "LINEAR", { 0, 4 }, { 0, 0, 0, 1, 0, 0, HALF, HALF } },
  { "Elbow", "scale", "STEP", { 0, 0.7, 2 }, { 1, 1, 1, 2, 2, 2, 3, 3, 3 } },
  {
    "Elbow",
    "translation",
    "CUBICSPLINE",
    { 0, 4 },
    { 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, -2, 0, 0, 1, 0, 0, 0, 0 },
  },
}

local GAME = [[
require("engine").behaviour("Game", {}).start = function(self)
  local animator = self.object:get("Animator")
  animator:play("hit")
  animator.finished:connect(self, function()
    print(("%.4g"):format(self.object:find("Shoulder").transform.position.x))
  end)
end
]]

describe("a model's clips", function()
  local arm, animator

  local function start(clips, contents)
    contents = contents or animated_files.arm({ take = TAKE })
    contents[ARM .. ".meta"] = json.encode({ id = "a1", settings = { clips = clips } })
    arm = games.start(contents).scene:instantiate(ARM)
    animator = arm:get("Animator")
    games.step()
  end

  local function pose()
    local shoulder, elbow = arm:find("Shoulder").transform, arm:find("Elbow").transform
    return support.rounded({
      shoulder.position.x,
      shoulder.rotation.z,
      elbow.scale.x,
      elbow.position.y,
    })
  end

  local function x()
    return arm:find("Shoulder").transform.position.x
  end

  after_each(games.stop)

  it("are split exactly, whatever their keys", function()
    start({ { name = "middle", from = 0.7, to = 2.5 }, { name = "rest", from = 2.5 } })
    assert.same({ "take", "middle", "rest" }, animator.clips)
    assert.near(1.8, animator:duration("middle"), 1e-9)
    assert.near(1.5, animator:duration("rest"), 1e-9)

    animator.speed = 0
    for _, time in ipairs({ 0, 0.1, 0.3, 1.25, 1.3, 1.8 }) do
      animator:play("take", { from = 0.7 + time })
      games.step()
      local whole = pose()
      animator:play("middle", { from = time })
      games.step()
      assert.same(whole, pose())
    end
    assert.same({ 4, 0.471, 3, 2.91 }, pose())
  end)

  it("are trimmed under their own names, and others are cut from the untrimmed one", function()
    start({ { name = "take", from = 1, to = 2 }, { name = "first", source = "take", to = 1 } })
    assert.same({ "take", "first" }, animator.clips)
    animator:play("take")
    games.pass(1.25)
    assert.near(1.5, x(), 1e-4)
    animator:play("first")
    games.pass(0.25)
    assert.near(0.25, x(), 1e-4)
  end)

  it("loop as the settings say, unless the call or the Animator says otherwise", function()
    start({ { name = "once", to = 1, loop = false }, { name = "again", to = 1 } })
    local function goes_on(method, ...)
      animator:stop()
      games.step(5)
      animator[method](animator, ...)
      games.pass(1.5)
      return animator.playing ~= nil
    end
    assert.is_false(goes_on("play", "once"))
    assert.near(1, x(), 1e-6)
    assert.is_true(goes_on("play", "once", { loop = true }))
    assert.is_true(goes_on("play", "again"))
    assert.is_false(goes_on("play", "again", { loop = false }))
    assert.is_false(goes_on("blend", { once = 1 }))
    assert.is_true(goes_on("blend", { once = 1, again = 1 }))

    animator.clip = "once"
    games.pass(1.5)
    assert.is_nil(animator.playing)
    animator.loop = false
    assert.is_false(goes_on("play", "again"))
  end)

  it("need no name where the file has only one", function()
    start({ { to = 1, loop = false } })
    assert.same({ { "take" }, 1 }, { animator.clips, animator:duration("take") })
  end)

  it("count their events from where they are cut", function()
    start({ { name = "hit", from = 2, to = 3, loop = false } })
    local heard = {}
    animator.events = { { clip = "hit", time = 0.5, name = "thud" } }
    for _, signal in ipairs({ animator.event, animator.finished }) do
      signal:connect(arm, function(name)
        heard[#heard + 1] = ("%s at %.2f"):format(name, x())
      end)
    end
    animator:play("hit")
    games.pass(3)
    assert.same({ "thud at 4.00", "hit at 5.00" }, heard)
  end)

  it("name each mistake in the settings, and keep the rest", function()
    local said = logged(function()
      start({
        { name = "a", source = "tkae" },
        { name = "b", source = "take", from = 5 },
        { name = "c", source = "take", from = 2, to = 1 },
        { name = "d", source = "take", from = 3, to = 9 },
        { name = "d" },
        { from = 1 },
        {},
      }, animated_files.arm({ take = TAKE, zzz = TAKE }))
    end)
    local left_out = "the clip '%s' of its import settings is left out: %s"
    assert.same({
      left_out:format("a", "the file has no clip 'tkae'; did you mean 'take'?"),
      left_out:format("b", "it starts at 5 s, but 'take' is only 4 s long"),
      left_out:format("c", "it ends at 1 s, before it starts at 2 s"),
      "the clip 'd' of its import settings is cut short: "
        .. "it is to end at 9 s, but 'take' is only 4 s long",
      left_out:format("d", "an earlier one has that name"),
      "clip 6 of its import settings is left out: it has no name",
    }, assets.get(ARM).warnings)
    assert.equal(6, #said)
    assert.same({ 3, "d" }, { #animator.clips, animator.clips[3] })
    assert.equal(1, animator:duration("d"))
  end)

  it("follow a change of the settings as they play, without being cooked again", function()
    start({ { name = "part", to = 1 } })
    local cooked = assets.root() .. "/.lluna/cache/a1.cooked"
    local before = require("engine.assets.scan").stamp(cooked)
    animator:play("part")
    games.pass(0.25)
    assert(assets.set_settings(ARM, { clips = { { name = "part", from = 1, to = 2 } } }))
    games.pass(0.25)
    assert.near(2, x(), 1e-4)
    assert.equal(assert(before), require("engine.assets.scan").stamp(cooked))
  end)

  it("are cut alike in an export", function()
    local contents = animated_files.arm({ take = TAKE })
    local placed = { prefab = ARM, components = { c = { type = "Camera" }, g = { type = "Game" } } }
    contents["project.json"], contents["assets/game.lua"] = '{ "name": "game" }', GAME
    contents["assets/main.scene"] = json.encode({ objects = { arm = placed } })
    start({ { name = "hit", from = 2, to = 3, loop = false } }, contents)

    local output = require("spec.support.project").folder()
    local exported = program.lluna("export", assets.root(), "--output", output)
    assert.same({ 0, "" }, { exported.status, exported.err })
    local played = program.run({ output .. "/game", "--headless", "--frames", "90" })
    assert.same({ "5\n", "" }, { played.out, played.err })
  end)

  describe("and those of another model", function()
    local OTHER = "assets/other/arm.gltf"

    --- The other has its nodes in another order, and holds the shoulder at x = 10.
    before_each(function()
      local held = { { "Shoulder", "translation", "STEP", { 0, 2 }, { 10, 0, 0, 10, 0, 0 } } }
      local other = animated_files.arm({ take = held, bow = held })
      local document = json.decode(other[ARM], "")
      document.scenes[1].nodes = { 0, 2 }

      local contents = animated_files.arm({ take = TAKE, only_here = TAKE })
      contents[OTHER], contents["assets/other/arm.bin"] =
        json.encode(document), other["assets/arm.bin"]
      start(nil, contents)
      animator:play("take")
      games.pass(0.25)
    end)

    for _, name in ipairs({ "bow", "take" }) do
      it("cross-fade to '" .. name .. "', even if the first model is unloaded", function()
        animator.model = OTHER
        animator:play(name, { fade = 1 })
        games.step()
        assert.near(10 / 60 + (0.25 + 1 / 60) * 59 / 60, x(), 1e-4)
        require("engine.assets.loading").unload(assets.get(ARM))
        games.step(29)
        assert.near(10 / 2 + 0.75 / 2, x(), 1e-4)
        assert.near(0.5, animator.time, 1e-6)
        games.pass(0.6)
        assert.same({ 10, 0, 1, 0 }, pose())
      end)
    end

    it("take over from their namesakes at the same place, if there is no fade", function()
      animator.model = OTHER
      games.step()
      assert.same({ 10, 0, 1, 0 }, pose())
      assert.near(0.125 + 1 / 60, animator.time, 1e-6)
      animator.model = ARM
      animator:play("take")
      games.step()
      assert.near(0.25 + 3 / 60, animator.time, 1e-6)
    end)

    it("leave a clip that has no namesake playing", function()
      animator:play("only_here")
      animator.model = OTHER
      games.pass(0.5)
      assert.near(0.5, x(), 1e-4)
    end)
  end)
end)
