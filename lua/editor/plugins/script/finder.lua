-- The Script panel's bar for finding and replacing.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

---@class editor.ScriptFinder
---@field shown boolean
---@field query string
---@field private replacement string
---@field private summary string
---@field private script_tabs editor.ScriptTabs
---@field private field editor.ui.Widget
local Finder = {}
Finder.__index = Finder

---@param script_tabs editor.ScriptTabs
---@return editor.ScriptFinder
function Finder.new(script_tabs)
  local self =
    { script_tabs = script_tabs, shown = false, query = "", replacement = "", summary = "" }
  return setmetatable(self, Finder)
end

---@private
---@return editor.ui.CodeBuffer
function Finder:buffer()
  return assert(self.script_tabs:current()).buffer
end

--- Shows the bar, looking for what is selected.
function Finder:open()
  local selected, root = self:buffer():selected(), assert(editor.window())
  self.shown, self.query = true, selected:find("^[^\n]+$") and selected or self.query
  root:focus(nil)
  root:refresh()
  root:focus(self.field)
  self:step(0)
end

---@return boolean was_shown
function Finder:close()
  local was_shown = self.shown
  self.shown = false
  assert(editor.window()):focus(self.script_tabs.code)
  return was_shown
end

---@param direction -1|0|1
function Finder:step(direction)
  local index, count = self:buffer():find(self.query, direction)
  self.summary = count > 0 and ("%d of %d"):format(index, count)
    or self.query ~= "" and "No match"
    or ""
end

---@private
function Finder:replace()
  local buffer = self:buffer()
  if buffer:find(self.query, 0) > 0 then
    buffer:insert(self.replacement)
  end
  self:step(0)
end

---@private
function Finder:replace_all()
  local buffer, lines, count = self:buffer(), {}, 0
  for line, text in ipairs(buffer.lines) do
    local offsets = buffer:matches(line, self.query)
    for index = #offsets, 1, -1 do
      local offset = offsets[index]
      text = text:sub(1, offset) .. self.replacement .. text:sub(offset + #self.query + 1)
    end
    lines[line], count = text, count + #offsets
  end
  buffer:set_text(table.concat(lines, "\n"))
  self.summary = count .. " replaced"
end

---@return editor.ui.Widget
function Finder:widget()
  ---@param id string
  ---@param icon string
  ---@param tooltip string
  ---@param method function
  ---@param argument? any
  ---@return editor.ui.Widget
  local function button(id, icon, tooltip, method, argument)
    local function on_click()
      method(self, argument)
    end
    return ui.button({ id = "script." .. id, icon = icon, tooltip = tooltip, on_click = on_click })
  end

  self.field = ui.text_field({
    id = "script.query",
    grow = 1,
    icon = "search",
    placeholder = "Find",
    value = function()
      return self.query
    end,
    on_change = function(query)
      self.query = query
      self:step(0)
    end,
    on_shortcut = function(event)
      local shortcut = editor.shortcut_of(event)
      if shortcut == "return" or shortcut == "shift+return" then
        self:step(event.shift and -1 or 1)
        return true
      end
      return shortcut == "escape" and self:close()
    end,
  })
  local finding = ui.row({
    grow = 1,
    gap = 4,
    self.field,
    ui.label({
      id = "script.matches",
      width = 76,
      color = "text_dim",
      text = function()
        return self.summary
      end,
    }),
    button("previous", "arrow_upward", "Previous match (Shift+F3)", Finder.step, -1),
    button("next", "arrow_downward", "Next match (F3)", Finder.step, 1),
  })
  local replacing = ui.row({
    grow = 1,
    gap = 4,
    ui.text_field({
      id = "script.replacement",
      grow = 1,
      placeholder = "Replace with",
      on_change = function(text)
        self.replacement = text
      end,
    }),
    button("replace", "find_replace", "Replace", Finder.replace),
    button("replace_all", "done_all", "Replace all", Finder.replace_all),
    button("close_finder", "close", "Close (Esc)", Finder.close),
  })
  return ui.column({
    padding = 4,
    visible = function()
      return self.shown
    end,
    looks.side_by_side({ gap = 4 }, finding, replacing),
  })
end

return Finder
