-- A game that uses all that a replay has to repeat: physics, spawning, input, `pairs` over every
-- kind of key, `math.random`, squares, the clock and saves.

local arena = {}

arena.SCRIPT = [[
local engine = require("engine")
local vec3 = engine.vec3
local Arena = engine.behaviour("Arena")
local Ball = engine.behaviour("Ball")
local saves, hits = engine.saves(), 0
local luck = math.random()

function Ball:on_collision_enter(other, contact)
  hits = (hits * 31 + #other.name + math.floor(contact.impulse * 100)) % 1000003
end

function Arena:start()
  local floor = self.object.scene:create("Floor")
  floor.transform.scale = vec3(30, 1, 30)
  floor:add("BoxCollider")
  self.visits = (saves:read("visits") or { count = 0 }).count + 1
  saves:write("visits", { count = self.visits })
  self.balls, self.notes, self.total, self.jumps = {}, {}, luck + saves:list()[1].time % 1, 0
  self.winds = { north = 1, south = -2, east = 3, west = -1.5, calm = 0 }
end

function Arena:spawn()
  local ball = self.object.scene:instantiate("assets/ball.prefab")
  ball.transform.position = vec3(math.random(), 2 + math.random(), os.clock() % 0.1)
  self.balls[ball] = engine.time.frame
  self.notes[{ weight = math.random() }] = engine.time.frame
end

function Arena:update(dt)
  local frame = engine.time.frame
  if frame % 10 == 1 then self:spawn() end
  if engine.input.pressed("jump") then self.jumps = self.jumps + 1 end
  for _, wind in pairs(self.winds) do
    self.total = (self.total * 1.1 + wind * math.random() ^ 2 + dt) % 10
  end
  for note, born in next, self.notes do
    self.total = (self.total * 1.1 + note.weight) % 10
    self.notes[note] = frame - born < 50 and born or nil
  end
  for ball, born in pairs(self.balls) do
    ball:get("RigidBody"):add_force(vec3(self.total - 5, self.jumps, math.random() - 0.5))
    if frame - born > 120 then
      self.balls[ball] = nil
      ball:destroy()
    end
  end
end

function Arena:destroy()
  local width, height = engine.window.size()
  print(("%d %d %d %dx%d %.17g %d"):format(
    engine.time.frame, self.visits, self.jumps, width, height, self.total, hits))
end
]]

arena.PREFAB = [[
{"objects": {"0000000000000001": {"name": "Ball", "components": {
  "0000000000000002": {"type": "SphereCollider", "order": 1},
  "0000000000000003": {"type": "RigidBody", "order": 2},
  "0000000000000004": {"type": "Ball", "order": 3}}}}}
]]

local SCENE = [[
{"objects": {"0000000000000005": {"name": "Arena", "components": {
  "0000000000000006": {"type": "Arena", "order": 1},
  "0000000000000007": {"type": "Camera", "order": 2, "fields": {"background": "color"}}}}}}
]]

--- Its files, with `others` among them.
function arena.files(others)
  local contents = {
    ["project.json"] = '{"name": "Arena", "width": 16, "height": 16,'
      .. ' "actions": {"jump": ["space"]}}',
    ["assets/arena.lua"] = arena.SCRIPT,
    ["assets/ball.prefab"] = arena.PREFAB,
    ["assets/main.scene"] = SCENE,
  }
  for path, text in pairs(others or {}) do
    contents[path] = text
  end
  return contents
end

return arena
