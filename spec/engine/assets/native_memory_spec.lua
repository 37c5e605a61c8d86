local engine = require("engine")
local games = require("spec.support.game")
local resources = require("engine.native.resources")

local TRIANGLE = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }, indices = { 1, 2, 3 } }
local PIXELS = ("\255"):rep(1024 * 1024 * 4)

local function large_texture()
  return engine.texture({ width = 1024, height = 1024, pixels = PIXELS })
end

describe("what scripts make and drop", function()
  local game

  before_each(function()
    game = games.start()
  end)
  after_each(games.stop)

  --- The most handles that were alive at once, beyond those at the start.
  local function peak(count, make)
    local before, most = games.settled_handle_count(), 0
    for _ = 1, count do
      make()
      most = math.max(most, resources.handle_count() - before)
    end
    return most
  end

  --- How many large textures may wait. A large heap, as in a long run of specs, allows more.
  local function allowed()
    collectgarbage()
    return 4 * math.max(4, collectgarbage("count") / 1024 / 16) + 4
  end

  it("is freed within one long loop", function()
    local most = allowed()
    assert.is_true(peak(4 * most, large_texture) <= most)
  end)

  it("is freed from frame to frame, when a material holds it", function()
    local renderer, most = game.scene:create("Map"):add("MeshRenderer"), allowed()
    local found = peak(4 * most, function()
      renderer.material = engine.material({ color_map = large_texture() })
      games.step()
    end)
    assert.is_true(found <= 2 * most, found)
  end)

  it("counts a mesh at the size that it has been given since", function()
    local added = spy.on(require("engine.assets.native_memory"), "add")
    finally(function()
      added:revert()
    end)
    local mesh, large = engine.mesh(TRIANGLE), { positions = TRIANGLE.positions, indices = {} }
    for index = 1, 3003 do
      large.indices[index] = index % 3 + 1
    end
    mesh:set(large)
    assert.spy(added).was_called_with(2 * 3000 * 4)
  end)

  it("waits while a script has stopped the collector", function()
    finally(function()
      collectgarbage("restart")
    end)
    local before = games.settled_handle_count()
    collectgarbage("stop")
    for _ = 1, 20 do
      large_texture()
    end
    assert.equal(before + 20, resources.handle_count())
  end)
end)
