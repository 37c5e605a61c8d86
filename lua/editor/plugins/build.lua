-- Build, Build and Run, and Build Archive: exporting the game from the editor.

local editor = require("editor")
local engine = require("engine")

local FOLDER = "build.folder"

local BUILDS = {
  { id = "build.build", title = "Build", icon = "inventory_2", shortcut = "ctrl+b" },
  { id = "build.run", title = "Build and Run", icon = "launch", shortcut = "ctrl+shift+b" },
  { id = "build.archive", title = "Build Archive", icon = "archive" },
}

---@param task editor.Task
---@param executable string?
local function announce(task, executable)
  local root = editor.window()
  if root and executable then
    local function show()
      editor.assets.launch(executable:match("^(.*)/"))
    end
    local action = { text = "Show", run = show }
    root:toast("Built " .. executable:match("[^/]*$"), { level = "success", action = action })
  elseif root and task.state ~= "cancelled" then
    local function show()
      editor.show_panel("console")
    end
    root:toast("The build failed", { level = "error", action = { text = "Console", run = show } })
  end
end

---@return boolean
local function has_unsaved()
  for _, open in ipairs({ editor.documents(), editor.texts.list() }) do
    for _, document in ipairs(open) do
      if document:modified() then
        return true
      end
    end
  end
  return false
end

--- A build takes the files as they are saved.
---@param proceed fun()
local function after_saving(proceed)
  local root = editor.window()
  if not (root and has_unsaved()) then
    proceed()
    return
  end
  local function save()
    editor.run("file.save_all")
    if not has_unsaved() then
      proceed()
    end
  end
  root:dialog({
    title = "Save before building?",
    text = "Changes that are not saved will not be in the game.",
    buttons = {
      { text = "Build Without Them", on_click = proceed },
      { text = "Cancel" },
      { text = "Save and Build", primary = true, on_click = save },
    },
  })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:setting({
      id = FOLDER,
      section = "Build",
      field = engine.field.string("build", { tooltip = "Absolute, or within the project" }),
    })

    local task, ids = nil, {}
    ---@return boolean
    local function is_idle()
      return not task or task.state ~= "running"
    end
    for index, build in ipairs(BUILDS) do
      local function start()
        task = is_idle()
            and editor.export({
              output = editor.settings.get(FOLDER),
              run = build.id == "build.run",
              archive = build.id == "build.archive",
            }, announce)
          or task
      end
      ids[index] = build.id
      ctx:command({
        id = build.id,
        title = build.title,
        icon = build.icon,
        shortcut = build.shortcut,
        enabled = is_idle,
        run = function()
          after_saving(start)
        end,
      })
    end
    ctx:menu({ menu = "Game", order = 100, items = ids })
    ctx:defer(function()
      if task then
        task:cancel()
      end
    end)
  end,
}
