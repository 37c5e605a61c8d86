-- The Scene panel, with the commands that choose its tool and move its camera.

local Camera = require("editor.plugins.scene_view.camera")
local Panel = require("editor.plugins.scene_view.panel")
local editor = require("editor")
local engine = require("engine")
local tools = require("editor.plugins.scene_view.tools")

local ui, vec3 = editor.ui, engine.vec3

---@class editor.SceneViewSettings
---@field tool editor.Tool
---@field local_axes boolean
---@field grid boolean

--- Each document keeps its own viewpoint while it is open.
---@type table<editor.Document, editor.SceneCamera>
local cameras = setmetatable({}, { __mode = "k" })

---@return editor.SceneCamera
local function camera()
  local document = assert(editor.shown())
  cameras[document] = cameras[document] or Camera.new()
  return cameras[document]
end

--- Frames the selection, or with none the whole scene.
local function focus()
  local document, min, max = assert(editor.shown()), nil, nil
  local objects = document.selection:objects()
  for _, object in ipairs(objects[1] and objects or document.scene:children()) do
    local low, high = object:bounds()
    min, max = min or low, max or high
    min = vec3(math.min(min.x, low.x), math.min(min.y, low.y), math.min(min.z, low.z))
    max = vec3(math.max(max.x, high.x), math.max(max.y, high.y), math.max(max.z, high.z))
  end
  camera():frame(min or vec3.zero, max or vec3.zero)
  editor.animate()
end

--- A command that flips a flag.
---@param description table
---@param owner fun(): table?
---@param key string
---@return editor.CommandDescription
local function switch(description, owner, key)
  description.enabled = owner
  description.checked = function()
    return owner() and owner()[key]
  end
  description.run = function()
    owner()[key] = not owner()[key]
  end
  return description
end

---@param ctx editor.Context
---@param settings editor.SceneViewSettings
local function add_commands(ctx, settings)
  ---@return editor.SceneViewSettings
  local function own()
    return settings
  end
  ---@return editor.SceneCamera?
  local function viewpoint()
    return editor.shown() and camera()
  end

  local tool_commands = {}
  for index, tool in ipairs(tools) do
    tool_commands[index] = {
      id = "scene." .. tool.name:lower(),
      title = tool.name,
      icon = tool.icon,
      shortcut = tool.key,
      checked = function()
        return settings.tool == tool
      end,
      run = function()
        settings.tool = tool
      end,
    }
  end
  local view_commands = {
    switch(
      { id = "scene.local", title = "Local Axes", icon = "3d_rotation", shortcut = "x" },
      own,
      "local_axes"
    ),
    switch({ id = "scene.grid", title = "Grid", icon = "grid_on", shortcut = "g" }, own, "grid"),
    switch(
      { id = "scene.orthographic", title = "Orthographic", icon = "crop_square", shortcut = "o" },
      viewpoint,
      "orthographic"
    ),
    {
      id = "scene.focus",
      title = "Focus",
      icon = "center_focus_strong",
      shortcut = "f",
      enabled = editor.shown,
      run = focus,
    },
  }

  for _, group in ipairs({ tool_commands, view_commands }) do
    local ids = {}
    for index, command in ipairs(group) do
      ctx:command(command)
      ctx:toolbar({ command = command.id, side = "left" })
      ids[index] = command.id
    end
    ctx:menu({ menu = "Scene", order = 55, items = ids })
  end
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local settings = { tool = tools[1], local_axes = false, grid = true }
    local panel ---@type editor.ScenePanel?

    ---@param document? editor.Document
    ---@return editor.ui.Widget
    local function build(document)
      panel = document and Panel.new(document, camera(), settings)
      return panel and panel.widget
        or ui.placeholder({
          icon = "view_in_ar",
          title = "No scene is open",
          text = "Double-click one in Assets, or choose File › New Scene.",
        })
    end

    add_commands(ctx, settings)
    ctx:panel({
      id = "scene",
      title = "Scene",
      icon = "view_in_ar",
      create = function()
        return ui.column({ key = editor.shown, build = build })
      end,
    })
    ctx:on("frame", function(elapsed)
      if panel and panel.widget.root and panel.navigation:advance(elapsed) then
        panel.widget.root:refresh()
        editor.animate()
      end
    end)
  end,
}
