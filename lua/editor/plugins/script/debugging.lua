-- The Script panel's part of the debugger: its commands, and the stack and variables of a halt.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local debugger, ui = editor.debugger, editor.ui

local debugging = {}

local PAUSE_ON_ERROR = "editor.pause_on_error"
local MOST_FRAMES_IN_VIEW = 5
--- Its width, as a share of the code's.
local PANE_SHARE = 0.6

local ROW_HEIGHT = 22

--- A game that goes on for this long without stopping again comes back to the front.
local RETURN_DELAY = 0.3

local STRIDES = {
  { "over", "Step Over", "redo", "f10" },
  { "into", "Step Into", "south", "f11" },
  { "out", "Step Out", "north", "shift+f11" },
}

--- The commands that the panel has buttons for.
debugging.BUTTONS =
  { "debug.continue", "debug.over", "debug.into", "debug.out", "debug.pause_on_error" }

---@return { name: string, path: string, line: integer }?
local function chosen_frame()
  local halt = debugger.halt()
  return halt and halt.frames[debugger.frame()]
end

--- Adds a file's breakpoints, and the line that the game is stopped at.
---@param marks table<integer, editor.ui.CodeMark>
---@param path string
function debugging.mark(marks, path)
  local halt, frame = debugger.halt(), chosen_frame()
  if halt and frame and frame.path == path then
    local note = halt.message and halt.message:gsub("^[^\n]-:%d+: ", "")
    local color = note and "error" or debugger.frame() == 1 and "warning" or "accent"
    marks[frame.line] = { icon = "play_arrow", color = color, note = note }
  end
  for _, line in ipairs(debugger.breakpoints(path)) do
    marks[line] = marks[line] or {}
    marks[line].dot = "error"
  end
end

--- It leaves the keyboard alone: keys held down for the game must not be typed into the script.
---@param script_tabs editor.ScriptTabs
local function show_frame(script_tabs)
  local frame = chosen_frame()
  if frame then
    script_tabs:reveal(frame.path, frame.line)
  end
end

