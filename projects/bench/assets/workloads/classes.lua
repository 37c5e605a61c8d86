-- As `scripts`, but neighbours are of different classes, which do what a game's behaviours do.
-- `classes=6 mixed=0` is the same work with one class of each kind, made one after another.

local common = require("common")
local engine = require("engine")

-- Every class is loaded from its own text, so that no two share any compiled code.
local CLASS = [[
local engine = require("engine")
local field, input, quat, vec3 = engine.field, engine.input, engine.quat, engine.vec3
local Class = engine.behaviour(..., {
  home = field.vec3(), angle = field.number(), target = field.object(),
})
function Class:advance(dt)
  self.angle = self.angle + dt
  return self.angle
end
function Class:update(dt)
  local transform = self.object.transform
  %s
end
]]

local KINDS = {
  {
    update = [[local angle = self:advance(dt)
      transform.rotation = quat.axis_angle(vec3.up, angle)
      transform.position = self.home + vec3(math.sin(angle), 0, math.cos(angle))]],
  },
  {
    update = [[local wish, lift = input.vector("move_x", "move_y"), input.held("jump") and 1 or 0
      transform.position = transform.position + vec3(wish.x, lift, -wish.y) * dt]],
  },
  {
    update = [[local goal = self.target.transform.world_position
      transform.position = transform.position:move_towards(goal, dt)]],
  },
  {
    update = [[transform:look_at(self.target.transform.position)
      transform.position = transform.position + transform.forward * dt]],
  },
  {
    needs = "Health",
    update = [[local health = self.object:get("Health")
      health.points = health.points + dt
      transform:rotate(vec3.up, dt)]],
  },
  {
    needs = "PointLight",
    update = [[self.object:get("PointLight").intensity = 1 + math.sin(self:advance(dt))]],
  },
}

engine.behaviour("Health", { points = engine.field.number() })

---@type engine.Object[]
local actors = {}

---@type bench.Workload
return {
  defaults = { n = 10000, warmup = 20, frames = 200, classes = 50, mixed = 1 },
  draws = false,
  build = function(scene, params)
    for class = 0, params.classes - 1 do
      assert(load(CLASS:format(KINDS[class % #KINDS + 1].update)))("Class" .. class)
    end
    local target = scene:find("Camera")
    for i = 0, params.n - 1 do
      local place = params.mixed > 0 and i or math.floor(i * params.classes / params.n)
      local class, home = place % params.classes, common.grid(i, params.n, 0)
      local actor, needed = scene:create("Actor"), KINDS[class % #KINDS + 1].needs
      actors[i + 1], actor.transform.position = actor, home
      if needed then
        actor:add(needed)
      end
      local values = { home = home, angle = 0.001 * i, target = target } ---@type table
      actor:add("Class" .. class, values)
    end
  end,
  checks = function()
    local sum = 0
    for _, actor in ipairs(actors) do
      sum = sum + actor.transform.position.y
    end
    return { mean_y = sum / #actors }
  end,
}
