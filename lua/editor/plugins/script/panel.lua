-- The Script panel's widgets.

local debugging = require("editor.plugins.script.debugging")
local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

local PLACE_WIDTH = 60

local CONFLICTS = {
  changed = "Another program has changed this file, and your text is not saved.",
  deleted = "This file has been deleted. Saving writes it again.",
}

---@param script_tabs editor.ScriptTabs
---@return editor.ui.Widget
local function tabs(script_tabs)
  return ui.tabs({
    id = "script.tabs",
    grow = 1,
    items = editor.texts.list,
    value = function()
      return script_tabs:current()
    end,
    describe = function(text)
      return {
        text = looks.file_name(text.path),
        icon = text.conflict and "warning" or "code",
        detail = text.path,
        modified = text:modified(),
      }
    end,
    on_change = function(text)
      script_tabs:show(text.path)
    end,
    on_close = function(text)
      script_tabs:close(text)
    end,
  })
end

---@param script_tabs editor.ScriptTabs
---@return editor.ui.Widget
local function conflict_bar(script_tabs)
  ---@return string?
  local function conflict()
    return assert(script_tabs:current()).conflict
  end
  local message = ui.row({
    gap = 8,
    ui.icon({ icon = "warning", color = "warning" }),
    ui.label({
      grow = 1,
      wrap = true,
      text = function()
        return CONFLICTS[conflict()]
      end,
    }),
  })
  local buttons = ui.row({
    gap = 8,
    justify = "end",
    ui.button({
      id = "script.take_theirs",
      text = "Load the File",
      tooltip = "Undo brings your text back",
      visible = function()
        return conflict() == "changed"
      end,
      on_click = function()
        assert(script_tabs:current()):revert()
      end,
    }),
    ui.button({
      id = "script.keep_mine",
      text = "Save Mine",
      on_click = function()
        script_tabs:save(assert(script_tabs:current()), true)
      end,
    }),
  })
  return ui.column({
    id = "script.conflict",
    padding = { 8, 4 },
    background = "section",
    visible = conflict,
    looks.side_by_side({ gap = 4 }, ui.column({ grow = 1, justify = "center", message }), buttons),
  })
end

---@param script_tabs editor.ScriptTabs
---@return table<integer, editor.ui.CodeMark>
local function marks_of(script_tabs)
  local marks = {}
  for line, cause in pairs(script_tabs:errors(assert(script_tabs:current()))) do
    marks[line] = { color = "error", note = cause }
  end
  debugging.mark(marks, assert(script_tabs:current()).path)
  return marks
end

--- A menu item that does what Ctrl and a key do in the code.
---@param script_tabs editor.ScriptTabs
---@param text string
---@param key string
---@return editor.ui.MenuItem
local function key_item(script_tabs, text, key)
  return {
    text = text,
    icon = "content_" .. text:lower(),
    shortcut = editor.shortcut_text("ctrl+" .. key),
    run = function()
      script_tabs.code:key_down({ type = "key_down", key = key, ctrl = true })
    end,
  }
end

---@param script_tabs editor.ScriptTabs
---@param finder editor.ScriptFinder
---@return editor.ui.Widget
local function code(script_tabs, finder)
  return ui.code({
    id = "script.code",
    buffer = function()
      return assert(script_tabs:current()).buffer
    end,
    language = function()
      return assert(script_tabs:current()).path:match("%w*$")
    end,
    marks = function()
      return marks_of(script_tabs)
    end,
    search = function()
      return finder.shown and finder.query or nil
    end,
    on_gutter = function(line)
      editor.run("debug.breakpoint", line)
    end,
    on_key = function(event)
      return event.key == "escape" and finder:close()
    end,
    on_context_menu = function()
      return editor.menu_items({
        key_item(script_tabs, "Cut", "x"),
        key_item(script_tabs, "Copy", "c"),
        key_item(script_tabs, "Paste", "v"),
        "-",
        "script.save",
        "script.find",
        "script.go_to_line",
        "debug.breakpoint",
      })
    end,
  })
end

--- The first error, which may be out of view, and the caret's place.
---@param script_tabs editor.ScriptTabs
---@return editor.ui.Widget
local function status(script_tabs)
  ---@return integer? line
  ---@return string? cause
  local function first_error()
    local errors, first = script_tabs:errors(assert(script_tabs:current())), nil
    for line in pairs(errors) do
      first = math.min(line, first or line)
    end
    return first, errors[first or 0]
  end
  return ui.row({
    padding = { 4, 0 },
    height = 24,
    gap = 8,
    ui.button({
      id = "script.error",
      flat = true,
      icon = "error",
      color = "error",
      visible = first_error,
      text = function()
        return ("Line %d: %s"):format(first_error()):match("[^\n]*")
      end,
      on_click = function()
        script_tabs:show(assert(script_tabs:current()).path, (first_error()))
      end,
    }),
    ui.spacer(),
    ui.label({
      id = "script.place",
      width = PLACE_WIDTH,
      align = "right",
      color = "text_dim",
      text = function()
        local buffer = assert(script_tabs:current()).buffer
        local before = buffer.lines[buffer.caret.line]:sub(1, buffer.caret.offset)
        return ("%d:%d "):format(buffer.caret.line, #before:gsub("[\128-\191]", "") + 1)
      end,
    }),
  })
end

---@param script_tabs editor.ScriptTabs
---@param finder editor.ScriptFinder
---@return editor.ui.Widget
return function(script_tabs, finder)
  local top = ui.row({ padding = { 4, 2 }, gap = 2, background = "header", tabs(script_tabs) })
  for _, id in ipairs({ "script.open", unpack(debugging.BUTTONS) }) do
    top:append(editor.command_button(id))
  end
  script_tabs.code = code(script_tabs, finder)
  script_tabs.panel = ui.column({
    ui.placeholder({
      visible = function()
        return not script_tabs:current()
      end,
      icon = "code",
      title = "No script is open",
      text = "Open one here for a quick edit, or to set a breakpoint.",
      ui.button({
        id = "script.open",
        text = "Open Script…",
        on_click = function()
          editor.run("script.open")
        end,
      }),
    }),
    ui.column({
      grow = 1,
      visible = function()
        return script_tabs:current()
      end,
      top,
      conflict_bar(script_tabs),
      finder:widget(),
      looks.side_by_side({ grow = 1 }, script_tabs.code, debugging.pane(script_tabs)),
      status(script_tabs),
    }),
  })
  return script_tabs.panel
end
