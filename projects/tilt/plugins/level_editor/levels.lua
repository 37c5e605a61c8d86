-- Which level is being edited, and which of its pieces.

local editor = require("editor")
local pieces = require("pieces")

local levels = {}

--- The active document and its board, if it has one and no game is playing.
---@return editor.Document?
---@return engine.Object
function levels.current()
  local document = editor.play.state() == "stopped" and editor.active()
  local board = document and editor.components(document, { Board = true })[1]
  local whole = board and board.object:find("Surface")
  return whole and document or nil, whole and board.object --[[@as engine.Object]]
end

--- The scene of a level, if the campaign has that many.
---@param number integer
---@return string?
function levels.path(number)
  local scene = require("scripts.progress").campaign().levels[number]
  return scene and scene.path or nil
end

--- The piece that an object is, or is part of.
---@param object? engine.Object
---@return engine.Object?
function levels.piece_of(object)
  local _, board = levels.current()
  while object and object.parent ~= board do
    object = object.parent
  end
  return object and pieces.is(object) and object or nil
end

---@return engine.Object?
function levels.selected()
  local document = levels.current()
  return document and levels.piece_of(document.selection:primary())
end

--- Adds a piece in the middle of the board, and selects it.
---@param prefab string
---@param name string
function levels.add(prefab, name)
  local document, board = levels.current()
  assert(document):edit("Add " .. name, function(scene)
    local piece, number = scene:instantiate(prefab, board), 1
    while board:find(name .. " " .. number) do
      number = number + 1
    end
    piece.name = name .. " " .. number
    pieces.seat(piece)
    document.selection:set({ piece })
  end)
end

return levels
