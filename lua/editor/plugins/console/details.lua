-- One message in full, and the ways from it to its source and its object.

local editor = require("editor")

local ui = editor.ui

local details = {}

--- Laying out more text than this would stall the editor. Copy gives it all.
local LONGEST = 20000

--- The file of the project and the line that some text starts with.
---@param text string
---@return string? path
---@return integer? line
local function place_of(text)
  local path, line = text:match("^%s*([^:\n]+%.%w+):(%d*)")
  local file = path and io.open(editor.project().root .. "/" .. path)
  if file then
    file:close()
    return path, tonumber(line) --[[@as integer?]]
  end
end

--- The object that a behaviour's error names at its end, as in "(Spin on 'Cube')".
---@param entry engine.LogEntry
---@return engine.Object?
local function object_of(entry)
  local name, document = entry.text:match(".*[ (]on '([^\n]*)'%)$"), editor.shown()
  return name and document and document.scene:find(name) or nil
end

---@param text string
---@return fun()?
local function opener(text)
  local path, line = place_of(text)
  return path and function()
    editor.assets.launch(path, line)
  end
end

---@param entry engine.LogEntry
---@return fun()?
local function selector(entry)
  return object_of(entry)
    and function()
      assert(editor.shown()).selection:set({ object_of(entry) })
    end
end

---@param entry engine.LogEntry
---@return string
local function whole_text(entry)
  return entry.text .. (entry.stack and entry.stack ~= "" and "\n" .. entry.stack or "")
end

---@param entry engine.LogEntry
function details.copy(entry)
  assert(editor.window()).clipboard.set(whole_text(entry))
end

--- Selects the message's object and opens its source, as far as it has them.
---@param entry engine.LogEntry
function details.follow(entry)
  local select, open = selector(entry), opener(entry.text)
  if select then
    select()
  end
  if open then
    open()
  end
end

---@param entry engine.LogEntry
---@return table[]
function details.menu_items(entry)
  local open, select = opener(entry.text), selector(entry)
  local function copy()
    details.copy(entry)
  end
  return {
    { text = "Open Source", icon = "code", enabled = open ~= nil, run = open },
    { text = "Select Object", icon = "ads_click", enabled = select ~= nil, run = select },
    { text = "Copy", icon = "content_copy", shortcut = "Ctrl+C", run = copy },
  }
end

---@param id string
---@param text string
---@param icon string
---@param on_click fun()
---@return editor.ui.Widget
local function link(id, text, icon, on_click)
  local props = { id = id, text = text, icon = icon, on_click = on_click }
  props.flat, props.align, props.color = true, "left", "accent"
  return ui.button(props)
end

---@param row editor.ConsoleRow
---@return editor.ui.Widget[]
function details.widgets(row)
  local entry = row.entry
  local text = #entry.text > LONGEST and entry.text:sub(1, LONGEST) .. "…" or entry.text
  local widgets = {
    ui.column({
      padding = { 6, 2 },
      ui.label({ id = "console.details", font = "mono", wrap = true, text = text }),
    }),
  }

  local object, select = object_of(entry), selector(entry)
  widgets[2] = object and select and link("console.object", object.name, "ads_click", select)
  local stack = entry.stack ~= "" and entry.stack or entry.text:match("^[^:\n]+%.%w+:%d+") or ""
  local number = 0
  for frame in stack:gmatch("[^\n\t]+") do
    local open = opener(frame)
    number = number + 1
    widgets[#widgets + 1] = open and link("console.frame." .. number, frame, "code", open)
      or ui.row({ padding = { 6, 2 }, ui.label({ text = frame, color = "text_dim" }) })
  end
  local note = ui.label({ text = "This stays until the script is mended.", color = "text_dim" })
  widgets[#widgets + 1] = row.pinned and ui.row({ padding = { 6, 2 }, note }) or nil
  return widgets
end

return details
