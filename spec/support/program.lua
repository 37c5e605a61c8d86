-- Runs programs as a user's shell would, and waits for things to happen.

local uv = require("luv")

local program = {}

local PATIENCE_SECONDS = 60

--- Asks until the answer is true, and returns it.
function program.await(what, question, seconds)
  local deadline = os.time() + (seconds or PATIENCE_SECONDS)
  while true do
    uv.run("nowait")
    local answer = question()
    if answer then
      return answer
    end
    assert(os.time() < deadline, "gave up waiting for " .. what)
    uv.sleep(10)
  end
end

--- Starts `command`, an array. `changes` sets environment variables, or with false removes them.
--- The result gathers `out` and `err`, and gets a `status` at the end.
function program.start(command, changes)
  local variables, env = uv.os_environ(), {}
  for name, value in pairs(changes or {}) do
    variables[name] = value or nil
  end
  for name, value in pairs(variables) do
    env[#env + 1] = name .. "=" .. value
  end

  local running, pipes = { out = "", err = "", open = 2 }, { uv.new_pipe(), uv.new_pipe() }
  local options = { args = { unpack(command, 2) }, env = env, stdio = { nil, pipes[1], pipes[2] } }
  running.process = assert(uv.spawn(command[1], options, function(code, signal)
    running.status = signal ~= 0 and 128 + signal or code
    running.process:close()
  end))
  for index, stream in ipairs({ "out", "err" }) do
    pipes[index]:read_start(function(_, text)
      running[stream] = running[stream] .. (text or "")
      if not text then
        running.open = running.open - 1
        pipes[index]:close()
      end
    end)
  end
  return running
end

function program.finish(running)
  return program.await("a program to end", function()
    return running.status and running.open == 0 and running
  end)
end

function program.stop(running, signal)
  if running and not running.status then
    running.process:kill(signal or "sigkill")
    program.finish(running)
  end
end

function program.run(command, changes)
  return program.finish(program.start(command, changes))
end

--- Runs Lluna with no display.
function program.lluna(...)
  return program.run({ uv.exepath(), ... }, { DISPLAY = false, WAYLAND_DISPLAY = false })
end

return program
