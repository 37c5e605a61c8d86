-- The Profiler's graph: a bar for each frame, the latest at the right.

local editor = require("editor")
local summary = require("editor.plugins.profiler.summary")

local ui = editor.ui

local graph = {}

local BAR_WIDTH = 3
local HEADROOM = 1.15
local SHORTEST_SCALE = 0.002

--- Frames a second that get a line.
local RATES = { 15, 30, 60, 120, 240 }

--- The frame whose bar is at `x`, if any is.
---@param x number
---@param width number
---@return engine.FrameProfile?
function graph.frame_at(x, width)
  local frames = editor.profiler.frames()
  return frames[#frames - math.floor((width - x) / BAR_WIDTH)]
end

---@param painter editor.ui.Painter
---@param width number
---@param height number
---@param chosen? engine.FrameProfile
function graph.paint(painter, width, height, chosen)
  local frames, top = editor.profiler.frames(), SHORTEST_SCALE
  local first = math.max(1, #frames - math.floor(width / BAR_WIDTH))
  for index = first, #frames do
    top = math.max(top, frames[index].seconds * HEADROOM)
  end

  local scale = height / top
  for index = first, #frames do
    local frame, x, y = frames[index], width - (#frames - index + 1) * BAR_WIDTH, height
    if frame == chosen then
      painter:fill(ui.rect(x - 1, 0, BAR_WIDTH + 1, height), "text_dim")
    end
    local whole = frame.seconds * scale
    painter:fill(ui.rect(x, height - whole, BAR_WIDTH - 1, whole), "text_faint")
    for _, each in ipairs(summary.KINDS) do
      local part = summary.totals(frame)[each.kind] * scale
      y = y - part
      painter:fill(ui.rect(x, y, BAR_WIDTH - 1, part), each.color)
    end
  end

  local labelled = -math.huge
  for _, rate in ipairs(RATES) do
    local y = height - scale / rate
    if y >= 0 and y > labelled + 18 and y < height - 16 then
      labelled = y
      painter:fill(ui.rect(0, y, width, 1), "border_strong")
      painter:fill(ui.rect(0, y + 1, 52, 15), "field")
      local label = ("%.1f ms"):format(1000 / rate)
      painter:text(label, ui.rect(4, y + 1, 48, 15), { size = 11, color = "text_dim" })
    end
  end
end

return graph
