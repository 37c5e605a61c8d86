-- How the engine reads what differs from one run to the next, such as the clock or the clipboard,
-- so that a recording can note the answer and a replay give it back.

local recorded_inputs = {}

--- Whether the running game must play the same way again, as when it is recorded, replayed or
--- tested.
recorded_inputs.repeatable = false

--- Stands between `ask` and the world.
---@type (fun(name: string, read: function, ...: any): any)?
recorded_inputs.answer = nil

--- What `read(...)` gives, or gave when the game was recorded. It must be JSON's kind of data.
---@param name string
---@param read function
---@param ... any
---@return any
function recorded_inputs.ask(name, read, ...)
  if recorded_inputs.answer then
    return recorded_inputs.answer(name, read, ...)
  end
  return (read(...))
end

return recorded_inputs
