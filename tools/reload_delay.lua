-- Prints the milliseconds from saving a file of each kind to seeing it on a virtual display, and
-- the processor time that the program took meanwhile, which a busy machine changes far less:
-- build/lluna --lua tools/reload_delay.lua [RUNS]

package.path = "./?.lua;" .. package.path
local folders = require("spec.support.project")
local showcase = require("spec.support.showcase")

local runs = tonumber(arg[1]) or 5

--- Of a process, its threads and the children that have ended, in milliseconds.
---@param pid integer
---@return number
local function processor_time(pid)
  local status, ticks = io.lines(("/proc/%d/stat"):format(pid))(), 0
  for number in status:match("%) " .. ("%S+ "):rep(11) .. "(%d+ %d+ %d+ %d+)"):gmatch("%d+") do
    ticks = ticks + tonumber(number)
  end
  return ticks * 10
end

---@param samples number[]
---@return number
local function median(samples)
  table.sort(samples)
  return samples[math.ceil(#samples / 2)]
end

for _, mode in ipairs(showcase.MODES) do
  local rows = {}
  for run = 1, runs do
    local shown = showcase.open(mode)
    local pid = shown.desktop.editor.process:get_pid()
    for index, file in ipairs(shown.files) do
      local row, before =
        rows[index] or { kind = file[1], wall = {}, work = {} }, processor_time(pid)
      row.wall[run] = 1000 * shown:change(file)
      rows[index], row.work[run] = row, processor_time(pid) - before
    end
    shown:close()
    folders.clean()
  end

  for _, row in ipairs(rows) do
    local text = "%-7s %-10s %4.0f ms, with %4.0f ms of processor time"
    print(text:format(mode, row.kind, median(row.wall), median(row.work)))
  end
end
