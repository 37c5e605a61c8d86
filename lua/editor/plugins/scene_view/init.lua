-- The Scene panel: a toolbar over the viewport of what is shown.

local Camera = require("editor.plugins.scene_view.camera")
local Panel = require("editor.plugins.scene_view.panel")
local commands = require("editor.plugins.scene_view.commands")
local editor = require("editor")
local guides = require("editor.plugins.scene_view.guides")

local ui = editor.ui

---@class editor.SceneViewState
---@field local_axes boolean
---@field buffer string
---@field revision integer Rises when a setting changes.

local BUFFERS = {
  { value = "picture", text = "Picture" },
  { value = "albedo", text = "Albedo" },
  { value = "normals", text = "Normals" },
  { value = "depth", text = "Depth" },
  { value = "roughness_metal", text = "Roughness, metal" },
  { value = "light_count", text = "Light count" },
  { value = "object_ids", text = "Object ids" },
}

--- Each document keeps its own viewpoint while it is open, and lends it to its game.
---@type table<editor.Document, editor.SceneCamera>
local cameras = setmetatable({}, { __mode = "k" })

---@return editor.SceneCamera
local function camera()
  local document = assert(editor.shown())
  document = document.source or document
  cameras[document] = cameras[document] or Camera.new()
  return cameras[document]
end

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

---@param state editor.SceneViewState
---@return editor.ui.Widget
local function toolbar(state)
  local tools = ui.row({ gap = 2, key = editor.tools, build = tool_buttons })
  tools.shrinks = false
  local row = { padding = 4, gap = 2, tools }
  for name in ("- local snap - focus orthographic show_grid show_statistics"):gmatch("%S+") do
    row[#row + 1] = name == "-" and ui.separator() or editor.command_button("scene." .. name)
  end
  row[#row + 1] = ui.spacer()
  row[#row + 1] =
    ui.button({ id = "scene.gizmos", text = "Gizmos", flat = true, on_click = open_gizmo_menu })
  row[#row + 1] = ui.dropdown({
    id = "scene.buffer",
    min_width = 140,
    tooltip = "What the view shows",
    options = BUFFERS,
    value = state.buffer,
    on_change = function(buffer)
      state.buffer = buffer
    end,
  })
  return ui.row(row)
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local state = { local_axes = false, buffer = "picture", revision = 0 }
    local panel ---@type editor.ScenePanel?

    ---@return editor.ui.Widget|editor.ui.Widget[]
    local function build()
      local document = editor.shown()
      panel = document and Panel.new(document, camera(), state)
      return panel and { toolbar(state), panel.widget }
        or ui.placeholder({
          icon = "view_in_ar",
          title = "No scene is open",
          text = "Double-click one in Assets, or choose File › New Scene.",
        })
    end

    commands.add(ctx, state, camera)
    guides(ctx)
    ctx:panel({
      id = "scene",
      title = "Scene",
      icon = "view_in_ar",
      create = function()
        return ui.column({ key = editor.shown, build = build })
      end,
    })
    ctx:on("setting", function()
      state.revision = state.revision + 1
    end)
    ctx:on("frame", function(elapsed)
      if panel and panel.widget.root and panel.navigation:advance(elapsed) then
        panel.widget.root:refresh()
        editor.request_frame()
      end
    end)
  end,
}
