-- The Levels panel: buttons for the levels and for new pieces, the picture, and a line of help.

local Picture = require("picture")
local editor = require("editor")
local levels = require("levels")
local pieces = require("pieces")
local preview = require("preview")

local ui = editor.ui

local PIECES = {
  { "Block", "block" },
  { "Bumper", "bumper" },
  { "Spinner", "spinner" },
  { "Hole", "hole" },
  { "Gate", "gate", "Gate of 10" },
  { "Gate", "gate_25", "Gate of 25" },
  { "Gate", "gate_50", "Gate of 50" },
}

local HELP = "Page Up, Page Down, Home and End pick. Arrows move, Ctrl+arrows resize, "
  .. "and Q and E turn. Shift takes a tenth of a step."

---@return boolean
local function has_level()
  return levels.current() ~= nil
end

---@param number integer
---@return editor.ui.Widget
local function level_button(number)
  return ui.button({
    id = "tilt.level_" .. number,
    text = tostring(number),
    flat = true,
    tooltip = "Edit level " .. number,
    shortcut = tostring(number % 10),
    toggled = function()
      local document = levels.current()
      return document ~= nil and document.path == levels.path(number)
    end,
    on_click = function()
      editor.run("tilt.level_" .. number)
    end,
  })
end

---@param picture editor.ui.Widget
---@return editor.ui.Widget
local function toolbar(picture)
  local row, items = { padding = 4, gap = 2 }, {}
  for number = 1, 10 do
    row[number] = level_button(number)
  end
  for index, piece in ipairs(PIECES) do
    items[index] = {
      text = piece[3] or piece[1],
      run = function()
        levels.add(("assets/prefabs/%s.prefab"):format(piece[2]), piece[1])
        picture.root:focus(picture)
      end,
    }
  end

  row[#row + 1] = ui.spacer()
  row[#row + 1] = ui.button({
    id = "tilt.add",
    text = "Add",
    icon = "add",
    enabled = has_level,
    on_click = function(button)
      button.root:menu(items, { anchor = button.rect })
    end,
  })
  return ui.row(row)
end

---@return string
local function status()
  local piece = levels.selected()
  if preview.problem or not piece then
    return preview.problem or "Click a block, a hole or a gate."
  end
  local place, size = pieces.place(piece), pieces.size(piece)
  local depth = pieces.has_depth(piece) and (" by %.2f"):format(size.y) or ""
  return ("%s at %.2f, %.2f; %.2f%s m"):format(piece.name, place.x, place.y, size.x, depth)
end

--- The picture, as large as it can be in the shape of the game's window.
---@return editor.ui.Widget frame
---@return editor.ui.Widget picture
local function framed_picture()
  local frame, settings = nil, editor.project_settings.editor()

  ---@param side "width"|"height"
  ---@return fun(): number
  local function fitted(side)
    return function()
      local room = frame and frame.rect or { width = 1, height = 1 }
      local zoom =
        math.min(room.width / settings:get("width"), room.height / settings:get("height"))
      return math.floor(zoom * settings:get(side) + 0.5)
    end
  end

  local picture = Picture.new({ width = fitted("width"), height = fitted("height") }).widget
  frame = ui.custom({
    visible = has_level,
    background = "window",
    align = "center",
    justify = "center",
    picture,
  })
  return frame, picture
end

---@return editor.ui.Widget
return function()
  local frame, picture = framed_picture()
  return ui.column({
    toolbar(picture),
    frame,
    ui.placeholder({
      visible = function()
        return not has_level()
      end,
      icon = "grid_view",
      title = "No level to edit",
      text = "Stop the game if it is playing, and press a key from 0 to 9.",
    }),
    ui.column({
      padding = { 8, 4 },
      visible = has_level,
      ui.label({ id = "tilt.status", text = status }),
      ui.label({ text = HELP, color = "text_dim", size = 12, wrap = true }),
    }),
  })
end
