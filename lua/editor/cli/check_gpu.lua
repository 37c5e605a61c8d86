-- `lluna check-gpu`: checks the graphics driver, and saves a report to attach to a bug.

local gpu_check = require("editor.gpu_check")
local log = require("engine.core.log")

---@param options { output: string, lluna: string }
---@return integer status
return function(options)
  local report, problem = io.open(options.output, "w")
  if not report then
    log.error(problem .. "; choose another place for the report with --output")
    return 1
  end

  -- Line by line, for whoever has to interrupt it.
  local function write(line)
    for _, stream in ipairs({ io.stdout, report }) do
      stream:write(line, "\n")
      problem = problem or select(2, stream:flush())
    end
  end

  write(options.lluna)
  local passed = gpu_check.run(gpu_check.PLAN, write)
  report:close()
  if problem then
    log.error(("%s: the report is not whole: %s"):format(options.output, problem))
    return 1
  end
  print("The report is in " .. options.output)
  return passed and 0 or 1
end
