-- The scene view's toolbar, which gives up words and then buttons as it narrows.

local commands = require("editor.plugins.scene_view.commands")
local editor = require("editor")

local ui = editor.ui

local BUFFERS = {
  { value = "picture", text = "Picture" },
  { value = "albedo", text = "Albedo" },
  { value = "normals", text = "Normals" },
  { value = "depth", text = "Depth" },
  { value = "roughness_metal", text = "Roughness, metal" },
  { value = "light_count", text = "Light count" },
  { value = "object_ids", text = "Object ids" },
}

--- A toolbar narrower than the first has icons for its menus. One narrower than the second also
--- leaves out the view's switches, which the Scene menu has too.
local WORDY_WIDTH, FULL_WIDTH = 540, 360

---@param button editor.ui.Widget
local function open_gizmo_menu(button)
  local ids = {}
  for index, group in ipairs(commands.GIZMOS) do
    ids[index] = "scene.show_" .. group
  end
  button.root:menu(editor.menu_items(ids), { anchor = button.rect })
end

---@return editor.ui.Widget[]
local function tool_buttons()
  local buttons = {}
  for index, id in ipairs(commands.tool_ids()) do
    buttons[index] = editor.command_button(id)
  end
  return buttons
end

---@param names string The scene view's commands.
---@param visible? fun(): boolean
---@return editor.ui.Widget
local function button_group(names, visible)
  local row = ui.row({ gap = 2, visible = visible, ui.separator() })
  for name in names:gmatch("%S+") do
    row:append(editor.command_button("scene." .. name))
  end
  row.shrinks = false
  return row
end

---@param state editor.SceneViewState
---@param wordy boolean
---@return editor.ui.Widget[]
local function menu_buttons(state, wordy)
  local buffer = { id = "scene.buffer", tooltip = "What the view shows" }
  local gizmos = {
    id = "scene.gizmos",
    icon = "visibility",
    text = wordy and "Gizmos" or nil,
    tooltip = "Which gizmos show",
    flat = true,
    on_click = open_gizmo_menu,
  }
  if wordy then
    buffer.options, buffer.value = BUFFERS, state.buffer
    buffer.on_change = function(value)
      state.buffer = value
    end
    return { ui.button(gizmos), ui.dropdown(buffer) }
  end

  buffer.icon = "layers"
  buffer.toggled = function()
    return state.buffer ~= BUFFERS[1].value
  end
  buffer.on_click = function(button)
    local items = {}
    for index, each in ipairs(BUFFERS) do
      items[index] = { text = each.text, checked = each.value == state.buffer }
      items[index].run = function()
        state.buffer = each.value
      end
    end
    button.root:menu(items, { anchor = button.rect })
  end
  return { ui.button(gizmos), ui.button(buffer) }
end

---@param state editor.SceneViewState
---@param viewport editor.ui.Widget As wide as the toolbar.
---@return editor.ui.Widget
return function(state, viewport)
  ---@param width number
  ---@return fun(): boolean
  local function has(width)
    return function()
      return viewport.rect.width == 0 or viewport.rect.width >= width
    end
  end

  local tools = ui.row({ gap = 2, key = editor.tools, build = tool_buttons })
  tools.shrinks = false
  return ui.row({
    padding = 4,
    gap = 2,
    tools,
    button_group("local snap"),
    button_group("focus orthographic show_grid show_statistics", has(FULL_WIDTH)),
    ui.spacer(),
    ui.row({
      gap = 2,
      key = has(WORDY_WIDTH),
      build = function(wordy)
        return menu_buttons(state, wordy)
      end,
    }),
  })
end
