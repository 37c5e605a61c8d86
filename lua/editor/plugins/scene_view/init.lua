-- The Scene panel: a toolbar over the viewport of what is shown.

local Camera = require("editor.plugins.scene_view.camera")
local Panel = require("editor.plugins.scene_view.panel")
local commands = require("editor.plugins.scene_view.commands")
local editor = require("editor")
local guides = require("editor.plugins.scene_view.guides")
local toolbar = require("editor.plugins.scene_view.toolbar")

local ui = editor.ui

---@class editor.SceneViewState
---@field local_axes boolean
---@field buffer string
---@field revision integer Rises when a setting changes.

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

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local state = { local_axes = false, buffer = "picture", revision = 0 }
    local panel ---@type editor.ScenePanel?

    ---@return editor.ui.Widget|editor.ui.Widget[]
    local function build()
      local document = editor.shown()
      panel = document and Panel.new(document, camera(), state)
      return panel and { toolbar(state, panel.widget), panel.widget }
        or ui.placeholder({
          icon = "view_in_ar",
          title = "No scene is open",
          text = "Double-click one in Assets,\nor choose File › New Scene.",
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
