-- What is kept between runs of the game: the best scores and the player's options.

local engine = require("engine")

local SLOT = "profile"

---@class snake.Profile
---@field best table<string, integer> By the name of the mode
---@field overhead boolean
---@field cartoon boolean
---@field outline boolean
---@field music number

local saves = engine.saves({})

---@type snake.Profile?
local loaded

local profile = {}

---@return snake.Profile
function profile.get()
  if not loaded then
    local saved, problem = saves:read(SLOT)
    if problem then
      print("Starting a new profile: " .. problem)
    end
    loaded = saved or { best = {}, overhead = false, cartoon = true, outline = true, music = 0.6 }
  end
  return loaded
end

function profile.save()
  local ok, problem = saves:write(SLOT, profile.get())
  if not ok then
    print("The profile was not saved: " .. problem)
  end
end

---@param mode string
---@return integer
function profile.best(mode)
  return profile.get().best[mode] or 0
end

--- Saves a score if it is the best of its mode, and says whether it was.
---@param mode string
---@param score integer
---@return boolean
function profile.submit(mode, score)
  if score <= profile.best(mode) then
    return false
  end
  profile.get().best[mode] = score
  profile.save()
  return true
end

return profile
