-- The Game panel, and the commands that play, pause and step.

local editor = require("editor")
local field = require("engine").field
local looks = require("editor.plugins.common.looks")

local play, ui = editor.play, editor.ui

--- Events that the game does not get, as they are about the panel.
local KEPT = { focus = true, capture_lost = true }

---@return boolean
local function running()
  return play.state() ~= "stopped"
end

local SHAPES = { "Free", "16:9", "16:10", "21:9", "4:3", "1:1", "9:16" }

--- Hands input to the game, except for function keys, which stay shortcuts.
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
  return not (event.key and event.key:find("^f%d+$"))
end

--- The game's picture, as large as its shape lets it be in the room that there is.
---@return editor.ui.Widget frame
---@return editor.ui.Widget picture
local function create_picture()
  local frame
  ---@param key "width"|"height"
  ---@return fun(): number
  local function side(key)
    return function()
      local room = frame and frame.rect or { width = 1, height = 1 }
      local across, down = editor.settings.get("game.shape"):match("(%d+):(%d+)")
      local unit = across and math.min(room.width / across, room.height / down)
      return unit and math.floor(unit * (key == "width" and across or down)) or room[key]
    end
  end

  local picture = ui.custom({
    id = "game",
    grow = 0,
    width = side("width"),
    height = side("height"),
    background = "panel",
    target = play.target,
    on_resize = play.resize,
    on_event = forward,
    ui.placeholder({
      visible = function()
        return not running()
      end,
      icon = "sports_esports",
      title = "The game shows here",
      text = "It plays a copy of the scene, so stopping leaves the scene as it was.",
      ui.button({
        text = "Play",
        icon = "play_arrow",
        primary = true,
        on_click = function()
          editor.run("play.toggle")
        end,
      }),
    }),
  })
  frame = ui.custom({
    background = "window",
    align = "center",
    justify = "center",
    picture,
  })
  return frame, picture
end

---@param picture editor.ui.Widget
---@return editor.ui.Widget
local function create_toolbar(picture)
  ---@return boolean
  local function has_input()
    return picture.root ~= nil and picture.root.focused == picture
  end
  return ui.row({
    padding = 4,
    gap = 8,
    ui.dropdown({
      id = "game.shape",
      width = 90,
      tooltip = "The shape of the picture",
      options = SHAPES,
      value = function()
        return editor.settings.get("game.shape")
      end,
      on_change = function(shape)
        editor.settings.set("game.shape", shape)
      end,
    }),
    ui.label({
      id = "game.input",
      grow = 1,
      align = "right",
      visible = running,
      color = function()
        return has_input() and "success" or "text_dim"
      end,
      text = function()
        if looks.is_narrow() then
          return has_input() and "Shift+Esc frees the input" or "Click to give it the input"
        end
        return has_input() and "The game has the input. Shift+Esc takes it back."
          or "Click the game to give it the input."
      end,
    }),
  })
end

---@param recording? string
local function start(recording)
  local root = assert(editor.window())
  root:focus(nil)
  editor.show_panel("game")
  root:focus(root:find("game"))
  play.start(editor.active(), recording)
end

local function toggle()
  if running() then
    assert(editor.window()):focus(nil)
    play.stop()
  else
    start()
  end
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local panel, recording
    local shape = field.enum("Free", SHAPES, { label = "Shape" })
    ctx:setting({ id = "game.shape", section = "Game view", field = shape })
    ctx:panel({
      id = "game",
      title = "Game",
      icon = "sports_esports",
      create = function()
        local frame
        frame, panel = create_picture()
        return ui.column({ create_toolbar(panel), frame })
      end,
    })
    ctx:on("frame", function()
      if panel and running() then
        panel:redraw()
      end
    end)
    ctx:on("play", function(state)
      if state == "stopped" then
        editor.show_panel("scene")
        if recording then
          assert(editor.window()):toast("Recorded in " .. recording)
          recording = nil
        end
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
      id = "play.record",
      title = "Play and Record",
      icon = "fiber_manual_record",
      shortcut = "shift+f5",
      enabled = function()
        return editor.window() ~= nil and not running()
      end,
      run = function()
        recording = os.date("recordings/%Y-%m-%d_%H-%M-%S.recording") --[[@as string]]
        start(recording)
      end,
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

    ctx:menu({
      menu = "Game",
      order = 60,
      items = { "play.toggle", "play.record", "play.pause", "play.step" },
    })
    for _, id in ipairs({ "play.toggle", "play.pause", "play.step" }) do
      ctx:toolbar({ command = id, side = "center" })
    end
  end,
}
