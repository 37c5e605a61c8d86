-- Which clips are playing, where each has got to, and how much it counts. It moves nothing itself.
--
-- A layer that is no longer wanted fades out by a time of its own. The wanted ones share the rest
-- of the weight, so a blend's weights can change without holding up what it is replacing.

local Playhead = require("engine.features.animation.playhead")
local time = require("engine.runtime.time")

---@class engine.ClipLayer
---@field clip engine.Clip
---@field playhead engine.Playhead
---@field time number Seconds into the clip.
---@field weight number
---@field goal number The weight that it is fading to.
---@field was number Its goal when time last passed.
---@field fade number Seconds until it is gone, while its goal is 0.

---@alias engine.ClipMix { clip: engine.Clip, goal: number }[] The goals sum to 1.

---@class engine.ClipRequest
---@field loop boolean
---@field fade number Seconds.
---@field phase? number Starts afresh from there, whatever is playing.
---@field backwards? boolean
---@field blended? boolean

---@class engine.ClipBlender
---@field layers engine.ClipLayer[]
---@field leader? engine.ClipLayer The clip with the greatest goal.
---@field private asked_fade? number Set if goals have changed since time last passed.
---@field private playhead engine.Playhead That of the wanted layers.
---@field private last_playhead engine.Playhead What that was when time last passed.
---@field private fade number Seconds until the wanted layers are in proportion.
---@field private changed engine.FrameStamp When the goals last changed.
local ClipBlender = {}
ClipBlender.__index = ClipBlender

--- The pose from before anything played, as a clip with no tracks.
---@type engine.Clip
local REST = { name = "\0rest", handle = 0, start = 0, duration = 0, loop = true }
local ONLY_REST = { { clip = REST, goal = 1 } }

-- A clip that is shorter than this, in seconds, is a pose.
local SHORTEST = 1e-3

---@param stamp engine.FrameStamp
local function mark(stamp)
  stamp.frame, stamp.now = time.frame, time.now
end

--- True of something that is done in every `update`, or in every `fixed_update`.
---@param stamp engine.FrameStamp
---@return boolean
local function is_recent(stamp)
  return time.frame - stamp.frame <= 1 or time.now - stamp.now <= time.fixed_step + time.delta
end

---@param clip engine.Clip
---@param playhead engine.Playhead
---@param weight number
---@return engine.ClipLayer
local function new_layer(clip, playhead, weight)
  return {
    clip = clip,
    playhead = playhead,
    time = playhead.phase * clip.duration,
    weight = weight,
    goal = weight,
    was = weight,
    fade = 0,
  }
end

---@return engine.ClipBlender
function ClipBlender.new()
  local playhead = Playhead.new(0)
  return setmetatable({
    layers = { new_layer(REST, playhead, 1) },
    playhead = playhead,
    last_playhead = playhead,
    fade = 0,
    changed = { frame = -math.huge, now = -math.huge },
  }, ClipBlender)
end

--- Whether no clip is playing, held or fading out.
---@return boolean
function ClipBlender:is_at_rest()
  return self.layers[1].clip == REST and not self.layers[2]
end

--- A clip stays the same one when its model is reloaded.
---@param a engine.Clip
---@param b engine.Clip
---@return boolean
local function is_same(a, b)
  return a.name == b.name and a.model == b.model
end

---@param mix engine.ClipMix
---@param clip engine.Clip
---@return number?
local function goal_in(mix, clip)
  for _, wanted in ipairs(mix) do
    if is_same(wanted.clip, clip) then
      return wanted.goal
    end
  end
end

--- A clip that has finished starts again, unless it is being asked for in every frame.
---@param playhead engine.Playhead
---@return boolean
local function can_go_on(playhead)
  return not playhead.stopped and (not playhead.finished or is_recent(playhead.asked))
end

--- The playhead that a mix goes on from, or a new one.
---@private
---@param mix engine.ClipMix
---@param request engine.ClipRequest
---@return engine.Playhead
function ClipBlender:playhead_for(mix, request)
  local current, fading = self.playhead, nil
  for _, layer in ipairs(self.layers) do
    if goal_in(mix, layer.clip) and can_go_on(layer.playhead) then
      if layer.playhead == current then
        return current
      elseif layer.was > 0 or (layer.playhead.loop and request.loop) then
        fading = fading and fading.weight > layer.weight and fading or layer
      end
    end
  end

  local keeps_step = request.blended and request.loop and current.loop and self.leader
  if keeps_step and current.blended then
    return current
  elseif fading then
    return fading.playhead
  end
  return Playhead.new(
    keeps_step and current.phase or request.backwards and not request.loop and 1 or 0
  )
end

