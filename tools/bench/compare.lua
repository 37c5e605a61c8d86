-- `./dev bench all [peer=PROGRAM] [rounds=3]`: every workload, tabled for docs/performance.md.
-- The peer takes the arguments of `./dev bench` and `driver=`, and prints the same JSON.

local cjson = require("cjson")
local uv = require("luv")

local DRAWING = "warmup=2 seconds=1.5"

--- A workload as both take it, what is added to shorten it, and how the peer's differs. Those that
--- draw are also run once on the peer's GLES2 renderer.
local COMPARED = {
  { "lights", DRAWING, draws = true },
  { "shadows", DRAWING, draws = true },
  { "objects", DRAWING, draws = true },
  { "objects n=100000", DRAWING, draws = true, peer = "instanced=1" },
  { "scripts", "" },
  { "scripts n=100000", "frames=20" },
  { "spawn", "frames=100" },
  { "load", "frames=5" },
  { "physics", "" },
  { "startup", "frames=3", draws = true },
}

local ALONE = {
  { "lights n=1000", DRAWING },
  { "classes", "" },
  { "classes classes=6 mixed=0", "" },
  { "load n=100000", "frames=3" },
  { "objects n=100000 engine=1", "warmup=40" },
  { "objects n=100000 engine=1 moving=1", "warmup=40" },
}

--- The checks that show the work to be the same.
local EVIDENCE = { "last_position", "mean_y", "lowest_y", "objects", "nodes_drawn" }

--- Runs a benchmark, and decodes its last line. Raises if it fails.
---@param command string[]
---@param words string
---@return table
local function run(command, words)
  local arguments = { unpack(command, 2) }
  for word in words:gmatch("%S+") do
    arguments[#arguments + 1] = word
  end

  local pipe, output, failed, process = assert(uv.new_pipe()), "", nil, nil
  local options = { args = arguments, stdio = { nil, pipe, 2 } }
  process = assert(uv.spawn(command[1], options, function(code, signal)
    failed = code ~= 0 or signal ~= 0
    assert(process):close()
  end))
  pipe:read_start(function(_, text)
    output = output .. (text or "")
    if not text then
      pipe:close()
    end
  end)
  uv.run()

  if failed then
    error(("%s failed on '%s'"):format(command[1], words), 0)
  end
  local result = cjson.decode(output:match("[^\n]+\n?$"))
  local line = "%s: %s: %s ms %s\n"
  io.stderr:write(line:format(result.engine, words, result.median_ms, result.warning or ""))
  return result
end

---@param results table[]
---@param key string
---@return number
local function median(results, key)
  local values = {}
  for index, result in ipairs(results) do
    values[index] = result[key]
  end
  table.sort(values)
  local middle = (#values + 1) / 2
  return (values[math.floor(middle)] + values[math.ceil(middle)]) / 2
end

---@param value number|number[]|string
---@return string
local function show(value)
  if type(value) == "table" then
    return ("(%.3f, %.3f, %.3f)"):format(unpack(value))
  elseif type(value) == "number" then
    return (value < 100 and "%.3g" or "%.0f"):format(value)
  end
  return value --[[@as string]]
end

---@param ... number|string
local function print_row(...)
  local cells = {}
  for index, cell in ipairs({ ... }) do
    cells[index] = show(cell)
  end
  print("| " .. table.concat(cells, " | ") .. " |")
end

---@param ... string
local function print_head(...)
  print()
  print_row(...)
  print(("|---"):rep(select("#", ...)) .. "|")
end

---@param result? table
---@return string
local function evidence(result)
  local parts = {}
  for _, key in ipairs(result and EVIDENCE or {}) do
    local value = assert(result).checks[key]
    parts[#parts + 1] = value and key .. " " .. show(value) or nil
  end
  local passes = result and result.checks.passes_ms
  parts[#parts + 1] = passes and passes.engine and "the engine's own ms " .. show(passes.engine)
  return table.concat(parts, ", ")
end

--- A ratio is the median of those of runs that took turns, which drift disturbs least.
---@param name string
---@param runs { own: table[], peer: table[], gles2?: table }
local function print_comparison(name, runs)
  local ratios = {}
  for round, peer in ipairs(runs.peer) do
    ratios[round] = { ratio = peer.median_ms / runs.own[round].median_ms }
  end
  local own_ms, peer_ms = median(runs.own, "median_ms"), median(runs.peer, "median_ms")
  local own_peak, peer_peak = median(runs.own, "peak_rss_mb"), median(runs.peer, "peak_rss_mb")
  local gles2 = runs.gles2 and runs.gles2.median_ms or ""
  print_row(name, own_ms, peer_ms, median(ratios, "ratio"), gles2, own_peak, peer_peak)
end

---@param own string[] The command that runs one of our workloads.
---@param peer? string
---@param rounds integer
return function(own, peer, rounds)
  local runs, names = {}, {}
  for round = 1, rounds do
    for place, workload in ipairs(COMPARED) do
      local words = workload[1] .. " " .. workload[2]
      local peer_words = words .. " " .. (workload.peer or "")
      names[place], runs[place] = "`" .. workload[1] .. "`", runs[place] or { own = {}, peer = {} }
      runs[place].own[round] = run(own, words)
      runs[place].peer[round] = peer and run({ peer }, peer_words)
      if peer and workload.draws and round == 1 then
        runs[place].gles2 = run({ peer }, peer_words .. " driver=GLES2")
      end
    end
  end
  for _, workload in ipairs(ALONE) do
    names[#names + 1] = "`" .. workload[1] .. "`"
    runs[#names] = { own = { run(own, workload[1] .. " " .. workload[2]) }, peer = {} }
  end

  if peer then
    print_head("Workload", "Lluna, ms", "Peer, ms", "Ratio", "GLES2, ms", "Lluna, MiB", "Peer, MiB")
    for place = 1, #COMPARED do
      print_comparison(names[place], runs[place])
    end
  end
  print_head("Workload", "ms", "95th percentile", "MiB", "Checks", "The peer's checks")
  for place, each in ipairs(runs) do
    local ms, p95 = median(each.own, "median_ms"), median(each.own, "p95_ms")
    local peak = median(each.own, "peak_rss_mb")
    print_row(names[place], ms, p95, peak, evidence(each.own[1]), evidence(each.peer[1]))
  end
end
