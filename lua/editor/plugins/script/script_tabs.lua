-- Which open text the Script panel shows, and what is wrong in it.

local editor = require("editor")

---@class editor.ScriptTabs
---@field panel? editor.ui.Widget
---@field code? editor.ui.Widget
---@field private chosen? editor.Text
---@field private logged table<string, table<integer, string>> Errors, by path and line.
---@field private checked table<editor.Text, { version: integer, line: integer?, cause: string? }>
local ScriptTabs = {}
ScriptTabs.__index = ScriptTabs

---@return editor.ScriptTabs
function ScriptTabs.new()
  return setmetatable({ logged = {}, checked = setmetatable({}, { __mode = "k" }) }, ScriptTabs)
end

---@return editor.Text?
function ScriptTabs:current()
  local open = editor.texts.list()
  for _, text in ipairs(open) do
    if text == self.chosen then
      return text
    end
  end
  return open[#open]
end

--- Brings a file to the front.
---@param path string
---@param line? integer
function ScriptTabs:reveal(path, line)
  local text = editor.texts.open(path)
  self.chosen = text
  if line then
    local buffer = text.buffer
    buffer:select(buffer:place(line, #(buffer.lines[line] or ""):match("^%s*")))
  end
  editor.show_panel("script")
  assert(editor.window()):refresh()
end

--- The same, with the keyboard.
---@param path string
---@param line? integer
function ScriptTabs:show(path, line)
  self:reveal(path, line)
  assert(editor.window()):focus(self.code)
end

---@return boolean
function ScriptTabs:has_focus()
  local root = self.panel and self.panel.root
  return root ~= nil and self.panel:contains(root.focused) and self:current() ~= nil
end

--- Closes a text once it is saved, or the user has chosen to lose their changes.
---@param text editor.Text
function ScriptTabs:close(text)
  local function close()
    editor.texts.close(text)
  end
  if not text:modified() then
    close()
    return
  end
  local function save()
    self:save(text)
    close()
  end
  assert(editor.window()):dialog({
    title = "Save your changes?",
    text = "Unless they are saved, you will lose your changes to:\n" .. text.path,
    buttons = {
      { text = "Don't Save", on_click = close },
      { text = "Cancel" },
      { text = "Save", primary = true, on_click = save },
    },
  })
end

---@param text editor.Text
---@param overwrite? boolean
function ScriptTabs:save(text, overwrite)
  text:save(overwrite)
  self.logged[text.path] = nil
end

---@param entry engine.LogEntry
function ScriptTabs:note(entry)
  if entry.level == "error" and entry.path and entry.line then
    self.logged[entry.path] = self.logged[entry.path] or {}
    self.logged[entry.path][entry.line] = entry.text:match(":%d+:? (.*)")
  end
end

function ScriptTabs:forget_errors()
  self.logged = {}
end

--- The text's syntax error as it stands, saved or not.
---@param text editor.Text
---@return integer? line
---@return string? cause
function ScriptTabs:syntax_error(text)
  local known, buffer = self.checked[text], text.buffer
  if not (known and known.version == buffer.version) then
    local problem = text.path:find("%.lua$") and select(2, load(buffer:text(), "=", "t"))
    local line, cause = (problem or ""):match("^:(%d+): (.*)")
    known = { version = buffer.version, line = tonumber(line), cause = cause }
    if self.checked[text] and not text:modified() then
      self.logged[text.path] = nil
    end
    self.checked[text] = known
  end
  return known.line, known.cause
end

--- By line. Logged errors tell of the saved file, so they show only while the text is that.
---@param text editor.Text
---@return table<integer, string>
function ScriptTabs:errors(text)
  local line, cause = self:syntax_error(text)
  return line and { [line] = cause } or not text:modified() and self.logged[text.path] or {}
end

return ScriptTabs
