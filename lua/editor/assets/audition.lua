-- Plays one clip at a time in the editor, outside any game.

local assets = require("engine.assets")
local native = require("engine.native.audio")

local audition = {}

local MIX = { gain = 1, pitch = 1, spatial = false, loop = false, x = 0, y = 0, z = 0 }

---@type { clip: engine.Asset, output: integer, voice?: integer, time: number }?
local playing

function audition.stop()
  if playing then
    if playing.voice then
      native.destroy_voice(playing.voice)
    end
    native.close(playing.output)
    assets.release(playing.clip)
    playing = nil
  end
end

---@param path string
---@param from? number Seconds in.
function audition.play(path, from)
  audition.stop()
  local clip = assets.get(path, "audio")
  local output, problem
  if clip.handle then
    output, problem = native.open()
  end
  if output then
    assets.retain(clip)
    playing = { clip = clip, output = output, time = from or 0 }
    playing.voice, problem = native.start_voice(clip.handle, from or 0, MIX)
  end
  if problem or not output then
    audition.stop()
    error(problem and ("%s: cannot play it: %s"):format(path, problem) or clip.error, 0)
  end
end

--- How many seconds into its clip it is; nil once that has ended. A clip that has lost its device
--- goes on from there when it has another.
---@return number?
function audition.time()
  if not playing then
    return nil
  end
  native.update()
  local time, lost = native.voice_time(assert(playing.voice))
  if lost and native.has_device() then
    native.destroy_voice(playing.voice)
    playing.voice = playing.clip.handle
      and native.start_voice(playing.clip.handle, playing.time, MIX)
  end
  playing.time = time or playing.time
  if not (time or lost and playing.voice) then
    audition.stop()
  end
  return playing and playing.time
end

--- The clip's loudness from 0 to 1 in each of `count` equal stretches; none if it is broken.
---@param path string
---@param count integer
---@return number[]
function audition.peaks(path, count)
  return native.peaks(assets.root() .. "/" .. path, count) or {}
end

return audition
