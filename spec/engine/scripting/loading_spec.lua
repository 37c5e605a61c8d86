local asset = require("engine.assets.asset")
local assets = require("engine.assets")
local audio = require("spec.support.audio")
local engine = require("engine")
local files = require("engine.core.files")
local heap_in_use = require("spec.support.heap").bytes_in_use
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local model_files = require("spec.support.model_files")
local near = require("spec.support.near")
local support = require("spec.support.game")
local without_collecting = require("engine.core.without_collecting")
local without_compiling = require("engine.core.without_compiling")

local BUSY = [[
local engine, state = require("engine"), require("state")
local Busy = engine.behaviour("Busy", { friend = engine.field.object() })
function Busy:start()
  state.starts = state.starts + 1
  spec.starts, spec.last = state.starts, "start " .. self.object.name
  local transform = self.object.transform
  state.alarm:connect(self, function() self.alarmed = true end)
  engine.every(self, 0.01, function() self.ticked = true end)
  engine.tween(self, transform, { scale = engine.vec3.one * 2 }, 9)
  engine.coroutine(self, function() engine.wait(state.alarm) end)
  engine.draw.line(transform.position, engine.vec3.up, nil, 0.02)
end
function Busy:update() self.object.scene:instantiate("assets/lamp.prefab") end
function Busy:destroy() spec.destroyed = self.object.name end
]]

local function objects(map)
  return json.encode({ objects = map })
end

local function having(name, type, fields, parent)
  return { name = name, parent = parent, components = { c = { type = type, fields = fields } } }
end

local PROJECT = {
  ["assets/state.lua"] = "return { starts = 0, alarm = require('engine').signal() }",
  ["assets/busy.lua"] = BUSY,
  ["assets/sail.glb"] = model_files.glb(),
  ["assets/red.material"] = "{}",
  ["assets/blue.material"] = "{}",
  ["assets/lamp.prefab"] = objects({ a = having("Lamp", "PointLight") }),
  ["assets/one.scene"] = objects({
    a = having("One", "Busy", { friend = { ["$object"] = "b" } }),
    b = having("Red", "MeshRenderer", { material = "assets/red.material" }, "a"),
    c = { prefab = "assets/sail.glb" },
    d = having("Eye", "Camera"),
  }),
  ["assets/two.scene"] = objects({
    a = having("Two", "Busy"),
    b = having("Blue", "MeshRenderer", { material = "assets/blue.material" }),
  }),
  ["assets/torn.scene"] = '{\n"objects": {',
}

describe("loading scenes", function()
  local game, shared

  local function names(list)
    local found = {}
    for _, object in ipairs(list or game.scene:children()) do
      found[#found + 1] = object.name ~= "Lamp" and object.name or nil
    end
    return table.concat(found, " ")
  end

  before_each(function()
    game, shared = support.start(PROJECT)
    assert(game:load("assets/one.scene"))
    support.step()
  end)
  after_each(support.stop)

  it("replaces everything at the end of the frame, and starts what is new", function()
    local old = game.scene:find("One")
    engine.load_scene("assets/one.scene")
    engine.load_scene(engine.asset("assets/two.scene"))
    assert.is_true(old.alive)
    support.step()

    assert.is_false(old.alive)
    assert.equal("Two Blue", names(game.scene:objects()))
    assert.equal("assets/two.scene", game.scene.path)
    assert.same({ starts = 2, last = "start Two", destroyed = "One" }, shared)
  end)

  it("carries over kept objects, with their children, state and timers", function()
    local holder, one = game.scene:create("Holder"), game.scene:find("One")
    local busy = one:get("Busy")
    one.parent = holder
    holder.transform.position = engine.vec3(0, 5, 0)
    engine.keep(one)
    engine.keep(busy.friend)
    engine.keep(game.scene:find("Eye"))
    engine.keep(game.scene:find("Eye"), false)
    engine.load_scene("assets/two.scene")
    support.step()
    busy.ticked = false
    support.step()

    assert.equal("One Two Blue", names())
    assert.equal(one, busy.friend.parent)
    assert.is_true(busy.ticked)
    near(engine.vec3(0, 5, 0), one.transform.position)
  end)

  it("adds a scene at once, as often as asked, with references inside each copy", function()
    local area = game.scene:create("Area")
    local first, second =
      engine.add_scene("assets/one.scene", area), engine.add_scene("assets/one.scene")
    assert.equal("One sail Eye", names(first))
    assert.equal(area, first[1].parent)
    assert.equal(second[1]:find("Red"), second[1]:get("Busy").friend)
    assert.equal(1, shared.starts)

    area:destroy()
    support.step()
    assert.equal("One sail Eye One sail Eye", names())
  end)

  it("raises for a scene that cannot be read, and stays in the one it has", function()
    assert.has_error(function()
      engine.load_scene("assets/none.scene")
    end, "assets/none.scene: no such file or directory")
    local _, problem = pcall(engine.add_scene, "assets/torn.scene")
    assert.matches("^assets/torn.scene:2: not valid JSON", problem)
    assert.has_error(function()
      engine.load_scene("assets/red.material")
    end, "assets/red.material is a material, not a scene")
    support.step()
    assert.equal("One sail Eye", names())
  end)

  it("unloads the assets that only the old scene used", function()
    local red = game.scene:find("Red"):get("MeshRenderer").material
    local cube = engine.asset("builtin:cube").handle
    engine.load_scene("assets/two.scene")
    support.step()
    assert.is_nil(asset.loaded[red])
    assert.equal(cube, engine.asset("builtin:cube").handle)
  end)

  it("1,000 times leaves memory and handle counts flat", function()
    local clip = { clip = "assets/hum.wav", loop = true }
    files.write(assets.root() .. "/assets/hum.wav", audio.tone({ seconds = 0.1 }))
    files.write(
      assets.root() .. "/assets/extras.scene",
      objects({
        a = having("Ears", "AudioListener"),
        b = having("Hum", "AudioSource", clip),
        c = having("Menu", "Canvas"),
        d = having("Title", "UIText", { text = "Title" }, "c"),
        e = having("Play", "UIButton", nil, "c"),
        f = having("Sun", "DirectionalLight"),
        g = having("Air", "Environment"),
      })
    )

    local BATCH = 200
    local function load_batch()
      for load = 1, BATCH do
        engine.load_scene(load % 2 == 0 and "assets/one.scene" or "assets/two.scene")
        support.step()
        engine.add_scene("assets/extras.scene")
        support.step()
      end
    end

    local function measure_after(loads)
      -- Weak tables keep the room that garbage took in them, so each batch leaves as much. Traces
      -- count as memory too, as do the JIT's buffers, which grow with the longest and never shrink.
      for _ = 1, loads / BATCH do
        collectgarbage()
        collectgarbage()
        without_collecting(without_compiling, load_batch)
      end
      local handles = support.settled_handle_count()
      return collectgarbage("count") * 1024, handles, heap_in_use()
    end

    local bytes, handles, heap, later_bytes, later_handles, later_heap
    local messages = logged(function()
      bytes, handles, heap = measure_after(200)
      later_bytes, later_handles, later_heap = measure_after(1000)
    end)
    assert.same({ {}, 1201 }, { messages, shared.starts })
    assert.equal(handles, later_handles)
    -- The smallest table is 64 bytes.
    assert.is_true(later_bytes - bytes < 32 * 1000)
    -- The smallest block of the C heap is 32. Lua's large blocks come from it too.
    assert.is_true(later_heap - heap - math.max(0, later_bytes - bytes) < 16 * 1000)
  end)
end)
