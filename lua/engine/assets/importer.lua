-- Running the importer, a program of its own so that no file can crash or freeze this one.

local host = require("lluna.host")
local json = require("engine.core.json")
local script_monitor = require("engine.core.script_monitor")
local uv = require("luv")

--- What a run came to. The importer prints this as JSON.
---@class engine.ImportReport
---@field error? string
---@field inputs string[] The other files that it read or looked for, from the source's folder.
---@field images? string[] The hashes of the cooked images that the result uses.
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
---@return boolean? has_crashed
local function read_report(output, status, signal)
  local report = json.decode(output, "")
  if signal == 0 and json.is_map(report) and report.inputs and (status == 0 or report.error) then
    return report
  end
  local how = signal == 0 and "exit status " .. status
    or SIGNAL_NAMES[signal]
    or "signal " .. signal
  return { error = ("the importer crashed on this file (%s)"):format(how), inputs = {} }, true
end

--- An import that has ended before it began.
---@param cause string
---@return engine.Import
function importer.failed(cause)
  return { report = { error = cause, inputs = {} }, stop = function() end }
end

--- A running importer.
---@class engine.ImportWorker
---@field process any
---@field output any
---@field requests? { read: integer, write: integer } Its input, if it takes one file after another.
---@field chunks string[] What it has printed about its present file.
---@field count integer Of the files that it has cooked.
---@field on_end? fun(report: engine.ImportReport, has_crashed: boolean?) While it has a file.
---@field failure? string Why it was stopped.
---@field status? integer
---@field signal? integer
---@field drained? boolean
---@field closed? boolean

--- Those that are waiting for another file.
---@type table<engine.ImportWorker, true>
local idle = {}

--- Passes on a worker's report if that is complete, and clears up after one that has ended.
---@param worker engine.ImportWorker
local function settle(worker)
  local on_end, output = worker.on_end, table.concat(worker.chunks)
  if worker.status and (worker.drained or worker.failure) and not worker.closed then
    worker.closed, worker.on_end, idle[worker] = true, nil, nil
    worker.output:close()
    worker.process:close()
    for _, descriptor in pairs(worker.requests or {}) do
      uv.fs_close(descriptor)
    end
    if on_end and worker.failure then
      on_end({ error = worker.failure, inputs = {} })
    elseif on_end then
      on_end(read_report(output, worker.status, worker.signal --[[@as integer]]))
    end
  elseif on_end and worker.requests and not worker.failure and output:sub(-1) == "\n" then
    -- After a failure it ends by itself.
    local report = json.decode(output, "")
    if json.is_map(report) and report.inputs and not report.error then
      worker.chunks, worker.count, worker.on_end, idle[worker] = {}, worker.count + 1, nil, true
      on_end(report)
    end
  end
end

---@param worker engine.ImportWorker
---@param cause string
local function stop(worker, cause)
  worker.failure, idle[worker] = cause, nil
  if not worker.status then
    worker.process:kill("sigkill")
  end
  settle(worker)
end

--- With no arguments, it waits to be given files.
---@param arguments? string[]
---@return engine.ImportWorker?
---@return string? problem
local function spawn(arguments)
  -- This end of its input stays open too, so that writing to one that has died raises no signal.
  local requests = not arguments and assert(uv.pipe()) or nil
  local worker = { output = assert(uv.new_pipe()), requests = requests, chunks = {}, count = 0 }
  local stdio = { requests and requests.read, worker.output, nil }
  local options = { args = arguments or { "--each" }, stdio = stdio }
  local process, message = uv.spawn(importer.program, options, function(status, signal)
    worker.status, worker.signal = status, signal
    settle(worker)
  end)
  if not process then
    worker.output:close()
    for _, descriptor in pairs(requests or {}) do
      uv.fs_close(descriptor)
    end
    return nil, ("the importer %s cannot start (%s)"):format(importer.program, message)
  end

  worker.process = process
  worker.output:read_start(function(_, chunk)
    worker.chunks[#worker.chunks + 1], worker.drained = chunk, not chunk
    settle(worker)
  end)
  return worker
end

--- Gives a file to a worker.
---@param import engine.Import
---@param arguments string[]
---@param shared? boolean
local function assign(import, arguments, shared)
  local worker, problem = shared and next(idle) or nil, refusal
  if not (worker or problem) then
    worker, problem = spawn(not shared and arguments or nil)
  end
  if problem or not worker then
    import.report = { error = problem, inputs = {} }
    return
  elseif worker.requests then
    idle[worker] = nil
    uv.fs_write(worker.requests.write, table.concat(arguments, "\0") .. "\0\0")
  end

  local timer = assert(uv.new_timer())
  running[import] = true
  function worker.on_end(report, has_crashed)
    timer:close()
    running[import] = nil
    if has_crashed and worker.count > 0 then
      -- An earlier file may be to blame.
      assign(import, arguments)
    else
      import.report = report
    end
  end
  function import.stop(cause)
    if not import.report then
      stop(worker, cause)
    end
    while not import.report do
      uv.run("once")
    end
  end
  uv.update_time()
  timer:start(importer.time_limit_seconds * 1000, 0, function()
    stop(worker, ("the import was stopped after %g seconds"):format(importer.time_limit_seconds))
  end)
end

--- Starts an import. It gets on while `importer.poll` or `importer.wait` is called. Starting the
--- program takes many times longer than cooking a small file, so a `shared` one then waits for the
--- next, until `importer.dismiss`.
---@param arguments string[]
---@param shared? boolean
---@return engine.Import
function importer.start(arguments, shared)
  local import = { stop = function() end }
  assign(import, arguments, shared)
  return import
end

--- Ends the programs that are waiting for a file.
function importer.dismiss()
  while next(idle) do
    local worker = assert(next(idle))
    stop(worker, "it is not needed")
    while not worker.closed do
      uv.run("once")
    end
  end
end

--- Makes every import fail, now and from now on.
---@param cause string
function importer.shut_down(cause)
  refusal = cause
  for import in pairs(running) do
    import.stop(cause)
  end
  importer.dismiss()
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
