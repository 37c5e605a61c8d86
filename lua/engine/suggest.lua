-- Finds the name that a misspelt one was meant to be.

--- How many single letters must be added, dropped or changed to turn `a` into `b`.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local row = {}
  for column = 0, #b do
    row[column] = column
  end
  for line = 1, #a do
    local diagonal = row[0]
    row[0] = line
    for column = 1, #b do
      local changed = diagonal + (a:byte(line) == b:byte(column) and 0 or 1)
      diagonal = row[column]
      row[column] = math.min(changed, row[column] + 1, row[column - 1] + 1)
    end
  end
  return row[#b]
end

--- "; did you mean 'x'?" for the nearest string key of any of the tables, or "" if they have none.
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
        if away < best_distance or (away == best_distance and key < best) then
          best, best_distance = key, away
        end
      end
    end
  end
  return best and ("; did you mean '%s'?"):format(best) or ""
end
