-- Runs another program, and waits for it.

local uv = require("luv")

local process = {}

---@class editor.ProcessOptions
---@field folder? string To run it in.
---@field seconds? number It is killed after so long.

---@class editor.ProcessResult
---@field status integer As a shell gives it: 128 more than a signal that ended the program.
---@field out string
---@field err string
---@field timed_out? boolean

---@param program string
---@param arguments string[]
---@param options? editor.ProcessOptions
---@return editor.ProcessResult? result
---@return string? cause Why it could not start.
function process.run(program, arguments, options)
  options = options or {}
  local result, open = { out = "", err = "" }, 2
  local pipes = { out = assert(uv.new_pipe()), err = assert(uv.new_pipe()) }
  local how = { args = arguments, cwd = options.folder, stdio = { nil, pipes.out, pipes.err } }
  local child, cause = uv.spawn(program, how, function(code, signal)
    result.status = signal ~= 0 and 128 + signal or code
  end)

  if child then
    for name, pipe in pairs(pipes) do
      pipe:read_start(function(_, chunk)
        result[name], open = result[name] .. (chunk or ""), open - (chunk and 0 or 1)
      end)
    end
    local timer = assert(uv.new_timer())
    if options.seconds then
      uv.update_time()
      timer:start(1000 * options.seconds, 0, function()
        result.timed_out = true
        child:kill("sigkill")
      end)
    end
    -- What a killed program has started may hold its pipes open.
    while not (result.status and (open == 0 or result.timed_out)) do
      uv.run("once")
    end
    timer:close()
    child:close()
  end
  pipes.out:close()
  pipes.err:close()
  uv.run("nowait")
  return child and result or nil, not child and cause --[[@as string]] or nil
end

return process
