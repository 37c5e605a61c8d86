-- The hero: a jointed fox that faces -Z. Each clip is a function from a phase to a pose.

local Shapes = require("tools.art.shapes")
local quat = require("engine").quat

local pi, sin, cos = math.pi, math.sin, math.cos

local FUR = { name = "Fur", color = { 0.98, 0.48, 0.14 } }
local CREAM = { name = "Cream", color = { 1, 0.95, 0.86 } }
local DARK = { name = "Dark", color = { 0.27, 0.15, 0.13 } }
local EYE = { name = "Eye", color = { 0.07, 0.05, 0.08 }, roughness = 0.25 }
local SCARF = { name = "Scarf", color = { 0.1, 0.62, 0.78 } }

local HIP_HEIGHT = 0.52
local KEYS = 12

--- A mesh of smooth balls, each a material, a centre and three radii.
---@param balls table[]
---@return art.Shapes
local function blobs(balls)
  local shapes = Shapes.new()
  for _, ball in ipairs(balls) do
    local sides = ball[3][1] > 0.12 and 14 or 8
    shapes:ball(ball[1], { at = ball[2], size = ball[3], sides = sides, smooth = true })
  end
  return shapes
end

---@return art.Part[]
local function head()
  local shapes = blobs({
    { FUR, { 0, 0.22, 0 }, { 0.34, 0.28, 0.29 } },
    { CREAM, { 0, 0.12, -0.07 }, { 0.33, 0.16, 0.24 } },
    { CREAM, { 0, 0.14, -0.28 }, { 0.11, 0.08, 0.14 } },
    { EYE, { 0, 0.18, -0.41 }, { 0.045, 0.035, 0.035 } },
  })
  for side = -1, 1, 2 do
    local eye = { at = { side * 0.14, 0.28, -0.245 }, size = { 0.04, 0.06, 0.03 }, smooth = true }
    shapes:ball(EYE, eye)
    shapes:ball(CREAM, { at = { side * 0.15, 0.305, -0.268 }, size = { 0.013, 0.013, 0.01 } })

    local turn, size = { 0, 0, -side * 0.3 }, { 1, 1, 0.55 }
    local ear = { at = { side * 0.19, 0.4, 0 }, turn = turn, size = size, smooth = true }
    shapes:lathe(FUR, { { 0.13, 0 }, { 0.125, 0.1 }, { 0.075, 0.22 } }, ear)
    shapes:lathe(DARK, { { 0.075, 0.22 }, { 0, 0.34 } }, ear)
    ear.at[3] = -0.04
    shapes:lathe(CREAM, { { 0.08, 0 }, { 0.08, 0.1 }, { 0, 0.24 } }, ear)
  end
  return shapes.parts
end

---@return art.Part[]
local function tail()
  local shapes, how = Shapes.new(), { turn = { 1.05, 0, 0 }, sides = 10, smooth = true }
  shapes:lathe(FUR, { { 0.04, 0 }, { 0.11, 0.14 }, { 0.17, 0.3 }, { 0.165, 0.44 } }, how)
  shapes:lathe(CREAM, { { 0.165, 0.44 }, { 0.11, 0.58 }, { 0, 0.72 } }, how)
  return shapes.parts
end

---@return art.Node
local function skeleton()
  local torso = blobs({
    { FUR, { 0, -0.02, 0 }, { 0.22, 0.27, 0.19 } },
    { CREAM, { 0, -0.04, -0.07 }, { 0.16, 0.19, 0.14 } },
    { SCARF, { 0, 0.19, 0 }, { 0.24, 0.075, 0.22 } },
  })
  local arm = blobs({
    { FUR, { 0, -0.1, 0 }, { 0.06, 0.14, 0.06 } },
    { DARK, { 0, -0.23, 0 }, { 0.07, 0.07, 0.07 } },
  })
  local leg = blobs({
    { FUR, { 0, -0.1, 0 }, { 0.085, 0.17, 0.085 } },
    { DARK, { 0, -0.27, -0.04 }, { 0.09, 0.07, 0.135 } },
  })
  local scarf = blobs({ { SCARF, { 0, -0.15, 0.03 }, { 0.08, 0.18, 0.025 } } })
  local joints = {
    { name = "Head", position = { 0, 0.22, 0 }, mesh = head() },
    { name = "Tail", position = { 0, -0.16, 0.14 }, mesh = tail() },
    { name = "Scarf", position = { 0.1, 0.19, 0.18 }, mesh = scarf.parts },
    { name = "LeftArm", position = { -0.2, 0.11, 0 }, mesh = arm.parts },
    { name = "RightArm", position = { 0.2, 0.11, 0 }, mesh = arm.parts },
    { name = "LeftLeg", position = { -0.11, -0.18, 0 }, mesh = leg.parts },
    { name = "RightLeg", position = { 0.11, -0.18, 0 }, mesh = leg.parts },
  }
  return { name = "Body", position = { 0, HIP_HEIGHT, 0 }, mesh = torso.parts, children = joints }
