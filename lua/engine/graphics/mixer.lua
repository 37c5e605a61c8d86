-- Which clips are playing, where each has got to, and how much it counts. It moves nothing itself.

---@class engine.ClipLayer
---@field clip engine.Clip
---@field time number
---@field weight number
---@field goal number The weight that it is fading to.
---@field was number Its goal before that.
---@field loop boolean
---@field finished? boolean

---@class engine.ClipMixer
---@field layers engine.ClipLayer[]
---@field leader? engine.ClipLayer The one with the greatest goal.
---@field private fade number Seconds left.
local Mixer = {}
Mixer.__index = Mixer

---@return engine.ClipMixer
function Mixer.new()
  return setmetatable({ layers = {}, fade = 0 }, Mixer)
end

---@param layer? engine.ClipLayer
---@return number
local function phase_of(layer)
  return layer and layer.clip.duration > 0 and layer.time / layer.clip.duration or 0
end

--- Fades to a mix of clips. One that is new starts at `phase`, as a share of its length.
---@param mix { clip: engine.Clip, goal: number }[] The goals sum to 1, or there are none.
---@param loop boolean
---@param fade number Seconds.
---@param phase number
function Mixer:aim(mix, loop, fade, phase)
  local by_clip, changed = {}, false
  for _, layer in ipairs(self.layers) do
    by_clip[layer.clip], layer.was, layer.goal = layer, layer.goal, 0
  end

  self.leader = nil
  for _, wanted in ipairs(mix) do
    local layer = by_clip[wanted.clip]
    if not layer then
      layer = { clip = wanted.clip, weight = 0, was = 0, finished = true }
      table.insert(self.layers, layer)
    end
    if layer.finished then
      layer.time, layer.finished = phase * wanted.clip.duration, false
    end
    layer.goal, layer.loop = wanted.goal, loop
    self.leader = self.leader and self.leader.goal >= layer.goal and self.leader or layer
  end

  -- Asking again for the same leaves a fade under way alone.
  for _, layer in ipairs(self.layers) do
    changed = changed or layer.goal ~= layer.was
  end
  self.fade = changed and fade or self.fade
end

--- How far through its clip the leader is, from 0 to 1.
---@return number
function Mixer:phase()
  return phase_of(self.leader)
end

---@param layer engine.ClipLayer
---@param seconds number
local function move(layer, seconds)
  local duration, time = layer.clip.duration, layer.time + seconds
  if layer.loop then
    layer.time = duration > 0 and time % duration or 0
  else
    layer.time = math.min(math.max(time, 0), duration)
    layer.finished = seconds > 0 and time >= duration
      or seconds < 0 and time <= 0
      or (seconds == 0 and layer.finished)
  end
end

--- Lets time pass. The clips of a mix are stretched to one length, so they keep in step.
---@param seconds number
---@param speed number
---@return number moved Seconds of the leader's clip.
function Mixer:advance(seconds, speed)
  local layers, length = self.layers, 0
  local share = seconds >= self.fade and 1 or seconds / self.fade
  self.fade = math.max(self.fade - seconds, 0)
  for _, layer in ipairs(layers) do
    length = length + layer.goal * layer.clip.duration
  end

  local moved = 0
  for index = #layers, 1, -1 do
    local layer = layers[index]
    local step = seconds
      * speed
      * (layer.goal > 0 and length > 0 and layer.clip.duration / length or 1)
    move(layer, step)
    moved = layer == self.leader and step or moved
    layer.weight = layer.weight + (layer.goal - layer.weight) * share
    if layer.goal == 0 and share == 1 then
      table.remove(layers, index)
    end
  end
  return moved
end

return Mixer
