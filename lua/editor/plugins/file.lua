-- The File menu, and a tab for each open document.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")
local prompt = require("editor.plugins.common.prompt")

local ui = editor.ui

--- What is still being typed belongs in what is saved.
local function finish_typing()
  local root = editor.window()
  local focused = root and root.focused
  if root and focused then
    root:focus(nil)
    root:focus(focused)
  end
end

---@param documents editor.Document[]
local function save(documents)
  finish_typing()
  for _, document in ipairs(documents) do
    document:save()
  end
end

--- Calls `proceed` once the documents are saved, or the user has chosen to lose their changes.
---@param documents editor.Document[]
---@param proceed fun()
local function after_saving(documents, proceed)
  finish_typing()
  local unsaved, paths, root = {}, {}, editor.window()
  for _, document in ipairs(documents) do
    if document:modified() then
      unsaved[#unsaved + 1], paths[#paths + 1] = document, document.path
    end
  end
  if not (root and unsaved[1]) then
    proceed()
    return
  elseif root:find("dialog.Don't Save") then
    return
  end

  root:dialog({
    title = "Save your changes?",
    text = table.concat(paths, "\n"),
    buttons = {
      { text = "Don't Save", on_click = proceed },
      { text = "Cancel" },
      {
        text = "Save",
        primary = true,
        on_click = function()
          save(unsaved)
          proceed()
        end,
      },
    },
  })
end

---@param document editor.Document
local function close(document)
  after_saving({ document }, function()
    editor.close(document)
  end)
end

local function choose_document()
  local paths = {}
  for _, entry in ipairs(editor.assets.list()) do
    paths[#paths + 1] = (entry.kind == "scene" or entry.kind == "prefab") and entry.path or nil
  end
  editor
    .window()
    :pick({ items = paths, placeholder = "Open a scene or prefab", on_pick = editor.open })
end

---@param document editor.Document
---@return editor.ui.Widget
local function tab(document)
  return ui.button({
    id = "document." .. document.path,
    flat = true,
    icon = looks.asset_icon(document.path:match("%w*$")),
    text = function()
      return looks.file_name(document.path) .. (document:modified() and " •" or "")
    end,
    tooltip = document.path,
    toggled = function()
      return editor.active() == document
    end,
    on_click = function()
      editor.open(document.path)
    end,
    on_context_menu = function()
      local function close_it()
        close(document)
      end
      return { { text = "Close", icon = "close", run = close_it } }
    end,
  })
end

---@return editor.ui.Widget
local function tabs()
  return ui.row({
    gap = 2,
    key = editor.documents,
    build = function(documents)
      local widgets = {}
      for index, document in ipairs(documents) do
        widgets[index] = tab(document)
      end
      return widgets
    end,
  })
end

---@type editor.CommandDescription[]
local COMMANDS = {
  {
    id = "file.new_scene",
    title = "New Scene…",
    icon = "add",
    shortcut = "ctrl+n",
    enabled = editor.window,
    run = function()
      prompt("New scene", editor.assets.unused("assets/level.scene"), "Create", function(path)
        local document = editor.new_scene(path)
        editor.run("create.camera_and_sun")
        document:save()
      end)
    end,
  },
  {
    id = "file.open",
    title = "Open…",
    icon = "folder_open",
    shortcut = "ctrl+o",
    enabled = editor.window,
    run = choose_document,
  },
  {
    id = "file.save",
    title = "Save",
    icon = "save",
    shortcut = "ctrl+s",
    enabled = editor.active,
    run = function()
      save({ editor.active() })
    end,
  },
  {
    id = "file.save_all",
    title = "Save All",
    shortcut = "ctrl+shift+s",
    enabled = editor.active,
    run = function()
      save(editor.documents())
    end,
  },
  {
    id = "file.close",
    title = "Close",
    shortcut = "ctrl+w",
    enabled = editor.active,
    run = function()
      close(assert(editor.active()))
    end,
  },
  {
    id = "file.quit",
    title = "Quit",
    shortcut = "ctrl+q",
    run = function()
      after_saving(editor.documents(), editor.quit)
    end,
  },
}

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for _, command in ipairs(COMMANDS) do
      ctx:command(command)
    end
    ctx:menu({ menu = "File", order = 10, items = { "file.new_scene", "file.open" } })
    ctx:menu({ menu = "File", order = 20, items = { "file.save", "file.save_all", "file.close" } })
    ctx:menu({ menu = "File", order = 1000, items = { "file.quit" } })
    ctx:toolbar({ side = "right", create = tabs })
  end,
}
