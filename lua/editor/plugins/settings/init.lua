-- The Editor Settings and Project Settings windows.

local editor = require("editor")
local keys_page = require("editor.plugins.settings.keys")
local project_pages = require("editor.plugins.settings.project")
local window = require("editor.plugins.settings.window")

--- A page for each section, with the icon of the panel of that name if there is one.
---@param values editor.SettingsEditor
---@return editor.SettingsPage[]
local function editor_pages(values)
  local pages, rows, icons =
    {}, {}, { interface = "palette", files = "folder", build = "inventory_2", git = "merge_type" }
  for _, command in ipairs(editor.commands()) do
    if command.id:find("^panel%.") then
      icons[command.title:lower()] = command.icon
    end
  end

  for _, setting in ipairs(editor.settings.list()) do
    local section = not setting.field.hidden and setting.section
    if section and not rows[section] then
      rows[section] = {}
      pages[#pages + 1] = {
        title = section,
        icon = icons[section:lower():match("%S*")],
        rows = function()
          return rows[section]
        end,
      }
    end
    if section then
      table.insert(rows[section], window.field_row(values, setting.id, setting.field))
    end
  end
  table.insert(pages, 2, keys_page(values))
  return pages
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local own, project = editor.settings.editor(), editor.project_settings.editor()

    ---@param page? string
    local function open_own(page)
      local note = "Saved as you go, for all your projects"
      local pages = editor_pages(own)
      window.open({
        title = "Editor Settings",
        note = note,
        values = own,
        pages = pages,
        page = page,
      })
    end

    ctx:command({
      id = "settings.project",
      title = "Project Settings…",
      icon = "tune",
      enabled = editor.window,
      run = function(page)
        editor.project_settings.reload()
        window.open({
          title = "Project Settings",
          note = "Saved as you go, in project.json",
          values = project,
          pages = project_pages(project),
          page = page,
        })
      end,
    })
    ctx:command({
      id = "settings.editor",
      title = "Editor Settings…",
      icon = "settings",
      shortcut = "ctrl+,",
      enabled = editor.window,
      run = open_own,
    })
    ctx:command({
      id = "settings.keys",
      title = "Keyboard Shortcuts…",
      icon = "keyboard",
      enabled = editor.window,
      run = function()
        open_own("Keys")
      end,
    })
    ctx:menu({
      menu = "Edit",
      order = 900,
      items = { "settings.project", "settings.editor", "settings.keys" },
    })
  end,
}
