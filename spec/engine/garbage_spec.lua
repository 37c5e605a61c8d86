local audio = require("spec.support.audio")
local clear = require("table.clear")
local engine = require("engine")
local folders = require("spec.support.project")
local new_table = require("table.new")
local program = require("spec.support.program")
local render = require("engine.native.render")
local window = require("engine.native.window")
require("spec.support.graphics")

local vec3 = engine.vec3
local NO_EVENTS = {}

-- A pointer, vector or rotation, none of which compiled code allocates. A table has 64 or more.
local LARGEST_FFI_VALUE = 48

--- The lines at which one instruction allocates more than that, with the JIT off.
local function large_allocations(action, ...)
  local found, before = {}, math.huge
  jit.off()
  jit.flush()
  collectgarbage("stop")
  debug.sethook(function()
    if (collectgarbage("count") - before) * 1024 > LARGEST_FFI_VALUE then
      local place = debug.getinfo(2, "Sl")
      found[#found + 1] = place.short_src .. ":" .. place.currentline
    end
    before = collectgarbage("count")
  end, "", 1)
  -- The first time, the stack grows to make room for the hook.
  action(...)
  clear(found)
  action(...)
  debug.sethook()
  collectgarbage("restart")
  jit.on()
  return found
end

describe("a steady game", function()
  local game

  before_each(function()
    game = audio.start({
      ["project.json"] = '{"auto_quality": false}',
      ["assets/tone.wav"] = audio.tone({ seconds = 0.1 }),
      ["assets/spin.lua"] = [[
        local engine = require("engine")
        local Spin = engine.behaviour("Spin")
        function Spin:update(dt) self.object.transform:rotate(engine.vec3.up, dt) end
      ]],
    })
    game:resize(32, 32)
  end)
  after_each(audio.stop)

  local function add(components, position, parent)
    local object = game.scene:create("Thing", parent)
    object.transform.position = position or vec3.zero
    for name, values in pairs(components) do
      object:add(name, values)
    end
    return object
  end

  it("makes no tables, nor anything else as large", function()
    add({ Camera = {}, AudioListener = {} }, vec3(0, 1, 8))
    add({ DirectionalLight = { shadow_resolution = 256 }, Environment = {} })
    add({ PointLight = {}, ParticleEmitter = {} })
    add({ MeshRenderer = {}, BoxCollider = {} })
    add({ MeshRenderer = {}, BoxCollider = {}, RigidBody = { can_sleep = false } }, vec3.up)
    add({ Spin = {}, PostEffects = { effects = { { shader = "builtin:bloom" } } } })
    add({ Text3D = { text = "Hi" } })
    add({ CharacterController = {} }, vec3(3, 0, 0))
    audio.source({ loop = true })
    local canvas = add({ Canvas = {} })
    for _, name in ipairs({ "UIImage", "UIButton", "UISlider", "UIToggle" }) do
      add({ [name] = {} }, nil, canvas)
    end
    add({ UIText = { text = "Score" } }, nil, canvas)

    local target = render.create_target(32, 32)
    local function run(frames)
      for _ = 1, frames do
        game:frame(1 / 60, NO_EVENTS)
        game:draw(target)
      end
    end
    run(3)
    assert.same({}, large_allocations(run, 2))
    -- The same look does find a table.
    assert.equal(1, #large_allocations(function()
      return {}
    end))
  end)

  it("keeps its heap in bounds while scripts make garbage", function()
    local clock, now = window.clock, 0
    finally(function()
      window.clock = clock
    end)
    function window.clock()
      now = now + 2e-6
      return now
    end

    collectgarbage()
    local live, peak = collectgarbage("count"), 0
    for _ = 1, 200 do
      -- Too little for the collector to start within the frame.
      for _ = 1, 100 do
        game.litter = new_table(math.floor(live / 16), 0)
      end
      game:frame(1 / 60, NO_EVENTS)
      peak = math.max(peak, collectgarbage("count"))
    end
    assert.is_true(peak < 6 * live, peak / live)
  end)

  it("does not collect all at once after a slow cycle that ended within a frame", function()
    collectgarbage()
    game.collector:rest(math.huge)
    game:frame(1 / 60, NO_EVENTS)
    local live, unmarked = collectgarbage("count"), setmetatable({ {} }, { __mode = "v" })
    local function is_marked()
      return not unmarked[1]
    end
    repeat
      collectgarbage("step", 0)
    until is_marked()

    repeat
      game:frame(1 / 60, NO_EVENTS)
      game.litter = new_table(math.floor(live * 16), 0) -- An eighth of the heap.
    until collectgarbage("count") > 4 * live
    game:frame(1 / 60, NO_EVENTS)

    repeat
    until collectgarbage("step", 0)
    for _ = 1, 10 do
      game.litter = new_table(1, 0)
    end
    assert.is_false(collectgarbage("step", 0))
  end)
end)

describe("the JIT", function()
  after_each(folders.clean)

  it("compiles a hook's maths, though the same calls have long been interpreted", function()
    local folder = folders.folder({
      ["project.json"] = '{"script_time_limit": 0, "actions": {"jump": ["space"]}}',
      ["assets/main.scene"] = [[{"objects": {"a": {"components": {
        "b": {"type": "Camera", "order": 1}, "c": {"type": "Busy", "order": 2}}}}}]],
      ["assets/busy.lua"] = [[
        local engine = require("engine")
        local Busy, quat, vec3 = engine.behaviour("Busy"), engine.quat, engine.vec3
        local function interpreted()
          for turn = 1, 1e5 do local _ = quat.axis_angle(vec3.up, turn) * (vec3.one + vec3.up) end
        end
        jit.off(interpreted)
        function Busy:work(turns)
          for turn = 1, turns do
            local transform, near = self.object.transform, self.object:get("Camera").near
            local step = quat.axis_angle(vec3.up, turn) * (vec3.one + vec3.up)
            transform.position = transform.position + step * (near + engine.input.strength("jump"))
          end
        end
        function Busy:start()
          interpreted()
          self:work(1e4)
          collectgarbage("stop")
          local before = collectgarbage("count")
          self:work(1e4)
          print((collectgarbage("count") - before) * 1024 / 1e4)
        end
      ]],
    })
    local ran = program.lluna("run", folder, "--headless", "--size", "16x16", "--frames", "1")
    assert.equal("", ran.err)
    -- Bytes a turn: compiled code allocates no vectors.
    assert.is_true(tonumber(ran.out) < 8, ran.out)
  end)
end)
