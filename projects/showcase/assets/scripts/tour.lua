-- Turns the camera, and steps through effects, buffer views, quality levels and night.

local engine = require("engine")
local color, field, input = engine.color, engine.field, engine.input

---@class Tour: engine.Behaviour
---@field caption engine.Object
---@field world engine.Object
---@field sun engine.Object
local Tour = engine.behaviour("Tour", {
  caption = field.object(),
  world = field.object({ tooltip = "Has the Environment and the PostEffects" }),
  sun = field.object(),
})

local NIGHT = { sky_brightness = 0.04, fog_color = color(0.16, 0.17, 0.22), fog_density = 0.02 }
local MOONLIGHT = 0.08

--- The places in the stack that are switched on in turn. Those before them always are.
local FIRST_OPTIONAL = 3
local EFFECTS = { "none", "cartoon", "outline", "blur", "grey", "vignette", "tone map", "custom" }
local BUFFERS =
  { "picture", "albedo", "normals", "depth", "roughness_metal", "light_count", "object_ids" }
local LEVELS = { "full", "high", "medium", "low", "lowest" }

---@param list string[]
---@param current string
---@return string
local function after(list, current)
  for index, each in ipairs(list) do
    if each == current then
      return list[index % #list + 1]
    end
  end
  return list[1]
end

function Tour:start()
  self.effect, self.other_sky, self.other_sun = EFFECTS[1], {}, MOONLIGHT
  for key, value in pairs(NIGHT) do
    self.other_sky[key] = value
  end
end

function Tour:swap_day_and_night()
  local environment, light = self.world:get("Environment"), self.sun:get("DirectionalLight")
  for key, value in pairs(self.other_sky) do
    self.other_sky[key], environment[key] = environment[key], value
  end
  self.other_sun, light.intensity = light.intensity, self.other_sun
end

function Tour:next_effect()
  self.effect = after(EFFECTS, self.effect)
  for index = 2, #EFFECTS do
    self.world
      :get("PostEffects")
      :set_enabled(FIRST_OPTIONAL + index - 2, EFFECTS[index] == self.effect)
  end
end

---@param dt number
function Tour:update(dt)
  local graphics = engine.graphics
  self.object.transform:rotate(engine.vec3.up, input.axis("turn") * dt)
  if input.pressed("effect") then
    self:next_effect()
  elseif input.pressed("night") then
    self:swap_day_and_night()
  elseif input.pressed("buffer") then
    graphics.buffer_view = after(BUFFERS, graphics.buffer_view)
  elseif input.pressed("quality") then
    graphics.quality = after(LEVELS, graphics.quality)
  end

  local caption =
    "A, D  turn      N  night      Space  effect: %s      B  view: %s      Q  quality: %s"
  self.caption:get("UIText").text =
    caption:format(self.effect, graphics.buffer_view, graphics.quality)
end

return Tour
