-- The Script panel, for quick edits to scripts and shaders.

local Finder = require("editor.plugins.script.finder")
local ScriptTabs = require("editor.plugins.script.script_tabs")
local debugging = require("editor.plugins.script.debugging")
local editor = require("editor")
local field = require("engine").field
local looks = require("editor.plugins.common.looks")
local panel = require("editor.plugins.script.panel")
local prompt = require("editor.plugins.common.prompt")

local SAVE_ON_PLAY = "script.save_on_play"

---@param script_tabs editor.ScriptTabs
local function choose(script_tabs)
  local paths = {}
  for _, entry in ipairs(editor.assets.list()) do
    paths[#paths + 1] = editor.assets.type(entry.kind).language and entry.path or nil
  end
  assert(editor.window()):pick({
    items = paths,
    placeholder = "Open a script or shader",
    describe = function(path)
      return { text = looks.file_name(path), icon = "code", detail = path }
    end,
    on_pick = function(path)
      script_tabs:show(path)
    end,
  })
end

---@param script_tabs editor.ScriptTabs
local function go_to_line(script_tabs)
  local text = assert(script_tabs:current())
  prompt("Go to line", tostring(text.buffer.caret.line), "Go", function(typed)
    local line = tonumber(typed:match("^%s*(%d+)%s*$")) or error("a line is a whole number", 0)
    assert(editor.window()):after(0, function()
      script_tabs:show(text.path, math.floor(line))
    end)
  end)
end

--- A text's steps, for the Edit menu and the History panel.
---@param text editor.Text
---@return editor.Undoable
local function history_of(text)
  local buffer, name = text.buffer, "Edit " .. looks.file_name(text.path)
  ---@param redo boolean
  ---@return fun(): boolean
  local function taking(redo)
    return function()
      local can = buffer:can_undo(redo)
      buffer:undo(redo)
      return can
    end
  end
  return {
    undo = taking(false),
    redo = taking(true),
    step_names = function()
      return buffer:can_undo() and name or nil, buffer:can_undo(true) and name or nil
    end,
  }
end

--- These work while the panel has the keyboard. Save and Close in the File menu defer to them.
---@param ctx editor.Context
---@param script_tabs editor.ScriptTabs
---@param finder editor.ScriptFinder
local function add_panel_commands(ctx, script_tabs, finder)
  ---@param id string
  ---@param title string
  ---@param shortcut? string
  ---@param run fun(text: editor.Text)
  local function add(id, title, shortcut, run)
    ctx:command({
      id = "script." .. id,
      title = title,
      shortcut = shortcut,
      enabled = function()
        return script_tabs:has_focus()
      end,
      run = function()
        run(assert(script_tabs:current()))
      end,
    })
  end
  add("save", "Save Script", nil, function(text)
    script_tabs:save(text)
  end)
  add("close", "Close Script", nil, function(text)
    script_tabs:close(text)
  end)
  add("find", "Find in Script", "ctrl+f", function()
    finder:open()
  end)
  add("find_next", "Find Next", "f3", function()
    finder:step(1)
  end)
  add("find_previous", "Find Previous", "shift+f3", function()
    finder:step(-1)
  end)
  add("go_to_line", "Go to Line…", "ctrl+g", function()
    go_to_line(script_tabs)
  end)
end

---@param ctx editor.Context
---@param script_tabs editor.ScriptTabs
local function listen(ctx, script_tabs)
  ctx:on("log", function(entry)
    script_tabs:note(entry)
  end)
  local was_stopped = true
  ctx:on("play", function(state)
    if was_stopped then
      script_tabs:forget_errors()
      for _, text in ipairs(editor.settings.get(SAVE_ON_PLAY) and editor.texts.list() or {}) do
        assert(editor.window()):call(text.save, text)
      end
    end
    was_stopped = state == "stopped"
  end)
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local script_tabs = ScriptTabs.new()
    local finder = Finder.new(script_tabs)
    ctx:setting({
      id = SAVE_ON_PLAY,
      section = "Files",
      field = field.boolean(true, { label = "Save scripts on play" }),
    })
    ctx:command({
      id = "script.open",
      title = "Open Script…",
      icon = "folder_open",
      shortcut = "ctrl+shift+o",
      enabled = editor.window,
      run = function(path, line)
        if path then
          script_tabs:show(path, line)
        else
          choose(script_tabs)
        end
      end,
    })
    add_panel_commands(ctx, script_tabs, finder)
    ctx:menu({ menu = "File", order = 15, items = { "script.open" } })
    ctx:panel({
      id = "script",
      title = "Script",
      icon = "code",
      beside = "scene",
      history = function()
        return script_tabs:current() and history_of(assert(script_tabs:current()))
      end,
      create = function()
        return panel(script_tabs, finder)
      end,
    })
    listen(ctx, script_tabs)
    debugging.activate(ctx, script_tabs)
  end,
}
