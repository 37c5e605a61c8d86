-- Running the importer, a program of its own so that no file can crash or freeze this one.

local host = require("lluna.host")
local json = require("engine.core.json")
local script_monitor = require("engine.core.script_monitor")
local uv = require("luv")

--- What a run came to. The importer prints this as JSON.
---@class engine.ImportReport
---@field error? string
---@field inputs string[] The other files that it read or looked for, from the source's folder.
---@field warnings? string[] What it had to leave out.

---@class engine.Import
---@field report? engine.ImportReport Set once it has ended.
---@field stop fun(cause: string) Ends it at once.

local importer = {}

importer.program = host.share .. "/../lluna-import"

--- An import that takes longer is taken to be stuck.
importer.time_limit_seconds = 300

--- Called in place of sleeping until an import ends, as by a game that must not hold up its editor.
--- It gives whether it has let some time pass.
---@type (fun(): boolean)?
importer.while_waiting = nil

---@type table<engine.Import, true>
local running = {}

--- Why no more imports are to start.
---@type string?
local refusal

local SIGNAL_NAMES = {
  [uv.constants.SIGSEGV] = "segmentation fault",
  [uv.constants.SIGABRT] = "aborted",
  [uv.constants.SIGKILL] = "killed, perhaps for lack of memory",
}

---@param output string
---@param status integer
---@param signal integer
---@return engine.ImportReport
local function read_report(output, status, signal)
  local report = json.decode(output, "")
  if signal == 0 and json.is_map(report) and report.inputs and (status == 0 or report.error) then
    return report
  end
  local how = signal == 0 and "exit status " .. status
    or SIGNAL_NAMES[signal]
    or "signal " .. signal
  return { error = ("the importer crashed on this file (%s)"):format(how), inputs = {} }
end

--- An import that has ended before it began.
---@param cause string
---@return engine.Import
function importer.failed(cause)
  return { report = { error = cause, inputs = {} }, stop = function() end }
end

--- Starts the importer. It gets on while `importer.poll` or `importer.wait` is called.
---@param arguments string[]
---@return engine.Import
function importer.start(arguments)
  if refusal then
    return importer.failed(refusal)
  end
  local import, chunks = {}, {}
  local output, timer = assert(uv.new_pipe()), assert(uv.new_timer())
  local process, failure, status, signal, drained

  ---@param report engine.ImportReport
  local function finish(report)
    import.report, running[import] = report, nil
    output:close()
    timer:close()
    if process then
      process:close()
    end
  end

  local function finish_if_ended()
    if status and (drained or failure) and not import.report then
      local stopped = failure and { error = failure, inputs = {} }
      finish(stopped or read_report(table.concat(chunks), status, signal))
    end
  end

  ---@param cause string
  local function kill(cause)
    failure = cause
    if process and not status then
      process:kill("sigkill")
    end
    finish_if_ended()
  end

  ---@param cause string
  function import.stop(cause)
    kill(cause)
    while not import.report do
      uv.run("once")
    end
  end

  local options = { args = arguments, stdio = { nil, output, nil } }
  local started, message = uv.spawn(importer.program, options, function(...)
    status, signal = ...
    finish_if_ended()
  end)
  if not started then
    local cause = ("the importer %s cannot start (%s)"):format(importer.program, message)
    finish({ error = cause, inputs = {} })
    return import
  end

  process, running[import] = started, true
  output:read_start(function(_, chunk)
    chunks[#chunks + 1], drained = chunk, not chunk
    finish_if_ended()
  end)
  uv.update_time()
  timer:start(importer.time_limit_seconds * 1000, 0, function()
    kill(("the import was stopped after %g seconds"):format(importer.time_limit_seconds))
  end)
  return import
end

--- Makes every import fail, now and from now on.
---@param cause string
function importer.shut_down(cause)
  refusal = cause
  for import in pairs(running) do
    import.stop(cause)
  end
end

--- Takes note of what running imports have done, without waiting.
function importer.poll()
  uv.run("nowait")
end

--- Sleeps until something happens to a running import.
function importer.wait()
  local has_waited = importer.while_waiting and script_monitor.excuse(importer.while_waiting)
  script_monitor.excuse(uv.run, has_waited and "nowait" or "once")
end

return importer
