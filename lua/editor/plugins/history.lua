-- The History panel: every undo step, and a click to go back or forward to one.

local editor = require("editor")

local ui = editor.ui

--- A history that cannot list its steps shows the two at hand.
---@return string[] names
---@return integer done
local function steps()
  local history = editor.history()
  if history.steps then
    return history:steps()
  end
  local undo, redo = history:step_names()
  return { undo or redo, undo and redo }, undo and 1 or 0
end

--- It stops at a step that asks the user first.
---@param wanted integer How many steps are to be done.
local function go_to(wanted)
  local history, _, done = editor.history(), steps()
  for _ = 1, math.abs(wanted - done) do
    if history[wanted < done and "undo" or "redo"](history) == false then
      return
    end
  end
end

---@return editor.ui.Widget
local function panel()
  local names, done, numbers = {}, 0, {}

  local list = ui.list({
    id = "history",
    items = numbers,
    selection = function()
      return { done }
    end,
    visible = function()
      return names[1]
    end,
    describe = function(number)
      return {
        text = names[number] or "Start",
        icon = number == 0 and "flag" or number > done and "redo" or "done",
        color = number > done and "text_faint" or nil,
      }
    end,
    on_select = function(selected)
      go_to(selected[1] or done)
    end,
  })
  local nothing = ui.placeholder({
    icon = "history",
    title = "Nothing to undo",
    text = "Each change is listed here. Click one to go back to it.",
    visible = function()
      return not names[1]
    end,
  })

  -- A parent's bindings are read before its children's.
  return ui.column({
    list,
    nothing,
    key = function()
      names, done = steps()
      for index = math.min(#numbers, #names) + 1, math.max(#numbers, #names + 1) do
        numbers[index] = index <= #names + 1 and index - 1 or nil
      end
    end,
  })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:panel({
      id = "history",
      title = "History",
      icon = "history",
      beside = "inspector",
      create = panel,
    })
  end,
}
