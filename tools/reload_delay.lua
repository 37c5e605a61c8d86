-- Prints the milliseconds from saving a file of each kind to seeing it on a virtual display:
-- build/lluna --lua tools/reload_delay.lua [RUNS]

package.path = "./?.lua;" .. package.path
local folders = require("spec.support.project")
local showcase = require("spec.support.showcase")

local runs = tonumber(arg[1]) or 5

for _, mode in ipairs(showcase.MODES) do
  local delays, kinds = {}, {}
  for _ = 1, runs do
    local shown = showcase.open(mode)
    for index, file in ipairs(shown.files) do
      delays[index], kinds[index] = delays[index] or {}, file[1]
      table.insert(delays[index], 1000 * shown:change(file))
    end
    shown:close()
    folders.clean()
  end

  for index, samples in ipairs(delays) do
    table.sort(samples)
    local row = "%-7s %-10s median %4.0f  worst %4.0f"
    print(row:format(mode, kinds[index], samples[math.ceil(runs / 2)], samples[runs]))
  end
end
