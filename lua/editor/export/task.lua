-- `editor.export`: runs `lluna export` as a task. In a process of its own, nothing that an export
-- does can hold up the editor.

local log = require("engine.core.log")
local project = require("engine.runtime.project")
local safe_mode = require("editor.shell.safe_mode")
local tasks = require("editor.core.tasks")
local uv = require("luv")

---@class editor.ExportOptions
---@field output string A folder, absolute or within the project.
---@field archive? boolean
---@field run? boolean Starts the game afterwards.

local POLL_MILLISECONDS = 4

--- A pipe from a child that hands over what comes through it line by line.
---@param on_line fun(line: string)
---@return any pipe
---@return fun() start Call it once the child has started.
local function line_pipe(on_line)
  local pipe, rest = assert(uv.new_pipe()), ""
  return pipe,
    function()
      pipe:read_start(function(_, chunk)
        rest = (rest .. (chunk or rest ~= "" and "\n" or "")):gsub("([^\n]*)\n", function(line)
          on_line(line)
          return ""
        end)
      end)
    end
end

--- The game writes to the editor's terminal and to its own error log, and outlives the editor.
---@param executable string
local function start_game(executable)
  local process, cause
  process, cause = uv.spawn(executable, { stdio = { nil, 1, 2 }, detached = true }, function()
    process:close()
  end)
  assert(process, cause):unref()
end

--- Exports the project as it is saved. Its messages are logged.
---@param options editor.ExportOptions
---@param on_end? fun(task: editor.Task, executable: string?) Has the executable if all went well.
---@return editor.Task
return function(options, on_end)
  if safe_mode.active then
    error("exporting runs the project's code: press Leave Safe Mode first", 0)
  elseif type(options) ~= "table" or type(options.output) ~= "string" then
    error("editor.export takes a table with the 'output' folder", 0)
  end
  local folder = (options.output:find("^/") and "" or project.root .. "/") .. options.output
  local arguments = { "export", project.root, "--output", folder, "--progress" }
  arguments[#arguments + 1] = options.archive and "--archive" or nil

  local pipes, messages = {}, {}
  local process, status, fraction, doing, executable

  ---@param task editor.Task
  local function work(task)
    local starts = {}
    pipes[1], starts[1] = line_pipe(function(line)
      table.insert(messages, { log.print, line })
    end)
    pipes[2], starts[2] = line_pipe(function(line)
      table.insert(messages, { line:find("warning: ") and log.warning or log.error, line })
    end)
    pipes[3], starts[3] = line_pipe(function(line)
      local percent, text = line:match("^(%d+) (.*)")
      fraction = (tonumber(percent) or 0) / 100
      doing, executable = fraction < 1 and text or doing, fraction == 1 and text or nil
    end)

    -- Detached, it leads a group that its importers and a step's programs are in too.
    local how = { args = arguments, stdio = { nil, unpack(pipes, 1, 3) }, detached = true }
    local cause
    process, cause = uv.spawn(uv.exepath(), how, function(code, signal)
      status = signal ~= 0 and -signal or code
      process:close()
    end)
    assert(process, cause)
    for _, start in ipairs(starts) do
      start()
    end

    repeat
      -- Once more after the end, for what was still in the pipes.
      local ended = status ~= nil
      uv.sleep(POLL_MILLISECONDS)
      uv.run("nowait")
      while messages[1] do
        local message = table.remove(messages, 1)
        message[1](message[2])
      end
      task.title = doing and "Building: " .. doing:lower() or task.title
      task:progress(fraction)
    until ended

    if status < 0 then
      log.error(("the export was ended by signal %d"):format(-status))
    elseif status == 0 and options.run then
      start_game(executable)
    end
  end

  return tasks.start("Building", work, function(task)
    if process and not status then
      uv.kill(-process:get_pid(), "sigterm")
    end
    for _, pipe in ipairs(pipes) do
      pipe:close()
    end
    if on_end then
      on_end(task, task.state == "done" and status == 0 and executable or nil)
    end
  end)
end
