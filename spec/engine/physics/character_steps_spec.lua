local engine = require("engine")
local support = require("spec.support.physics")

local vec3, quat = engine.vec3, engine.quat

local LONG = os.getenv("LLUNA_LONG_SPECS")
local SPEEDS = LONG and { 0.3, 0.7, 1.4, 3, 6, 10, 14 } or { 0.3, 3, 10, 14 }
local RATES = LONG and { 30, 50, 60, 120, 240 } or { 30, 240 }
local RADII = LONG and { 0.1, 0.2, 0.3, 0.5, 0.8 } or { 0.2, 0.5 }
local LANE_WIDTH = 12

--- The corners of stairs that begin at x = 0, as x and y in turn. A `bevel` cuts off each edge.
local function stairs(count, rise, run, bevel)
  local outline = { -5, 0 }
  for stair = 1, count do
    local x, y, cut = (stair - 1) * run, stair * rise, bevel or 0
    table.move({ x, y - rise, x, y - cut, x + cut, y }, 1, 6, #outline + 1, outline)
  end
  return table.move({ 10, count * rise }, 1, 2, #outline + 1, outline)
end

local function slope(degrees, length)
  local height = length * math.tan(math.rad(degrees))
  return { -5, 0, 0, 0, length, height, 10, height }
end

--- Each makes ground with an outline, under `parent`.
local BUILDERS = {
  mesh = function(outline, parent)
    local positions, indices, half = {}, {}, LANE_WIDTH / 2 - 1
    for at = 1, #outline, 2 do
      local x, y = outline[at], outline[at + 1]
      table.move({ x, y, -half, x, y, half }, 1, 6, #positions + 1, positions)
      if at > 1 then
        table.move({ at - 2, at - 1, at, at - 1, at + 1, at }, 1, 6, #indices + 1, indices)
      end
    end
    parent:add("MeshCollider", { mesh = engine.mesh({ positions = positions, indices = indices }) })
  end,
  boxes = function(outline, parent)
    for at = 3, #outline, 2 do
      local from = vec3(outline[at - 2], outline[at - 1], 0)
      local along = vec3(outline[at], outline[at + 1], 0) - from
      if along.x > 0 then
        local box, depth =
          support.object("Box", from + along / 2, parent), along.y == 0 and 1 or 0.02
        box.transform.rotation = quat.axis_angle(vec3(0, 0, 1), math.atan2(along.y, along.x))
        local size = vec3(along:length(), depth, LANE_WIDTH - 2)
        box:add("BoxCollider", { size = size, center = vec3(0, -depth / 2, 0) })
      end
    end
  end,
}

for _, rate in ipairs(RATES) do
  describe(("a character at any speed, with %d steps a second,"):format(rate), function()
    local spec, lanes

    before_each(function()
      spec, lanes = select(2, support.start()), {}
      engine.time.fixed_step = 1 / rate
    end)
    after_each(support.stop)

    --- Sends characters of every radius, at every speed, over boxes and a mesh of that outline.
    --- They go from x = `from` to `to`, and `check` is given each one's lane in the end.
    local function send(name, outline, course, check)
      for kind, build in pairs(BUILDERS) do
        for _, speed in ipairs(SPEEDS) do
          for _, radius in ipairs(course.radii or RADII) do
            local place = vec3(#lanes % 30 * 20, 0, math.floor(#lanes / 30) * LANE_WIDTH)
            local root = support.object("Lane", place)
            build(outline, root)
            if course.furnish then
              course.furnish(root)
            end

            local from, to = course.from or -radius - 0.05, course.to or radius + 0.05
            local walker = support.object("Walker", place + vec3(from, (course.height or 0) + 1, 0))
            local way = to > from and 1 or -1
            table.insert(lanes, {
              name = ("%s of %s, radius %g, %g m/s"):format(name, kind, radius, speed),
              character = walker:add("CharacterController", {
                radius = radius,
                step_height = course.step_height or 0.3,
                max_slope = math.rad(course.max_slope or 45),
              }),
              velocity = vec3(way, 0, course.slant or 0):normalized() * speed,
              feet = function()
                return walker.transform.position - place - vec3.up
              end,
              distance = math.abs(to - from),
              to = to,
              check = check,
              airborne = 0,
            })
          end
        end
      end
    end

    --- Walks each for as long as its course takes with nothing in the way.
    local function run()
      support.step(4)
      local walking, clock, failures = #lanes, 0, {}
      for _, lane in ipairs(lanes) do
        lane.character:walk(lane.velocity)
        lane.steps = math.ceil(lane.distance / math.abs(lane.velocity.x) * rate)
      end
      support.object("Clock", vec3.zero):add("Puppet")
      spec.hooks.fixed_update = function()
        for _, lane in ipairs(lanes) do
          if clock <= lane.steps and not lane.character.grounded then
            lane.airborne = lane.airborne + 1
          end
          if clock == lane.steps then
            walking, lane.ended = walking - 1, lane.feet()
            lane.character.enabled = false
            if not lane.check(lane) then
              local text = "%s: at %s, %d steps in the air"
              table.insert(failures, text:format(lane.name, lane.ended, lane.airborne))
            end
          end
        end
        clock = clock + 1
      end
      while walking > 0 do
        support.step()
      end
      assert(not failures[1], table.concat(failures, "\n"))
    end

    --- It has lost no time, and never left the ground.
    local function arrives_at(height)
      return function(lane)
        local short = (lane.to - lane.ended.x) * (lane.velocity.x > 0 and 1 or -1)
        return math.abs(lane.ended.y - height) < 0.002 and short < 0.01 and lane.airborne == 0
      end
    end

    local function is_stopped(lane)
      return lane.ended.x < 0 and math.abs(lane.ended.y) < 0.002 and lane.airborne == 0
    end

    it("walks up and down a step of step_height, and is stopped by a higher one", function()
      for _, height in ipairs({ 0, 0.05, 0.3, 0.7 }) do
        local name, outline = ("step of %g"):format(height), stairs(1, height, 1)
        send(name, outline, { step_height = height }, arrives_at(height))
        local down = { step_height = height, from = 0.1, to = -0.9, height = height }
        send(name .. " down", outline, down, arrives_at(0))
        send(name .. " + 0.005", stairs(1, height + 0.005, 1), { step_height = height }, is_stopped)
      end
      run()
    end)

    it("takes steps at a slant", function()
      for _, slant in ipairs({ 0.6, 2.5 }) do
        local course = { slant = slant, to = 0.1, radii = { 0.2, 0.5 } }
        send("step at " .. slant, stairs(1, 0.29, 1), course, arrives_at(0.29))
        send("high step at " .. slant, stairs(1, 0.31, 1), course, is_stopped)
        course = { slant = slant, to = 0.1, step_height = 0.05 }
        send("low ledge at " .. slant, stairs(1, 0.1, 1), course, is_stopped)
      end
      run()
    end)

    it("walks up and down stairs, steep and bevelled ones too", function()
      for _, shape in ipairs({ { 0.18, 0.28 }, { 0.3, 0.2 }, { 0.25, 0.3, 0.04 } }) do
        local name, outline = table.concat(shape, " by "), stairs(4, unpack(shape))
        local top = 4 * shape[1]
        send(name, outline, { to = 1 }, arrives_at(top))
        send(name .. " down", outline, { from = 1, to = -0.8, height = top }, arrives_at(0))
      end
      run()
    end)

    it("climbs a kerb whose face leans, if it is low enough", function()
      send("kerb", slope(60, 0.15), { to = 0.3 }, arrives_at(0.15 * math.sqrt(3)))
      send("bank", slope(60, 0.19), { to = 0.3 }, is_stopped)
      run()
    end)

    it("walks on a slope of max_slope, and not on a steeper one", function()
      for _, degrees in ipairs({ 20, 45, 65 }) do
        local top, up =
          math.tan(math.rad(degrees)), { max_slope = degrees, to = 1.1, step_height = 0 }
        send("slope of " .. degrees, slope(degrees, 1), up, arrives_at(top))
        local down = { max_slope = degrees, from = 1.1, to = -0.6, height = top, step_height = 0 }
        send("down " .. degrees, slope(degrees, 1), down, arrives_at(0))
        send("too steep " .. degrees, slope(degrees + 0.5, 2), { max_slope = degrees }, is_stopped)
      end
      run()
    end)

    it("needs no more headroom than a step takes", function()
      local function lintel(height)
        return function(root)
          support
            .object("Lintel", vec3(1, height + 0.5, 0), root)
            :add("BoxCollider", { size = vec3(2, 1, 8) })
        end
      end
      send("doorway", stairs(1, 0.1, 1), { furnish = lintel(2.11) }, arrives_at(0.1))
      send("low doorway", stairs(1, 0.1, 1), { furnish = lintel(2.08) }, function(lane)
        return lane.ended.x < 0 and lane.airborne == 0
      end)
      run()
    end)

    it("crosses the joints of a floor and a wall without a snag", function()
      local outline = {}
      for tile = -4, 16 do
        table.move({ tile / 4, 0 }, 1, 2, #outline + 1, outline)
      end
      local function wall(root)
        for tile = -2, 6 do
          local panel = support.object("Panel", vec3(tile / 2, 1, 1), root)
          panel.transform.scale = vec3(tile % 4 == 0 and -0.5 or 0.5, 3, 1)
          panel:add(
            tile % 2 == 0 and "MeshCollider" or "BoxCollider",
            tile % 2 == 0 and { mesh = "builtin:cube" } or nil
          )
        end
      end
      for _, slant in ipairs({ 0, 0.05, 1 }) do
        local course = { furnish = wall, slant = slant, to = 1.5, radii = { 0.5 }, step_height = 0 }
        send("tiles at " .. slant, outline, course, function(lane)
          return arrives_at(0)(lane) and math.abs(lane.ended.z) < 0.002
        end)
      end
      run()
    end)

    it("flies off a ledge as a thrown thing does, and skims a gap", function()
      local course = { from = 0.5, to = -4, height = 20, radii = { 0.5 } }
      send("ledge", stairs(1, 20, 1), course, function(lane)
        local seconds = lane.ended.x / lane.velocity.x
        return lane.velocity.x > -3 or math.abs(20 - 5 * seconds ^ 2 - lane.ended.y) < 0.01
      end)
      local gap = { -5, 0, 0, 0, 0, -5, 1.2, -5, 1.2, 0, 10, 0 }
      send("gap", gap, { to = 2, radii = { 0.5 } }, function(lane)
        return lane.velocity.x < 10 or lane.ended.x > 1.99 and lane.ended.y > -0.002
      end)
      run()
    end)
  end)
end
