-- The level through the game's own camera, in which the mouse picks and drags pieces.

local editor = require("editor")
local engine = require("engine")
local handles = require("handles")
local keys = require("keys")
local levels = require("levels")
local pieces = require("pieces")

local vec2, vec3 = engine.vec2, engine.vec3

---@class tilt.Picture
---@field widget editor.ui.Viewport
---@field drag? { handle: tilt.Handle, from: engine.Vec2, transaction: editor.Transaction }
local Picture = {}
Picture.__index = Picture

local HANDLE_UNITS, GRAB_UNITS = 4.5, 7
local HANDLE_COLORS = { Resize = 0xFFFFFFFF, Turn = 0xFFD84DFF }
local INK = 0x211C38FF

--- Where a place on the board is in the picture.
---@param board engine.Object
---@param place engine.Vec2
---@return engine.Vec2
function Picture:pixel(board, place)
  local x, y = self.widget.view:project(board.transform:point_to_world(vec3(place.x, 0, place.y)))
  return vec2(x, y)
end

--- The place on the board's plane under the pointer, unless that is above the horizon.
---@param board engine.Object
---@param event engine.Event
---@return engine.Vec2?
function Picture:place(board, event)
  local origin, direction = self.widget.view:ray(event.x, event.y)
  origin = board.transform:point_from_world(origin)
  direction = board.transform:vector_from_world(direction)
  if direction.y < 0 then
    local point = origin - direction * (origin.y / direction.y)
    return vec2(point.x, point.z)
  end
end

--- The selected piece's nearest handle within reach. Its middle always moves it, however small.
---@param board engine.Object
---@param event engine.Event
---@return tilt.Handle?
function Picture:handle_at(board, event)
  local piece, nearest, least = levels.selected(), nil, GRAB_UNITS
  for _, handle in ipairs(piece and { handles.body(piece), unpack(handles.of(piece)) } or {}) do
    local distance = self:pixel(board, handle.place):distance(vec2(event.x, event.y))
    if distance < least then
      nearest, least = handle, distance
    end
  end
  return nearest
end

--- What is drawn under the pointer, or else what lies there: a hole has nothing to draw.
---@param board engine.Object
---@param event engine.Event
---@param place engine.Vec2
---@return engine.Object?
function Picture:piece_at(board, event, place)
  local hit = board.scene:pick(self.widget.view:ray(event.x, event.y))
  local found = levels.piece_of(hit and hit.object)
  for _, piece in ipairs(pieces.of(board)) do
    found = found or piece.enabled and pieces.covers(piece, place) and piece or nil
  end
  return found
end

---@param document editor.Document
---@param board engine.Object
---@param event engine.Event
function Picture:press(document, board, event)
  local from, handle = self:place(board, event), self:handle_at(board, event)
  if not handle then
    local piece = from and self:piece_at(board, event, from)
    document.selection:set({ piece })
    handle = piece and handles.body(piece)
  end
  if handle and from then
    local transaction = document:begin(handle.verb .. " " .. assert(levels.selected()).name)
    self.drag = { handle = handle, from = from, transaction = transaction }
  end
end

---@param event engine.Event
---@return boolean consumed
function Picture:on_event(event)
  local document, board = levels.current()
  local kind, drag = event.type, self.drag
  if drag and kind == "mouse_move" then
    local to = self:place(board, event)
    if to then
      drag.handle.drag(drag.from, to, event)
    end
  elseif drag and kind == "mouse_up" then
    self.drag = nil
    drag.transaction:commit()
  elseif drag and (kind == "capture_lost" or kind == "mouse_down") then
    self.drag = nil
    drag.transaction:cancel()
  elseif document and kind == "mouse_down" and event.button == "left" then
    self:press(document, board, event)
  else
    return not drag and kind == "key_down" and keys.press(event)
  end
  return true
end

---@param painter editor.ui.Painter
function Picture:paint(painter)
  local piece = levels.selected()
  if not piece then
    return
  end
  local middle = self:pixel(piece.parent, pieces.place(piece))
  for _, handle in ipairs(handles.of(piece)) do
    local x, y = self:pixel(piece.parent, handle.place):unpack()
    if handle.verb == "Turn" then
      painter:line(middle.x, middle.y, x, y, INK, 1.5)
    end
    painter:circle(x, y, HANDLE_UNITS + 1.5, INK)
    painter:circle(x, y, HANDLE_UNITS, HANDLE_COLORS[handle.verb])
  end
end

---@param view engine.View
local function look_through_camera(view)
  local camera = assert(levels.current()).scene:camera()
  if camera then
    local transform = camera.object.transform
    view.position, view.rotation = transform.world_position, transform.world_rotation
    view.field_of_view, view.near, view.far = camera.field_of_view, camera.near, camera.far
    view.background = "game"
  end
end

---@param props { width: (fun(): number), height: (fun(): number) }
---@return tilt.Picture
function Picture.new(props)
  local self = setmetatable({}, Picture)
  self.widget = editor.ui.viewport({
    id = "tilt.picture",
    game_ui = true,
    scene = function()
      local document = levels.current()
      return document and document.scene
    end,
    version = function()
      local document = levels.current()
      return document and { (document:revision()), editor.assets.revision() }
    end,
    highlighted = function()
      return { levels.selected() }
    end,
    on_render = look_through_camera,
    on_paint = function(painter)
      self:paint(painter)
    end,
    on_event = function(event)
      return self:on_event(event)
    end,
    grow = 0,
    width = props.width,
    height = props.height,
  }) --[[@as editor.ui.Viewport]]
  return self
end

return Picture
