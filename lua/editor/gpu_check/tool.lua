-- Runs one of Lluna's own tools for the check of the GPU, and puts a failure into words.

local host = require("lluna.host")
local process = require("editor.process")
local uv = require("luv")

local tool = {}

local SIGNALLED = 128
local MOST_LINES = 20

---@param plan editor.GpuCheckPlan
---@param name string Of a file in tools/.
---@param ... string
---@return editor.ProcessResult
function tool.run(plan, name, ...)
  local arguments = { "--lua", ("tools/%s.lua"):format(name), ... }
  local options = { folder = host.share, seconds = plan.seconds }
  return (assert(process.run(uv.exepath(), arguments, options)))
end

--- How a run that failed ended.
---@param plan editor.GpuCheckPlan
---@param ran editor.ProcessResult
---@return string
function tool.ending(plan, ran)
  if ran.timed_out then
    return ("did not end in %g seconds"):format(plan.seconds)
  end
  return ran.status > SIGNALLED and ("crashed, with signal %d"):format(ran.status - SIGNALLED)
    or "failed"
end

--- Says the first lines of some output, indented, and each only once.
---@param text string
---@param say fun(line: string)
function tool.quote(text, say)
  local said, count = {}, 0
  for line in text:gmatch("[^\n]+") do
    if not said[line] and count < MOST_LINES then
      say("      " .. line)
      said[line], count = true, count + 1
    end
  end
end

return tool