---@param script_tabs editor.ScriptTabs
---@return editor.ui.Widget
local function stack_list(script_tabs)
  ---@return table[]
  local function frames()
    return assert(debugger.halt()).frames
  end
  return ui.list({
    id = "debug.stack",
    grow = 0,
    row_height = ROW_HEIGHT,
    height = function()
      return math.min(#frames(), MOST_FRAMES_IN_VIEW) * ROW_HEIGHT + 8
    end,
    items = frames,
    selection = function()
      return { chosen_frame() }
    end,
    describe = function(frame)
      return { text = frame.name, detail = looks.file_name(frame.path) .. ":" .. frame.line }
    end,
    on_select = function(chosen)
      for level, frame in ipairs(frames()) do
        if frame == chosen[1] then
          debugger.frame(level)
          show_frame(script_tabs)
        end
      end
    end,
  })
end

--- An item is a variable's path of names, so what was opened stays open from step to step.
---@param revision fun(): string Changes when the values may have.
---@return editor.ui.Widget
local function variable_tree(revision)
  local values, listed, listed_at = {}, {}, nil

  ---@param path? string
  ---@return string[]
  local function children(path)
    if listed_at ~= revision() then
      values, listed, listed_at = {}, {}, revision()
    end
    local handle = path and values[path] and values[path].handle
    if path and not handle then
      return {}
    elseif not listed[path or ""] then
      local paths = {}
      for index, value in ipairs(debugger.variables(handle)) do
        paths[index] = (path or "") .. "\n" .. value.name
        paths[index] = values[paths[index]] and paths[index] .. index or paths[index]
        values[paths[index]] = value
      end
      listed[path or ""] = paths
    end
    return listed[path or ""]
  end

  return ui.tree({
    id = "debug.variables",
    font = "mono",
    row_height = ROW_HEIGHT,
    placeholder = "This function has no variables yet",
    version = revision,
    children = children,
    describe = function(path)
      local value = values[path] or { name = "", text = "" }
      return {
        text = value.name .. " = " .. value.text,
        color = value.is_upvalue and "text_dim" or nil,
      }
    end,
  })
end

---@param text string
---@return editor.ui.Widget
local function heading(text)
  local label = ui.label({ text = text, font = "bold", size = 12, color = "text_dim" })
  local function has_room()
    return not looks.is_narrow()
  end
  return ui.row({ padding = { 8, 4 }, background = "section", visible = has_room, label })
end

--- Shows beside the code, or below it in a narrow window, while the game is stopped.
---@param script_tabs editor.ScriptTabs
---@return editor.ui.Widget
function debugging.pane(script_tabs)
  return ui.column({
    id = "debug",
    visible = debugger.halt,
    grow = function()
      return looks.is_narrow() and 1 or PANE_SHARE
    end,
    heading("Stack"),
    stack_list(script_tabs),
    heading("Locals, then upvalues"),
    variable_tree(function()
      return debugger.revision() .. " " .. debugger.frame()
    end),
  })
end

---@param ctx editor.Context
---@param script_tabs editor.ScriptTabs
local function add_commands(ctx, script_tabs)
  ctx:command({
    id = "debug.continue",
    title = function()
      return debugger.halt() and "Continue" or "Break"
    end,
    icon = function()
      return debugger.halt() and "play_arrow" or "pause"
    end,
    shortcut = "f8",
    enabled = function()
      return editor.play.state() ~= "stopped"
    end,
    run = function()
      local action = debugger.halt() and debugger.resume or debugger.interrupt
      action()
    end,
  })
  for _, stride in ipairs(STRIDES) do
    ctx:command({
      id = "debug." .. stride[1],
      title = stride[2],
      icon = stride[3],
      shortcut = stride[4],
      enabled = debugger.halt,
      run = function()
        debugger.resume(stride[1])
      end,
    })
  end
  ctx:command({
    id = "debug.breakpoint",
    title = "Toggle Breakpoint",
    shortcut = "f9",
    enabled = function()
      return script_tabs:current() and script_tabs:current().path:find("%.lua$")
    end,
    run = function(line)
      local text = assert(script_tabs:current())
      debugger.toggle_breakpoint(text.path, line or text.buffer.caret.line)
    end,
  })
  ctx:command({ id = "debug.clear", title = "Clear Breakpoints", run = debugger.clear_breakpoints })
  ctx:command({
    id = "debug.pause_on_error",
    title = "Pause on Error",
    icon = "report",
    checked = function()
      return editor.settings.get(PAUSE_ON_ERROR)
    end,
    run = function()
      editor.settings.set(PAUSE_ON_ERROR, not editor.settings.get(PAUSE_ON_ERROR))
    end,
  })
end

---@param ctx editor.Context
---@param script_tabs editor.ScriptTabs
function debugging.activate(ctx, script_tabs)
  add_commands(ctx, script_tabs)
  -- Without the panel, nothing would show them or remove them.
  ctx:defer(debugger.clear_breakpoints)
  ctx:menu({ menu = "Game", order = 62, items = { unpack(debugging.BUTTONS, 1, 4) } })
  local switches = { "debug.breakpoint", "debug.clear", "debug.pause_on_error" }
  ctx:menu({ menu = "Game", order = 63, items = switches })

  local cancel_return, was_halted = nil, false
  local function return_to_game()
    editor.show_panel("game")
    assert(editor.window()):focus(assert(editor.window()):find("game"))
  end
  ctx:on("play", function(state)
    local root = editor.window()
    if cancel_return then
      cancel_return()
    end
    if root and debugger.halt() then
      root:call(show_frame, script_tabs)
    elseif root and was_halted and state == "playing" then
      cancel_return = root:after(RETURN_DELAY, return_to_game)
    end
    was_halted = debugger.halt() ~= nil
  end)
end

return debugging
