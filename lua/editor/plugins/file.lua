-- The File menu, and a tab for each open document.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")
local prompt = require("editor.plugins.common.prompt")

local ui = editor.ui

local MOST_LISTED = 8

--- What is still being typed belongs in what is saved.
local function finish_typing()
  local root = editor.window()
  local focused = root and root.focused
  if root and focused then
    root:focus(nil)
    root:focus(focused)
  end
end

--- Every open document and text.
---@return (editor.Document|editor.Text)[]
local function everything()
  local open = editor.documents() ---@type any[]
  for _, text in ipairs(editor.texts.list()) do
    open[#open + 1] = text
  end
  return open
end

local function quit()
  for _, text in ipairs(editor.texts.list()) do
    if text:modified() then
      editor.texts.close(text)
    end
  end
  editor.quit()
end

--- One that cannot be saved does not hold back the others.
---@param documents (editor.Document|editor.Text)[]
local function save(documents)
  finish_typing()
  local problems = {}
  for _, document in ipairs(documents) do
    local ok, problem = pcall(document.save, document)
    problems[#problems + 1] = not ok and tostring(problem) or nil
  end
  if problems[1] then
    error(table.concat(problems, "\n"), 0)
  end
end

--- Saving any other would bring back a file that has gone, as with a change of branch.
---@param documents (editor.Document|editor.Text)[]
---@return (editor.Document|editor.Text)[]
local function edited(documents)
  finish_typing()
  local found = {}
  for _, document in ipairs(documents) do
    found[#found + 1] = document:modified() and document or nil
  end
  return found
end

--- Calls `proceed` once the documents are saved, or the user has chosen to lose their changes.
---@param documents (editor.Document|editor.Text)[]
---@param proceed fun()
local function after_saving(documents, proceed)
  local unsaved, paths, root = edited(documents), {}, editor.window()
  for index, document in ipairs(unsaved) do
    paths[index] = document.path
  end
  if not (root and unsaved[1]) then
    proceed()
    return
  elseif root:find("dialog.Don't Save") then
    return
  end

  root:dialog({
    title = "Save your changes?",
    text = "Unless they are saved, you will lose your changes to:\n"
      .. table.concat(paths, "\n", 1, math.min(#paths, MOST_LISTED))
      .. (#paths > MOST_LISTED and ("\nand %d more"):format(#paths - MOST_LISTED) or ""),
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

---@param documents editor.Document[]
local function close(documents)
  after_saving(documents, function()
    for _, document in ipairs(documents) do
      editor.close(document)
    end
  end)
end

---@param direction -1|1
local function show_next(direction)
  local documents = editor.documents()
  for index, document in ipairs(documents) do
    if document == editor.active() then
      finish_typing()
      editor.open(documents[(index - 1 + direction) % #documents + 1].path)
      return
    end
  end
end

--- Where the last import came from.
---@type string?
local import_folder

--- Copies what the user picks into the project, as one step of the assets' history.
---@param folder? string Within the project.
---@param on_done? fun(paths: string[])
local function import(folder, on_done)
  ---@param sources string[]
  local function copy(sources)
    import_folder = sources[1]:match("^(.*)/")
    editor.assets.start_import(sources, folder or "assets", function(paths)
      local what = #paths == 1 and looks.file_name(paths[1]) or #paths .. " items"
      assert(editor.window()):toast("Imported " .. what, { level = "success" })
      if on_done then
        on_done(paths)
      end
    end)
  end
  assert(editor.window()):choose_files({
    title = "Import into " .. (folder or "assets"),
    action = "Import",
    kind = "any",
    folder = import_folder,
    multiple = true,
    on_choose = copy,
  })
end

---@param path string
---@return editor.ui.TabLook
local function describe_path(path)
  local icon = looks.asset_icon(path:match("%w*$"))
  return { text = looks.file_name(path), icon = icon, detail = path }
end

local function choose_document()
  local paths = {}
  for _, entry in ipairs(editor.assets.list()) do
    paths[#paths + 1] = editor.assets.type(entry.kind).objects and entry.path or nil
  end
  assert(editor.window()):pick({
    items = paths,
    describe = describe_path,
    placeholder = "Open a scene or prefab",
    on_pick = editor.open,
  })
end

---@param document editor.Document
---@return table[]
local function tab_menu(document)
  local others = {}
  for _, each in ipairs(editor.documents()) do
    others[#others + 1] = each ~= document and each or nil
  end
  ---@param text string
  ---@param documents editor.Document[]
  ---@return table
  local function item(text, documents)
    local function run()
      close(documents)
    end
    return { text = text, enabled = documents[1] ~= nil, run = run }
  end
  return {
    item("Close", { document }),
    item("Close Others", others),
    item("Close All", editor.documents()),
  }
end

---@return editor.ui.Widget
local function tabs()
  return ui.tabs({
    id = "documents",
    items = editor.documents,
    value = editor.active,
    describe = function(document)
      local look = describe_path(document.path)
      look.modified = document:modified()
      return look
    end,
    on_change = function(document)
      editor.open(document.path)
    end,
    on_close = function(document)
      close({ document })
    end,
    on_context_menu = tab_menu,
  })
end

--- Acts on the active document, unless the Script panel is there and takes its own command.
---@param script_command string
---@param action fun(documents: editor.Document[])
---@return fun()
local function on_front(script_command, action)
  return function()
    if not (editor.menu_items({ script_command })[1] and editor.run(script_command)) then
      action({ editor.active() })
    end
  end
end

---@return any
local function any_open()
  return everything()[1]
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
      local name = looks.file_name(editor.assets.free_path("assets/level.scene"))
      prompt("New scene in assets", name, "Create", function(typed)
        local stem = typed:match("^%s*(.-)%s*$"):gsub("^assets/", ""):gsub("%.scene$", "")
        if stem == "" then
          error("a new scene needs a name", 0)
        end
        local document = editor.new_scene("assets/" .. stem .. ".scene")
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
    id = "file.import",
    title = "Import…",
    icon = "file_download",
    shortcut = "ctrl+i",
    enabled = editor.window,
    run = import,
  },
  {
    id = "file.next",
    title = "Next Tab",
    shortcut = "ctrl+tab",
    run = function()
      show_next(1)
    end,
  },
  {
    id = "file.previous",
    title = "Previous Tab",
    shortcut = "ctrl+shift+tab",
    run = function()
      show_next(-1)
    end,
  },
  {
    id = "file.save",
    title = "Save",
    icon = "save",
    shortcut = "ctrl+s",
    enabled = any_open,
    run = on_front("script.save", save),
  },
  {
    id = "file.save_all",
    title = "Save All",
    shortcut = "ctrl+shift+s",
    enabled = any_open,
    run = function()
      save(edited(everything()))
    end,
  },
  {
    id = "file.close",
    title = "Close",
    shortcut = "ctrl+w",
    enabled = any_open,
    run = on_front("script.close", close),
  },
  {
    id = "file.quit",
    title = "Quit",
    shortcut = "ctrl+q",
    run = function()
      after_saving(everything(), quit)
    end,
  },
}

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for _, command in ipairs(COMMANDS) do
      ctx:command(command)
    end
    ctx:menu({
      menu = "File",
      order = 10,
      items = { "file.new_scene", "file.open", "file.import" },
    })
    ctx:menu({ menu = "File", order = 20, items = { "file.save", "file.save_all", "file.close" } })
    ctx:menu({ menu = "File", order = 1000, items = { "file.quit" } })
    ctx:toolbar({ side = "right", create = tabs })
  end,
}
