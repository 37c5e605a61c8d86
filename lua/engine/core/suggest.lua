-- Finds the name that a misspelt one was meant to be.

-- A name is near if at most one letter in three differs, and no more than this many in all.
local MOST_SLIPS = 3

--- How many single letters must be added, dropped, changed or swapped to turn `a` into `b`.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local rows = {}
  for i = 0, #a do
    rows[i] = { [0] = i }
    for j = 1, #b do
      local best = j
      if i > 0 then
        local changed = rows[i - 1][j - 1] + (a:byte(i) == b:byte(j) and 0 or 1)
        best = math.min(changed, rows[i - 1][j] + 1, rows[i][j - 1] + 1)
      end
      if i > 1 and j > 1 and a:sub(i - 1, i) == b:sub(j - 1, j):reverse() then
        best = math.min(best, rows[i - 2][j - 2] + 1)
      end
      rows[i][j] = best
    end
  end
  return rows[#a][#b]
end

--- "; did you mean 'x'?" for the nearest string key of any of the tables, or "" if none is near.
---@param name any
---@param ... table<any, any>
---@return string
return function(name, ...)
  local wanted = tostring(name):lower()
  local best, best_distance = nil, math.huge
  for _, known in ipairs({ ... }) do
    for key in pairs(known) do
      if type(key) == "string" and key:sub(1, 1) ~= "_" then
        local away = distance(wanted, key:lower())
        local is_near = away <= math.min(math.max(#wanted, #key) / 3, MOST_SLIPS)
        if is_near and (away < best_distance or (away == best_distance and key < best)) then
          best, best_distance = key, away
        end
      end
    end
  end
  return best and ("; did you mean '%s'?"):format(best) or ""
end
