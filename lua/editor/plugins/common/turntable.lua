-- A picture of a studio, which is turned by dragging.

local editor = require("editor")
local parts = require("editor.plugins.common.preview_parts")

local ui = editor.ui

local RADIANS_A_UNIT = 0.01
local STEEPEST = math.rad(65)

--- Closing the preview closes the studio. It is empty if there is nothing to see.
---@param studio editor.Studio
---@param draw? fun(lines: engine.Lines) Adds to the picture.
---@return editor.AssetPreview
return function(studio, draw)
  local yaw, pitch, held, is_open = 0, 0, false, true
  local function close()
    is_open = false
    studio:close()
  end
  if not (studio.size or draw) then
    return { close = close }
  end

  local viewport = ui.viewport(parts.framed({
    scene = function()
      return is_open and studio.scene or nil
    end,
    version = editor.assets.revision,
    tooltip = "Drag to turn",
    on_render = function(view, lines)
      studio:frame(view, yaw, pitch)
      if draw then
        draw(lines)
      end
    end,
    on_event = function(event, widget)
      held = event.type == "mouse_down"
        or held and event.type ~= "mouse_up" and event.type ~= "capture_lost"
      if held and event.type == "mouse_move" then
        yaw = yaw - event.dx * RADIANS_A_UNIT
        pitch = math.max(-STEEPEST, math.min(pitch - event.dy * RADIANS_A_UNIT, STEEPEST))
        widget:render()
      end
      return held
    end,
  }))
  local size = not studio.is_stand_in and studio.size
  local facts = size and parts.facts(("%.3g × %.3g × %.3g m"):format(size:unpack()))
  return { viewport, facts or nil, close = close }
end
