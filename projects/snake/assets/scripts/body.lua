-- The snake's body: segments laid along the path that the head has taken.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Body: engine.Behaviour
---@field segments engine.Object
---@field segment engine.Asset
---@field puff engine.Asset
---@field spacing number
---@field stripes engine.Color[]
---@field parts engine.Object[] From neck to tail
---@field trail engine.Vec3[] Where the head has been, `spacing` apart, newest first
---@field lumps number[] How many segments down each swallowed apple is
local Body = engine.behaviour("Body", {
  segments = field.object({ tooltip = "Its children are the segments to start with" }),
  segment = field.asset("prefab"),
  puff = field.asset("prefab", nil, { tooltip = "Left by a segment that is lost" }),
  spacing = field.number(0.45, { min = 0.1, unit = "m" }),
  stripes = field.array(field.color(), { engine.color(1, 1, 1) }, { tooltip = "They repeat" }),
})

local SHORTEST = 5
local TAPER = 6 -- Segments over which the tail thins.
local LUMP_SPEED = 16 -- Segments a second.

function Body:start()
  self.parts = self.segments:children()
  self.lumps = {}
  self.trail = { self.object.transform.world_position }
  for index, part in ipairs(self.parts) do
    self.trail[index + 1] = part.transform.world_position
  end
end

---@param count integer
function Body:grow(count)
  for _ = 1, count do
    local part = self.object.scene:instantiate(self.segment, self.segments)
    part:get("MeshRenderer").tint = self.stripes[#self.parts % #self.stripes + 1]
    part.enabled = false -- Until the trail is long enough to lay it on.
    table.insert(self.parts, part)
  end
  table.insert(self.lumps, 0)
end

--- The place of the first segment within `radius` of a point on the ground, if there is one.
---@param point engine.Vec3
---@param radius number
---@param first integer Segments before this one do not count
---@return integer?
function Body:segment_near(point, radius, first)
  for index = first, math.min(#self.parts, #self.trail - 1) do
    local at = self.trail[index + 1]
    if (at.x - point.x) ^ 2 + (at.z - point.z) ^ 2 < radius ^ 2 then
      return index
    end
  end
end

---@param part engine.Object
function Body:leave_puff(part)
  if part.enabled then
    self.object.scene:instantiate(self.puff).transform.position = part.transform.world_position
  end
end

--- Cuts the tail off if it is within `radius` of a point, and says whether it was.
---@param point engine.Vec3
---@param radius number
---@return boolean
function Body:cut_near(point, radius)
  local first = self:segment_near(point, radius, SHORTEST + 1)
  while first and #self.parts >= first do
    local part = table.remove(self.parts)
    self:leave_puff(part)
    part:destroy()
  end
  return first ~= nil
end

--- Draws the whole length in to where the head is, from where it will come out again.
function Body:gather()
  for index = 1, #self.parts, 2 do
    self:leave_puff(self.parts[index])
  end
  self.trail, self.lumps = { self.object.transform.world_position }, {}
end

--- Brings the trail up to the head, and gives the share of a step by which the head leads it.
---@return number
function Body:extend_trail()
  local head, trail = self.object.transform.world_position, self.trail
  while trail[1]:distance(head) >= self.spacing do
    table.insert(trail, 1, trail[1]:move_towards(head, self.spacing))
  end
  while #trail > #self.parts + 1 do
    table.remove(trail)
  end
  return trail[1]:distance(head) / self.spacing
end

---@param index integer
---@return number
function Body:thickness(index)
  local thickness = 0.3 + 0.7 * math.sqrt(math.min((#self.parts - index) / TAPER, 1))
  for _, lump in ipairs(self.lumps) do
    thickness = thickness + 0.4 * math.max(1 - math.abs(index - lump) / 2.5, 0)
  end
  return thickness
end

---@param dt number
function Body:late_update(dt)
  for index = #self.lumps, 1, -1 do
    self.lumps[index] = self.lumps[index] + LUMP_SPEED * dt
    if self.lumps[index] > #self.parts then
      table.remove(self.lumps, index)
    end
  end

  local lead = self:extend_trail()
  local ahead = self.object.transform.world_position
  for index, part in ipairs(self.parts) do
    local behind = self.trail[index + 1]
    part.enabled = behind ~= nil
    if behind then
      local at, thickness = behind:lerp(self.trail[index], lead), self:thickness(index)
      part.transform.world_position = at
      part.transform:look_at(ahead)
      part.transform.scale = vec3(0.9 * thickness, 0.8 * thickness, 1.25)
      ahead = at
    end
  end
end

return Body
