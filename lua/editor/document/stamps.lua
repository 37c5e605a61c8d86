-- When each undo step was made, and last done or undone. That puts the steps of separate histories
-- in one order. A step that was recovered from a crash is older than any other.

local stamps = {}

local now, last_made = 0, 0

---@type table<table, integer>, table<table, integer>
local made, taken = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

--- Notes that a step has just been made, undone or redone.
---@param step table
---@param is_new? boolean
function stamps.mark(step, is_new)
  now = now + 1
  taken[step], made[step] = now, is_new and now or made[step]
  last_made = is_new and now or last_made
end

--- When the newest step of any history was made.
---@return integer
function stamps.last_made()
  return last_made
end

---@param step? table
---@return integer
function stamps.made(step)
  return made[step] or 0
end

---@param step? table
---@return integer
function stamps.taken(step)
  return taken[step] or 0
end

return stamps
