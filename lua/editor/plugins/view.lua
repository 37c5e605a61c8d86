-- The View menu: the command palette, the theme, the scale, and moving between panels.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local PALETTE = "view.palette"

---@param command editor.CommandState
---@return editor.ui.Row
local function describe(command)
  return {
    text = looks.command_group(command.id) .. ": " .. command.title,
    icon = command.checked and "check" or command.icon or "",
    detail = command.shortcuts[1] and editor.shortcut_text(command.shortcuts[1]),
  }
end

--- Lists the commands that can run, those last run from it first.
---@param used table<string, integer> By id, a number that is higher the later it was run.
local function open_palette(used)
  local items, places = {}, {}
  for index, command in ipairs(editor.commands()) do
    places[command] = -(used[command.id] or -index)
    items[#items + 1] = command.enabled and command.id ~= PALETTE and command or nil
  end
  table.sort(items, function(a, b)
    return places[a] < places[b]
  end)

  assert(editor.window()):pick({
    items = items,
    describe = describe,
    placeholder = "Run a command",
    empty = "No command matches",
    on_pick = function(command)
      used[PALETTE] = (used[PALETTE] or 0) + 1
      used[command.id] = used[PALETTE]
      editor.run(command.id)
    end,
  })
end

--- Takes the next larger or smaller of the scales on offer.
---@param direction -1|1
local function step_scale(direction)
  local now, best, least = assert(editor.window()).scale * 100, nil, math.huge
  for _, setting in ipairs(editor.settings.list()) do
    for _, choice in ipairs(setting.id == "editor.scale" and setting.field.choices or {}) do
      local distance = ((tonumber(choice:match("%d*")) or now) - now) * direction
      if distance > 1 and distance < least then
        best, least = choice, distance
      end
    end
  end
  editor.settings.set("editor.scale", best or editor.settings.get("editor.scale"))
end

---@param direction -1|1
local function focus_next(direction)
  assert(editor.window()):find("dock"):focus_next(direction)
end

---@param action function
---@param first any
---@param second? any
---@return fun()
local function calling(action, first, second)
  return function()
    action(first, second)
  end
end

---@return boolean
local function is_light()
  return editor.settings.get("editor.theme") == "light"
end

--- The setting is plain text, since plugins' themes come and go.
---@type editor.FieldEditor
local THEME_CHOOSER = {
  kind = "string",
  matches = function(field)
    for _, setting in ipairs(editor.settings.list()) do
      if setting.field == field then
        return setting.id == "editor.theme"
      end
    end
    return false
  end,
  create = function(_, binding)
    local options = {}
    for index, theme in ipairs(editor.themes()) do
      options[index] = { value = theme.id, text = theme.title }
    end
    return editor.ui.dropdown(binding:props({ options = options, placeholder = "Dark" }))
  end,
}

---@return editor.CommandDescription[]
local function commands()
  return {
    {
      id = PALETTE,
      title = "Command Palette…",
      icon = "search",
      shortcut = { "ctrl+shift+p", "f1" },
      run = calling(open_palette, {}),
    },
    {
      id = "view.light_theme",
      title = "Light Theme",
      checked = is_light,
      run = function()
        editor.settings.set("editor.theme", is_light() and "dark" or "light")
      end,
    },
    {
      id = "view.larger",
      title = "Larger Interface",
      icon = "zoom_in",
      shortcut = "ctrl+=",
      run = calling(step_scale, 1),
    },
    {
      id = "view.smaller",
      title = "Smaller Interface",
      icon = "zoom_out",
      shortcut = "ctrl+-",
      run = calling(step_scale, -1),
    },
    {
      id = "view.normal",
      title = "Normal Size",
      shortcut = "ctrl+0",
      run = calling(editor.settings.set, "editor.scale", "auto"),
    },
    {
      id = "view.next_panel",
      title = "Next Panel",
      shortcut = "ctrl+f6",
      run = calling(focus_next, 1),
    },
    {
      id = "view.previous_panel",
      title = "Previous Panel",
      shortcut = "ctrl+shift+f6",
      run = calling(focus_next, -1),
    },
    { id = "view.reset_layout", title = "Reset Layout", run = editor.reset_layout },
  }
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:field_editor(THEME_CHOOSER)
    for _, command in ipairs(commands()) do
      command.enabled = editor.window
      ctx:command(command)
    end
    ctx:menu({
      menu = "View",
      order = 900,
      items = {
        PALETTE,
        "view.next_panel",
        "view.reset_layout",
        "-",
        "view.light_theme",
        "view.larger",
        "view.smaller",
        "view.normal",
      },
    })
  end,
}
