-- Which of the scene view's tools is in hand.

local registry = require("editor.core.registries").tools

---@class editor.Tool
---@field id string
---@field title string
---@field icon string
---@field shortcut? string|string[]
---@field step? string|fun(frame: editor.ToolFrame): string Names a drag's undo step.
---@field game_ui? boolean The view shows the game's UI while it is in hand.
---@field handles? fun(frame: editor.ToolFrame): editor.Handle[]?
---@field press? fun(frame: editor.ToolFrame, event: engine.Event): (boolean|function)?
---@field draw? fun(frame: editor.ToolFrame, line: editor.DrawLine, painter: editor.ui.Painter)

---@class editor.Handle
---@field name string
---@field color? editor.ui.Color
---@field point? engine.Vec3
---@field line? engine.Vec3[]
---@field face? engine.Vec3[]
---@field flat? number[] In the view's units, for a face that is given no points in the world.
---@field hollow? boolean Only its outline shows. Without `press`, a click goes through it.
---@field tip? "arrow"|"box"
---@field press? fun(event: engine.Event)
---@field drag? fun(from: engine.Event, to: engine.Event)
---@field move? fun(point: engine.Vec3)

local tools = {}

--- An id, so that a tool stays in hand when its plugin is reloaded.
---@type string?
tools.chosen = nil

--- The one chosen last or, if that has gone, the first.
---@return editor.Tool?
function tools.current()
  return registry:find("id", tools.chosen) or registry.items[1]
end

---@param tool editor.Tool
---@return editor.CommandDescription
function tools.command_for(tool)
  return {
    id = tool.id,
    title = tool.title,
    icon = tool.icon,
    shortcut = tool.shortcut,
    checked = function()
      return tools.current() == tool
    end,
    run = function()
      tools.chosen = tool.id
    end,
  }
end

return tools
