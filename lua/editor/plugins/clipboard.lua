-- Copying, cutting and pasting objects through the desktop's clipboard.

local editor = require("editor")

---@return editor.Document?
local function editable()
  return editor.window() and editor.shown()
end

---@return engine.Object?
local function selected()
  return editable() and assert(editable()).selection:primary()
end

local function copy()
  local document = assert(editable())
  assert(editor.window()).clipboard.set(document:copy(document.selection:outermost()))
end

local function cut()
  copy()
  assert(editable()):edit("Cut", function()
    editor.run("edit.delete")
  end)
end

---@param parents (engine.Object|false)[] Each gets a copy. False is the top level.
local function paste(parents)
  local document = assert(editable())
  local root = assert(editor.window())
  local text = root.clipboard.get()
  if text:find('"lluna.scene"', 1, true) then
    local pasted = {}
    document:edit("Paste", function()
      for _, parent in ipairs(parents) do
        local tops = document:paste(text, parent or nil)
        table.move(tops, 1, #tops, #pasted + 1, pasted)
      end
    end)
    document.selection:set(pasted)
  else
    root:toast("The clipboard holds no objects.")
  end
end

---@type editor.CommandDescription[]
local COMMANDS = {
  { id = "edit.cut", title = "Cut", icon = "content_cut", shortcut = "ctrl+x", run = cut },
  { id = "edit.copy", title = "Copy", icon = "content_copy", shortcut = "ctrl+c", run = copy },
  {
    id = "edit.paste",
    title = "Paste",
    icon = "content_paste",
    shortcut = "ctrl+v",
    enabled = editable,
    run = function()
      paste({ selected() and assert(selected()).parent or false })
    end,
  },
  {
    id = "edit.paste_inside",
    title = "Paste Inside",
    shortcut = "ctrl+shift+v",
    run = function()
      paste(assert(editable()).selection:objects())
    end,
  },
}

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local ids = {}
    for index, command in ipairs(COMMANDS) do
      command.enabled, ids[index] = command.enabled or selected, command.id
      ctx:command(command)
    end
    ctx:menu({ menu = "Edit", order = 35, items = ids })
  end,
}
