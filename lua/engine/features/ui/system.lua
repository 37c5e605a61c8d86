-- The UI's turn in each frame of a game. Until a scene has had a canvas, it does nothing.

local Tree = require("engine.features.ui.tree")
local focus = require("engine.features.ui.focus")
local held_back = require("engine.features.ui.held_back")
local navigation = require("engine.features.ui.navigation")
local paint = require("engine.features.ui.paint")
local pointer = require("engine.features.ui.pointer")
local time = require("engine.runtime.time")
local typing = require("engine.features.ui.typing")

---@class engine.Game
---@field caret? engine.Caret Of the text input that has the focus.

local POINTER_EVENTS =
  { mouse_move = true, mouse_down = true, mouse_up = true, mouse_leave = true, wheel = true }

local NAVIGATION_EVENTS = {
  key_down = true,
  text = true,
  composition = true,
  gamepad_down = true,
  gamepad_up = true,
  gamepad_axis = true,
  gamepad_removed = true,
}

--- The game's UI, up to date.
---@param game engine.Game
---@return engine.ui.Tree?
local function tree_of(game)
  local scene = game.scene
  if scene._ui or scene:_active("Canvas")[1] then
    Tree.of(scene).now = time.unscaled_now
    return Tree.current(scene)
  end
end

---@param game engine.Game
---@param event engine.Event
---@return boolean consumed
local function deliver(game, event)
  local tree = tree_of(game)
  if not tree then
    return false
  end

  focus.validate(tree)
  if event.type == "blur" then
    tree.pressed, tree.held, tree.popup, tree.sticks = nil, nil, nil, {}
    typing.drop_composition(tree.focused --[[@as engine.ui.InputRecord?]])
  elseif POINTER_EVENTS[event.type] and not game.cursor_locked then
    return pointer[event.type](tree, event) == true
  elseif NAVIGATION_EVENTS[event.type] then
    return navigation[event.type](tree, event) == true
  end
  return false
end

---@param game engine.Game
---@param event engine.Event
---@return boolean consumed
local function on_event(game, event)
  local tree = tree_of(game)
  if not tree then
    return false
  end

  focus.validate(tree)
  local used = held_back.offer(tree, game.presses, event)
  if used == nil then
    return deliver(game, event)
  end
  return used
end

---@param game engine.Game
local function before_update(game)
  local tree = tree_of(game)
  if not tree then
    return
  end

  focus.validate(tree)
  navigation.advance(tree, time.unscaled_delta)
  if game.cursor_locked then
    tree.pressed = nil
    pointer.mouse_leave(tree)
  elseif tree.hovered_version ~= tree.version then
    pointer.look_under(tree)
  end
end

---@param game engine.Game
local function late_update(game)
  local tree = game.scene._ui
  if tree and tree.first_press then
    held_back.release(tree, game.presses, deliver)
  end
end

--- Tells whoever has the window where the input method belongs.
---@param game engine.Game
local function end_frame(game)
  local tree = game.scene._ui
  local focused = tree and tree.focused
  local node = focused and focused.type.caret and Tree.current(game.scene):usable(focused)
  game.caret = focused and node and focused.type.caret(focused, node) or nil
end

---@param game engine.Game
---@param target integer
local function draw(game, target)
  local tree = tree_of(game)
  if tree and tree.roots[1] then
    focus.validate(tree)
    tree:update(tree.width, tree.height)
    tree.elapsed, tree.drawn_at = tree.now - (tree.drawn_at or 0), tree.now
    paint(tree, target)
  end
end

---@type engine.System
return {
  name = "ui",
  event = on_event,
  before_update = before_update,
  late_update = late_update,
  end_frame = end_frame,
  draw = draw,
}
