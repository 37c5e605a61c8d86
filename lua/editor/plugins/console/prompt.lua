-- The console's Lua prompt, with its history and completion.

local editor = require("editor")

local debugger, ui = editor.debugger, editor.ui

---@class editor.ConsolePrompt
---@field private messages editor.ConsoleMessages
---@field private field editor.ui.TextField
---@field private stays_in_editor boolean Although a game is running.
---@field private recalled? integer Which line of the history the field shows.
---@field private unfinished string What it showed before that.
---@field private summoned? boolean
---@field private choices? string
local Prompt = {}
Prompt.__index = Prompt

--- The setting that keeps the lines entered.
Prompt.HISTORY = "console.history"

local MOST_REMEMBERED = 100
local MOST_CHOICES = 200
local CHOICES_HEIGHT = 48

---@param messages editor.ConsoleMessages
---@return editor.ConsolePrompt
function Prompt.new(messages)
  return setmetatable({ messages = messages, stays_in_editor = false, unfinished = "" }, Prompt)
end

---@private
---@return "editor"|"game"
function Prompt:target()
  return (self.stays_in_editor or editor.play.state() == "stopped") and "editor" or "game"
end

---@param line string
local function remember(line)
  local history = {}
  for _, earlier in ipairs(editor.settings.get(Prompt.HISTORY)) do
    history[#history + 1] = earlier ~= line and earlier or nil
  end
  history[#history + 1] = line
  local first = math.max(1, #history - MOST_REMEMBERED + 1)
  editor.settings.set(Prompt.HISTORY, { unpack(history, first) })
end

---@private
function Prompt:enter()
  local line = table.concat({ self.field:halves() })
  self.recalled = nil
  self.field:fill("")
  if line:find("%S") then
    self.messages:add({ level = "info", text = line, icon = "chevron_right" })
    local ok, text = debugger.evaluate(line, self:target())
    if text then
      local icon = ok and "subdirectory_arrow_right" or nil
      self.messages:add({ level = ok and "info" or "error", text = text, icon = icon })
    end
    remember(line)
  end
end

---@private
---@param direction -1|1
function Prompt:recall(direction)
  local history = editor.settings.get(Prompt.HISTORY)
  if not self.recalled then
    self.unfinished = table.concat({ self.field:halves() })
  end
  local index = math.max(1, (self.recalled or #history + 1) + direction)
  self.recalled = history[index] and index or nil
  self.field:fill(history[index] or self.unfinished)
end

--- Adds what all the possible names share, and lists them if there are several.
---@private
function Prompt:complete()
  local before, after = self.field:halves()
  local names, start = debugger.complete(before, self:target())
  local shared = names[1] or start
  while names[1] and names[#names]:sub(1, #shared) ~= shared do
    shared = shared:sub(1, -2)
  end
  self.field:fill(before .. shared:sub(#start + 1), after)
  self.choices = names[2]
    and table.concat(names, "  ", 1, math.min(#names, MOST_CHOICES))
      .. (#names > MOST_CHOICES and "  …" or "")
end

---@private
---@param shortcut? string
---@return boolean consumed
function Prompt:press(shortcut)
  self.choices = nil
  if shortcut == "return" or shortcut == "keypad_enter" then
    self:enter()
  elseif shortcut == "up" or shortcut == "down" then
    self:recall(shortcut == "up" and -1 or 1)
  elseif shortcut == "tab" and self.field:halves() ~= "" then
    self:complete()
  else
    return false
  end
  return true
end

function Prompt:focus()
  self.summoned = true
  editor.show_panel("console")
  assert(editor.window()):refresh()
  assert(editor.window()):focus(self.field)
end

---@param has_room fun(): boolean
---@return editor.ui.Widget
function Prompt:widget(has_room)
  self.field = ui.text_field({
    id = "console.prompt",
    grow = 1,
    min_width = 48,
    font = "mono",
    icon = "chevron_right",
    placeholder = "Lua. Tab completes",
    on_shortcut = function(event)
      return self:press(editor.shortcut_of(event))
    end,
    on_change = function() end,
    on_blur = function()
      self.choices, self.summoned = nil, false
    end,
  }) --[[@as editor.ui.TextField]]

  ---@return string?
  local function choices()
    return self.choices
  end
  local list = { id = "console.choices", font = "mono", color = "text_dim", size = 12 }
  list.wrap, list.text = true, choices
  return ui.column({
    padding = 4,
    gap = 4,
    visible = function()
      return self.summoned or has_room()
    end,
    ui.scroll({ grow = 0, max_height = CHOICES_HEIGHT, visible = choices, ui.label(list) }),
    ui.row({
      gap = 4,
      self.field,
      ui.button({
        id = "console.target",
        width = 60,
        flat = true,
        tooltip = "Where the line runs. While a game is running, click to change it",
        enabled = function()
          return editor.play.state() ~= "stopped"
        end,
        text = function()
          return self:target() == "game" and "Game" or "Editor"
        end,
        on_click = function()
          self.stays_in_editor = not self.stays_in_editor
        end,
      }),
    }),
  })
end

return Prompt
