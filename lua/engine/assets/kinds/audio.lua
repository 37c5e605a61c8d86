-- Audio clips. A short one is decoded when it loads; a long one is read from its file as it plays.

local native = require("engine.native.audio")

---@class engine.AudioKind: engine.AssetKind
local audio = {
  name = "audio",
  extensions = { "wav", "ogg", "flac", "mp3", "opus" },
  binary = true,
  streamed = true,
}

---@param members table
function audio.unload(members)
  if members.handle then
    native.destroy_sound(members.handle)
  end
end

--- Silence, which ends at once.
---@param load engine.AssetLoad
---@return table members
function audio.placeholder(load)
  audio.unload(load.previous)
  return { duration = 0, channels = 0, sample_rate = 0, streams = false }
end

---@param load engine.AssetLoad
---@return engine.Job? decoded
---@return string? problem
function audio.read(load)
  local job, problem = load:wait(native.read_sound(load.file))
  if not job then
    -- A file that cannot be read at all, or is a Git LFS pointer, has a better explanation.
    return nil, select(2, load:read()) or problem
  end
  return job
end

---@param load engine.AssetLoad
---@param decoded engine.Job
---@return table? members
---@return string? problem
function audio.commit(load, decoded)
  local sound, problem = native.commit_sound(decoded)
  if sound then
    audio.unload(load.previous)
  end
  return sound, problem
end

return audio
