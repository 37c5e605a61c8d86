-- While a script waits in `any_pressed`, a press that the UI would use is held back until the
-- scripts have run, and with it the events that follow. If one of them binds it to an action, the
-- menu never hears of it.

local navigation = require("engine.features.ui.navigation")
local pointer = require("engine.features.ui.pointer")

local held_back = {}

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
local function would_use(tree, event)
  if event.type == "mouse_down" or event.type == "wheel" then
    return not tree.scene._game.cursor_locked and pointer.would_use(tree, event)
  end
  return navigation.would_use(tree, event)
end

--- Whether an event only says that the control that was bound is still held.
---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
local function prolongs_bound(tree, event)
  local bound = assert(tree.bound_press)
  local still_held
  if bound.key and event.key == bound.key then
    still_held = event.repeated == true
  elseif bound.axis and event.axis and event.gamepad == bound.gamepad then
    if event.axis ~= bound.axis then
      return would_use(tree, event)
    end
    still_held = math.abs(event.value) >= navigation.STICK_RELEASED
  else
    return false
  end
  tree.bound_press = still_held and bound or nil
  return still_held
end

--- Keeps an event for later, if it has to wait.
---@param tree engine.ui.Tree
---@param presses engine.Presses
---@param event engine.Event
---@return boolean? used Nil if the UI is to have it now.
function held_back.offer(tree, presses, event)
  if tree.bound_press and prolongs_bound(tree, event) then
    return true
  end

  local is_first = event == presses.first
  local used = (is_first or tree.held_back ~= nil) and would_use(tree, event)
  if is_first and used then
    tree.first_press, tree.held_back = event, tree.held_back or presses:are_awaited() and {} or nil
  end
  if tree.held_back then
    table.insert(tree.held_back, { event = event, used = used })
    return used
  end
end

--- Hands over what has waited, once the scripts have had their turn.
---@param tree engine.ui.Tree
---@param presses engine.Presses
---@param deliver fun(game: engine.Game, event: engine.Event)
function held_back.release(tree, presses, deliver)
  if presses:are_unseen() and tree.held_back then
    return
  end

  local waiting, bound = tree.held_back, presses.bound and tree.first_press
  tree.held_back = nil
  if bound then
    tree.bound_press, tree.pressed, tree.held = bound, nil, nil
  end
  for _, held in ipairs(waiting or {}) do
    local event = held.event
    if not (bound and (held.used or event.type == "mouse_up")) then
      deliver(tree.scene._game, event)
    end
  end
  tree.first_press = nil
end

return held_back
