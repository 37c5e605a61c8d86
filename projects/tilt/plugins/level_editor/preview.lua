-- Keeps the open level looking as it will in the game, with its holes cut, its gates numbered and
-- its HUD filled in. None of that is stored.

local editor = require("editor")
local levels = require("levels")

local preview = {}

--- Why the level cannot be shown whole, if a part that the game needs has been removed.
---@type string?
preview.problem = nil

---@type function[]
local restores = {}
local shown, shown_revision

---@param document editor.Document
---@param board engine.Object
---@return tilt.Look[]
local function looks_of(document, board)
  local looks = require("scripts.looks")
  local all, level = looks.of_board(board), editor.components(document, { Level = true })[1]
  if level then
    local standing = {
      number = require("scripts.progress").number_of(document.path),
      balls = board:get_in_children("Dropper").balls,
      points = 0,
      score = 0,
      best = 0,
    }
    ---@cast level -engine.Component, +Level
    for _, look in ipairs(looks.of_hud(level, standing)) do
      all[#all + 1] = look
    end
  end
  return all
end

function preview.clear()
  for _, restore in ipairs(restores) do
    restore()
  end
  restores, shown, preview.problem = {}, nil, nil
end

--- Call it each frame. It does nothing until the level changes.
function preview.update()
  local active = editor.active()
  if
    editor.play.state() ~= "stopped"
    or shown == active and active and active:revision() == shown_revision
  then
    return
  end

  preview.clear()
  local document, board = levels.current()
  if document then
    local ok, found = pcall(looks_of, document, board)
    preview.problem = not ok and tostring(found) or nil
    for index, look in ipairs(ok and found or {}) do
      restores[index] = document:preview(look.component, look.field, look.value)
    end
    assert(editor.window()):refresh()
  end
  shown, shown_revision = active, active and active:revision()
end

return preview
