-- Adds up profiled frames.

local summary = {}

--- What takes time, in the order that the graph stacks it.
summary.KINDS = {
  { kind = "behaviour", title = "Behaviours", color = "success" },
  { kind = "system", title = "Systems", color = "warning" },
  { kind = "pass", title = "Render passes", color = "accent" },
}

---@class editor.ProfileRow
---@field key string
---@field name string
---@field mean number Seconds a frame.
---@field worst number
---@field draw_calls number A frame.
---@field rows editor.ProfileRow[] Those that it is made of, the slowest first.

---@type table<engine.FrameProfile, table<string, number>>
local totals = setmetatable({}, { __mode = "k" })

--- A frame's seconds, by kind.
---@param frame engine.FrameProfile
---@return table<string, number>
function summary.totals(frame)
  if not totals[frame] then
    local sums = { behaviour = 0, system = 0, pass = 0 }
    for _, span in ipairs(frame.spans) do
      sums[span.kind] = sums[span.kind] + span.seconds
    end
    totals[frame] = sums
  end
  return totals[frame]
end

--- A row for each kind and for each name in it, by "kind" and "kind/name". "" is the whole frame.
---@param frames engine.FrameProfile[]
---@return table<string, editor.ProfileRow>
function summary.rows(frames)
  local rows = {}
  ---@param key string
  ---@param name string
  ---@param parent? editor.ProfileRow
  ---@return editor.ProfileRow
  local function row_for(key, name, parent)
    if not rows[key] then
      rows[key] = { key = key, name = name, mean = 0, worst = 0, draw_calls = 0, rows = {} }
      table.insert(parent and parent.rows or {}, rows[key])
    end
    return rows[key]
  end
  local whole = row_for("", "Frame")
  for _, each in ipairs(summary.KINDS) do
    row_for(each.kind, each.title, whole)
  end

  for _, frame in ipairs(frames) do
    local seconds = { [whole] = frame.seconds }
    for _, span in ipairs(frame.spans) do
      local group = rows[span.kind]
      for _, row in ipairs({ group, row_for(span.kind .. "/" .. span.name, span.name, group) }) do
        seconds[row] = (seconds[row] or 0) + span.seconds
        row.draw_calls = row.draw_calls + (span.draw_calls or 0) / #frames
      end
    end
    for row, spent in pairs(seconds) do
      row.mean, row.worst = row.mean + spent / #frames, math.max(row.worst, spent)
    end
  end

  for _, group in ipairs(whole.rows) do
    table.sort(group.rows, function(a, b)
      return a.mean > b.mean or (a.mean == b.mean and a.name < b.name)
    end)
  end
  return rows
end

return summary
