-- The Game panel, and the commands that play, pause and step.

local editor = require("editor")

local play, ui = editor.play, editor.ui

--- Events that the game does not get, as they are about the panel.
local KEPT = { focus = true, capture_lost = true }

---@return boolean
local function running()
  return play.state() ~= "stopped"
end

--- Hands input to the game, except for function keys and Ctrl chords, which stay shortcuts.
---@param event engine.Event
---@param widget editor.ui.Widget
---@return boolean consumed
local function forward(event, widget)
  if not running() or KEPT[event.type] then
    return false
  elseif event.type == "key_down" and event.key == "escape" and event.shift then
    widget.root:focus(nil)
    return true
  end

  local scale, moved = widget.root.scale, event.type == "mouse_move"
  event.x, event.y = (event.x or 0) * scale, (event.y or 0) * scale
  if moved then
    event.dx, event.dy = event.dx * scale, event.dy * scale
  end
  play.send(event)
  return not (event.key and (event.key:find("^f%d+$") or event.ctrl))
end

---@return editor.ui.Widget
local function create_panel()
  local function start()
    editor.run("play.toggle")
  end
  return ui.custom({
    id = "game",
    target = play.target,
    on_resize = play.resize,
    on_event = forward,
    ui.placeholder({
      visible = function()
        return not running()
      end,
      icon = "sports_esports",
      title = "The game shows here",
      text = "It plays a copy of the scene, so nothing that happens in it is kept.",
      ui.button({ text = "Play", icon = "play_arrow", primary = true, on_click = start }),
    }),
  })
end

local function toggle()
  if running() then
    return play.stop()
  end
  local root = assert(editor.window())
  root:focus(nil)
  editor.show("game")
  root:focus(root:find("game"))
  play.start(editor.active())
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local panel
    ctx:panel({
      id = "game",
      title = "Game",
      icon = "sports_esports",
      create = function()
        panel = create_panel()
        return panel
      end,
    })
    ctx:on("frame", function()
      if panel and running() then
        panel:redraw()
      end
    end)
    ctx:on("play", function(state)
      if state == "stopped" then
        editor.show("scene")
      end
    end)

    ctx:command({
      id = "play.toggle",
      title = function()
        return running() and "Stop" or "Play"
      end,
      icon = function()
        return running() and "stop" or "play_arrow"
      end,
      shortcut = "f5",
      enabled = editor.window,
      checked = running,
      run = toggle,
    })
    ctx:command({
      id = "play.pause",
      title = "Pause",
      icon = "pause",
      shortcut = "f6",
      enabled = running,
      checked = function()
        return play.state() == "paused"
      end,
      run = function()
        play.pause(play.state() ~= "paused")
      end,
    })
    ctx:command({
      id = "play.step",
      title = "Step One Frame",
      icon = "skip_next",
      shortcut = "f7",
      enabled = running,
      run = play.step,
    })

    local ids = { "play.toggle", "play.pause", "play.step" }
    ctx:menu({ menu = "Game", order = 60, items = ids })
    for _, id in ipairs(ids) do
      ctx:toolbar({ command = id, side = "center" })
    end
  end,
}
