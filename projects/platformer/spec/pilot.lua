-- Plays a level with a gamepad. It looks at the scene, and changes nothing in it.
-- Its route is the children of the level's Course, in order.

local engine = require("engine")
local vec3 = engine.vec3

local FLAT = vec3(1, 0, 1)
local GRAVITY, SPEED = 30, 6.5
local PATIENCE = 60 * 20 -- Frames for one hop.

--- Of a circle that is safely inside each kind of platform.
local RADII = {
  ["Large island"] = 5.5,
  ["Medium island"] = 3,
  ["Small island"] = 1.6,
  Raft = 1.5,
  Slab = 1.1,
  Beam = 0.9,
}

local Pilot = {}
Pilot.__index = Pilot

--- `on_frame` is called after each step.
function Pilot.new(game, on_frame)
  local self = setmetatable({ game = game, down = {}, on_frame = on_frame, frames = 0 }, Pilot)
  self.fox = game:find("Player").transform
  self.player = game:find("Player"):get("Player")
  self.character = game:find("Player"):get("CharacterController")
  self.camera = game:find("Camera").transform
  return self
end

function Pilot:set(control, down)
  if (self.down[control] or false) ~= down then
    self.down[control] = down
    self.game[down and "hold" or "release"](self.game, "gamepad_" .. control)
  end
end

--- Moves one axis of the stick to an end or the middle, and is slow to change its mind.
function Pilot:push(negative, positive, amount)
  local wanted = amount < 0 and negative or positive
  self:set(amount < 0 and positive or negative, false)
  self:set(wanted, math.abs(amount) > (self.down[wanted] and 0.25 or 0.45))
end

--- Pushes the stick in the nearest of eight directions.
function Pilot:steer(way)
  local right = self.camera.right
  local x, y = way:normalized():dot(right), way:normalized():dot(vec3.up:cross(right))
  self:push("left_stick_left", "left_stick_right", x)
  self:push("left_stick_down", "left_stick_up", y)
end

function Pilot:step()
  self.game:step()
  self.frames = self.frames + 1
  if self.on_frame then
    self.on_frame(self)
  end
end

--- Where a platform will be in some seconds.
local function forecast(object, seconds)
  local shuttle = object:get("Shuttle")
  if not shuttle then
    return object.transform.world_position
  end
  local turn = 2 * math.pi * (shuttle.phase + seconds / shuttle.period)
  return shuttle.origin + shuttle.travel * ((1 - math.cos(turn)) / 2)
end

--- The seconds until something that rises at `speed` comes down to `rise` metres higher.
local function flight(speed, rise)
  local square = speed * speed - 2 * GRAVITY * rise
  return square > 0 and (speed + math.sqrt(square)) / GRAVITY or 0
end

--- Whether a jump from here, with a second at its top, would land well inside a platform.
function Pilot:can_reach(target)
  local falling = target:get("FallingPlatform")
  local ground = self.character.ground
  local drift = (forecast(ground, 0.1) - forecast(ground, 0)) * FLAT * 10
  local way = forecast(target, 0.9) - self.fox.position - drift
  local seconds = 0.36 + flight(10, way.y - 2)
  local gap = (way * FLAT):length() - (RADII[target.name] or 0)
  local highest = math.max(way.y, forecast(target, 0.3).y - self.fox.position.y)
  return highest < 2.6 and gap < seconds * SPEED - 1 and not (falling and falling.since_touch)
end

function Pilot:on_ground(target, way)
  local ahead = self.fox.position + way:normalized() * 0.55 + vec3.up * 0.2
  local floor =
    engine.physics.raycast(ahead, -vec3.up, { distance = 0.8, ignore = self.player.object })
  local further, beetle = ahead + way:normalized() * 0.6, false
  for _, hit in ipairs(engine.physics.overlap({ radius = 1 }, further, { triggers = true })) do
    beetle = beetle or hit.object:get("Beetle") ~= nil
  end

  local chest, props = self.fox.position + vec3.up * 0.6, { distance = 1, layers = { "props" } }
  local tree = engine.physics.sweep({ radius = 0.4 }, chest, way, props)
  way = tree and way:normalized() + tree.normal * FLAT * 0.8 or way

  local may_go = floor or self:can_reach(target)
  self:steer(may_go and way or vec3.zero)
  self.only_hops = floor and self.character.ground --[[@as engine.Object?]]
  self:set("a", not self.down.a and (beetle or not floor and may_go))
end

function Pilot:in_air(target)
  local rising = self.character.velocity.y
  self.only_hops = rising < 18 and self.only_hops or nil
  if self.only_hops then -- Over a beetle, or knocked by one: it stays on its island.
    local middle, radius = self.only_hops.transform.position, RADII[self.only_hops.name]
    local out = (target.transform.position - middle) * FLAT
    local way = (middle + out:normalized() * (radius - 1.2) - self.fox.position) * FLAT
    return self:steer(way:length() > 0.6 and way or vec3.zero)
  end

  local seconds = flight(rising, forecast(target, 0.3).y - self.fox.position.y)
  local ahead = math.max(seconds, 0.3)
  local drift = (self.character.real_velocity - self.character.velocity) * ahead
  local way = (forecast(target, ahead) - self.fox.position - drift) * FLAT
  self:steer(way:length() > 0.6 and way or vec3.zero)

  local gap = way:length() - (RADII[target.name] or 0.8) + 0.5
  if rising < 0.5 then
    local falls_short = seconds == 0 or gap > seconds * SPEED
    self:set("a", not self.down.a and falls_short and self.player.jumps_left > 0)
  end
end

--- Goes on until it stands on a platform, or has touched a mushroom, a gem or the beacon.
function Pilot:go_to(target)
  local place = target.alive and ("%s at %s"):format(target.name, target.transform.position)
  for _ = 1, PATIENCE do
    local rising = self.character.velocity.y
    if not target.alive or self.character.ground == target or self.player.level.bonus then
      return
    elseif rising > 18 and target.transform.position:distance(self.fox.position) < 2.5 then
      return -- A mushroom has thrown it.
    elseif self.character.grounded and rising <= 0 then
      self:on_ground(target, (forecast(target, 0.5) - self.fox.position) * FLAT)
    else
      self:in_air(target)
    end
    self:step()
    assert(self.player.level.tally.falls == 0, "fell on the way to " .. place)
  end
  error("cannot reach " .. place)
end

--- Plays until the next scene has begun. With the option `gems` it takes each Detour too.
function Pilot:play(options)
  local last
  for _, target in ipairs(self.game:find("Course"):children()) do
    if target.name ~= "Detour" then
      self:go_to(target)
      last = target
    elseif options and options.gems then
      local stops = target:children()
      for _, stop in ipairs(stops) do
        self:go_to(stop)
      end
      for index = #stops - 2, 0, -1 do
        self:go_to(stops[index] or last)
      end
    end
  end

  self:steer(vec3.zero)
  self:set("a", false)
  while self.player.alive do
    self:step()
  end
  self.game:step()
end

return Pilot
