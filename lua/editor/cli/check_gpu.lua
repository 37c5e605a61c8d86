-- `lluna check-gpu`: checks the graphics driver, and saves a report to attach to a bug.

local files = require("engine.files")
local gpu_check = require("editor.gpu_check")
local log = require("engine.log")

---@param options { output: string, lluna: string }
---@return integer status
return function(options)
  local report, problem = "", nil
  -- Line by line, as a bad driver can take the whole computer down.
  local function write(line)
    report = report .. line .. "\n"
    problem = select(2, files.write(options.output, report))
    io.write(line, "\n")
    io.flush()
  end

  write(options.lluna)
  local passed = not problem and gpu_check.run(gpu_check.PLAN, write)
  if problem then
    log.error(("%s: the report cannot be saved: %s"):format(options.output, problem))
    return 1
  end
  print("The report is in " .. options.output)
  return passed and 0 or 1
end