end

local JOINTS = { "Body", "Head", "Tail", "Scarf", "LeftArm", "RightArm", "LeftLeg", "RightLeg" }

--- A pose has Euler angles for each joint, and the `lift` of the body in metres.
---@param name string
---@param seconds number
---@param pose fun(phase: number): table The phase runs from 0 to 2 pi.
---@return { name: string, tracks: art.Track[] }
local function clip(name, seconds, pose)
  local times = {}
  local tracks = { { node = "Body", property = "position", times = times, values = {} } }
  for index, joint in ipairs(JOINTS) do
    tracks[index + 1] = { node = joint, property = "rotation", times = times, values = {} }
  end
  for key = 0, KEYS do
    local now = pose(2 * pi * key / KEYS)
    times[key + 1] = seconds * key / KEYS
    for _, track in ipairs(tracks) do
      local value = track.property == "position" and { 0, HIP_HEIGHT + (now.lift or 0), 0 }
        or { quat.euler(unpack(now[track.node] or { 0, 0, 0 })):unpack() }
      table.move(value, 1, #value, #track.values + 1, track.values)
    end
  end
  return { name = name, tracks = tracks }
end

local clips = {
  clip("idle", 2, function(phase)
    return {
      lift = 0.012 * sin(2 * phase),
      Head = { 0.04 * sin(2 * phase), 0.2 * sin(phase), 0 },
      Tail = { 0, 0.45 * sin(2 * phase), 0 },
      Scarf = { -0.25 + 0.1 * sin(phase), 0, 0 },
      LeftArm = { 0, 0, -0.3 - 0.05 * sin(2 * phase) },
      RightArm = { 0, 0, 0.3 + 0.05 * sin(2 * phase) },
    }
  end),
  clip("run", 0.42, function(phase)
    local swing = sin(phase)
    return {
      lift = 0.035 - 0.035 * cos(2 * phase),
      Body = { -0.25, 0.12 * swing, 0 },
      Head = { 0.2, -0.12 * swing, 0 },
      Tail = { 0.4 + 0.15 * cos(2 * phase), 0.3 * swing, 0 },
      Scarf = { -1.3 + 0.25 * sin(2 * phase), 0, 0 },
      LeftArm = { -1.1 * swing, 0, -0.4 },
      RightArm = { 1.1 * swing, 0, 0.4 },
      LeftLeg = { 0.2 + 1.1 * swing, 0, 0 },
      RightLeg = { 0.2 - 1.1 * swing, 0, 0 },
    }
  end),
  clip("jump", 0.25, function(phase)
    local out = sin(phase / 4)
    return {
      Head = { 0.25 * out, 0, 0 },
      Tail = { 0.8 * out, 0, 0 },
      LeftArm = { -0.8 * out, 0, -0.6 },
      RightArm = { 0, 0, 0.4 + 2 * out },
      LeftLeg = { 1.1 * out, 0, 0 },
      RightLeg = { -0.6 * out, 0, 0 },
    }
  end),
  clip("flip", 0.4, function(phase)
    local tuck = 1.3 * sin(phase / 2)
    return {
      lift = 0.15 * tuck,
      Body = { -phase, 0, 0 },
      LeftArm = { tuck, 0, -0.4 },
      RightArm = { tuck, 0, 0.4 },
      LeftLeg = { tuck, 0, 0 },
      RightLeg = { tuck, 0, 0 },
    }
  end),
  clip("fall", 0.4, function(phase)
    return {
      Head = { -0.2, 0, 0 },
      Tail = { -0.5, 0.15 * sin(phase), 0 },
      Scarf = { -2.2 + 0.2 * sin(phase), 0, 0 },
      LeftArm = { 0, 0, -1.7 - 0.3 * sin(phase) },
      RightArm = { 0, 0, 1.7 + 0.3 * sin(phase) },
      LeftLeg = { 0.35 * sin(phase), 0, -0.2 },
      RightLeg = { -0.35 * sin(phase), 0, 0.2 },
    }
  end),
  clip("cheer", 0.9, function(phase)
    return {
      lift = 0.25 * math.abs(sin(phase)),
      Head = { 0.2, 0, 0.15 * sin(phase) },
      Tail = { 0, 0.6 * sin(2 * phase), 0 },
      Scarf = { -0.6, 0, 0 },
      LeftArm = { 0.3, 0, -1.9 - 0.35 * sin(phase) },
      RightArm = { 0.3, 0, 1.9 - 0.35 * sin(phase) },
    }
  end),
}

---@type art.Model
return { nodes = { skeleton() }, clips = clips }
