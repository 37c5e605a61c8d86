-- The keys that pick, move, resize and turn pieces. Each change is one undo step.

local engine = require("engine")
local levels = require("levels")
local pieces = require("pieces")

local vec2 = engine.vec2

local keys = {}

local ARROWS = { left = vec2(-1, 0), right = vec2(1, 0), up = vec2(0, -1), down = vec2(0, 1) }
local TURNS = { q = 1, e = -1 }
local PICKS = { pageup = true, pagedown = true, home = true, ["end"] = true }

---@param all engine.Object[]
---@param key string
---@return engine.Object?
local function picked(all, key)
  local selected, at = levels.selected(), nil
  for index, piece in ipairs(all) do
    at = piece == selected and index or at
  end
  if key == "pagedown" then
    return all[(at or 0) + 1] or all[1]
  elseif key == "pageup" then
    return all[(at or 0) - 1] or all[#all]
  end
  return all[key == "home" and 1 or #all]
end

--- Right and Up enlarge. What has only a width takes either pair of arrows.
---@param piece engine.Object
---@param change engine.Vec2
local function resize(piece, change)
  local growth = pieces.has_depth(piece) and vec2(change.x, -change.y)
    or vec2(change.x - change.y, 0)
  pieces.resize(piece, pieces.size(piece) + growth)
end

---@param event engine.Event A key going down.
---@return boolean consumed
function keys.press(event)
  local document, board = levels.current()
  local key, piece = event.key, levels.selected()
  local metres, radians = pieces.step(event)
  if not document or event.alt then
    return false
  elseif PICKS[key] and not event.ctrl then
    document.selection:set({ picked(pieces.of(board), key) })
  elseif piece and ARROWS[key] and event.ctrl then
    document:edit("Resize " .. piece.name, function()
      resize(piece, ARROWS[key] * metres)
    end)
  elseif piece and ARROWS[key] then
    document:edit("Move " .. piece.name, function()
      pieces.move(piece, pieces.place(piece) + ARROWS[key] * metres)
    end)
  elseif piece and TURNS[key] and not event.ctrl then
    document:edit("Turn " .. piece.name, function()
      pieces.turn(piece, pieces.angle(piece) + TURNS[key] * radians)
    end)
  else
    return false
  end
  return true
end

return keys