---@private
---@param clip engine.Clip
---@return engine.ClipLayer
function ClipBlender:layer_for(clip)
  for _, layer in ipairs(self.layers) do
    if layer.playhead == self.playhead and is_same(layer.clip, clip) then
      return layer
    end
  end
  table.insert(self.layers, new_layer(clip, self.playhead, 0))
  return self.layers[#self.layers]
end

--- Fades to a mix of clips. Asking again for the same leaves a fade under way alone.
---@param mix engine.ClipMix
---@param request engine.ClipRequest
function ClipBlender:aim(mix, request)
  local playhead = request.phase and Playhead.new(request.phase) or self:playhead_for(mix, request)
  playhead.loop, playhead.blended = request.loop, request.blended
  playhead.finished = playhead.finished and not request.loop
  mark(playhead.asked)

  self.playhead, self.leader = playhead, nil
  local heaviest = 0
  for _, wanted in ipairs(mix) do
    local layer = wanted.goal > 0 and self:layer_for(wanted.clip)
    if layer and wanted.goal > heaviest and wanted.clip ~= REST then
      self.leader, heaviest = layer, wanted.goal
    end
  end

  for index = #self.layers, 1, -1 do
    local layer = self.layers[index]
    local goal = layer.playhead == playhead and goal_in(mix, layer.clip) or 0
    if goal ~= layer.goal then
      layer.goal, self.asked_fade = goal, request.fade
    end
    if goal == 0 and layer.was == 0 and layer.weight == 0 then
      table.remove(self.layers, index)
    end
  end
end

--- Fades to the pose from before anything played.
---@param fade number Seconds.
function ClipBlender:stop(fade)
  for _, layer in ipairs(self.layers) do
    layer.playhead.stopped = layer.clip ~= REST
  end
  self:aim(ONLY_REST, { loop = true, fade = fade })
end

--- Swaps clips for others, which go on from the same places.
---@param replacement fun(layer: engine.ClipLayer, context: any): engine.Clip?
---@param context any
function ClipBlender:replace_clips(replacement, context)
  for _, layer in ipairs(self.layers) do
    if layer.clip ~= REST then
      layer.clip = replacement(layer, context) or layer.clip
    end
  end
end

--- How far the wanted layers are from their proportions, from 0 to 1.
---@param layers engine.ClipLayer[]
---@return number
local function distance_to_goals(layers)
  local sum, distance = 0, 0
  for _, layer in ipairs(layers) do
    sum = sum + (layer.goal > 0 and layer.weight or 0)
  end
  for _, layer in ipairs(layers) do
    if layer.goal > 0 and sum > 0 then
      distance = distance + math.abs(layer.goal - layer.weight / sum) / 2
    end
  end
  return distance
end

--- Times the fades for whatever was asked last, so that calls which undo each other cost nothing.
---@private
---@param fade number
function ClipBlender:begin_fades(fade)
  local switched, changed, other_clips = self.playhead ~= self.last_playhead, false, false
  for _, layer in ipairs(self.layers) do
    changed = changed or layer.goal ~= layer.was
    other_clips = other_clips or (layer.goal > 0) ~= (layer.was > 0)
  end
  if not changed then
    return
  end

  for _, layer in ipairs(self.layers) do
    if switched or layer.was > 0 then
      layer.fade = fade
    elseif other_clips then
      layer.fade = math.min(layer.fade, fade)
    end
    layer.was = layer.goal
  end

  -- Weights that change in every frame are followed, as fast as a whole fade would move them.
  local follows = not switched and is_recent(self.changed)
  self.fade = follows and math.max(self.fade, fade * distance_to_goals(self.layers)) or fade
  self.last_playhead = self.playhead
  mark(self.changed)
end

---@param seconds number
---@param fade number Seconds left.
---@return number
local function share_of(seconds, fade)
  return seconds >= fade and 1 or seconds / fade
end

---@private
---@param seconds number
function ClipBlender:weigh(seconds)
  local layers, share, room, wanted = self.layers, share_of(seconds, self.fade), 1, 0
  self.fade = math.max(self.fade - seconds, 0)
  for index = #layers, 1, -1 do
    local layer = layers[index]
    if layer.goal > 0 then
      layer.weight = layer.weight + (layer.goal - layer.weight) * share
      wanted = wanted + layer.weight
    else
      layer.weight = layer.weight * (1 - share_of(seconds, layer.fade))
      layer.fade, room = layer.fade - seconds, room - layer.weight
      if layer.weight == 0 then
        table.remove(layers, index)
      end
    end
  end

  for _, layer in ipairs(layers) do
    if layer.goal > 0 then
      layer.weight = math.max(room, 0) * (wanted > 0 and layer.weight / wanted or layer.goal)
    end
  end
end

--- Moves a playhead as if its clips were stretched to one length.
---@param layers engine.ClipLayer[]
---@param first integer The first of them that has this playhead.
---@param seconds number
---@param events? engine.ClipEvents
local function move(layers, first, seconds, events)
  local playhead, length, weight = layers[first].playhead, 0, 0
  for index = first, #layers do
    local layer = layers[index]
    if layer.playhead == playhead and layer.clip.duration >= SHORTEST then
      length, weight = length + layer.weight * layer.clip.duration, weight + layer.weight
    end
  end

  if length > 0 then
    playhead:move(seconds * weight / length, events)
  elseif playhead.fresh or not playhead.loop then
    playhead:move(seconds > 0 and 1 or -1, events)
  end
end

---@param layers engine.ClipLayer[]
---@param playhead engine.Playhead
---@return integer?
local function first_with(layers, playhead)
  for index, layer in ipairs(layers) do
    if layer.playhead == playhead then
      return index
    end
  end
end

--- Lets time pass. Fades ignore the speed.
---@param seconds number
---@param speed number
---@param events? engine.ClipEvents Is told what the leader passes.
function ClipBlender:advance(seconds, speed, events)
  if self.asked_fade then
    self:begin_fades(self.asked_fade)
    self.asked_fade = nil
  end

  local layers = self.layers
  if layers[2] then
    self:weigh(seconds)
  else
    self.fade = 0
  end

  for index, layer in ipairs(layers) do
    if seconds * speed ~= 0 and (index == 1 or first_with(layers, layer.playhead) == index) then
      move(layers, index, seconds * speed, layer.playhead == self.playhead and events or nil)
    end
    layer.time = layer.playhead.phase * layer.clip.duration
  end
end

return ClipBlender
