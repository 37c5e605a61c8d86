-- How the engine reads what differs from one run to the next, such as the clock or the clipboard,
-- so that a recording can note the answer and a replay give it back.

local tape = {}

--- Whether the running game must play the same way again, as when it is recorded, replayed or
--- tested.
tape.repeatable = false

--- Stands between `ask` and the world.
---@type (fun(name: string, read: function, ...: any): any)?
tape.answer = nil

--- What `read(...)` gives, or gave when the game was recorded. It must be JSON's kind of data.
---@param name string
---@param read function
---@param ... any
---@return any
function tape.ask(name, read, ...)
  if tape.answer then
    return tape.answer(name, read, ...)
  end
  return (read(...))
end

return tape
