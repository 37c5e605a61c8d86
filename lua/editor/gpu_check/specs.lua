-- The part of the check of the GPU that runs the rendering specs.

local files = require("engine.core.files")
local host = require("lluna.host")
local tool = require("editor.gpu_check.tool")

--- Reads busted's TAP, in which comments follow a failure with its place and its message.
---@param text string
---@param totals table<string, integer>
---@return { name: string, details: string }[] failures
local function read_results(text, totals)
  local failures = {}
  for line in text:gmatch("[^\n]+") do
    local failed, detail = line:match("^not ok %d+ %- (.*)"), line:match("^# (.*)")
    if failed then
      failures[#failures + 1] = { name = failed, details = "" }
    elseif detail and failures[1] then
      failures[#failures].details = failures[#failures].details .. detail .. "\n"
    elseif line:find("^ok ") then
      local outcome = line:find("# SKIP", 1, true) and "skipped" or "passed"
      totals[outcome] = totals[outcome] + 1
    end
  end
  return failures
end

---@param plan editor.GpuCheckPlan
---@param say fun(line: string)
---@return boolean passed
return function(plan, say)
  local totals = { passed = 0, failed = 0, skipped = 0 }
  local folder = plan.specs:find("^/") and plan.specs or host.share .. "/" .. plan.specs
  say("Rendering specs")
  for _, name in ipairs(files.list(folder)) do
    local options = { "--lpath=./?.lua", "--no-auto-insulate", "--output=TAP" }
    local ran = tool.run(plan, "busted", plan.specs .. "/" .. name, unpack(options))
    local passed_before = totals.passed
    local failures = read_results(ran.out, totals)
    local ending = ran.status ~= 0 and tool.ending(plan, ran)
      or totals.passed > passed_before and "passed"
      or "skipped"
    say(("  %-28s %s"):format(name, ending))
    for _, failure in ipairs(failures) do
      say("    " .. failure.name)
      tool.quote(failure.details, say)
    end
    if ran.status ~= 0 then
      tool.quote(ran.err, say)
      totals.failed = totals.failed + math.max(#failures, 1)
    end
  end
  say(("  %d passed, %d failed, %d skipped"):format(totals.passed, totals.failed, totals.skipped))
  return totals.failed == 0 and totals.passed > 0
end
