-- Paints the lines of a code widget that are in view. Text is placed in pixels, as its layout is.

local canvas = require("engine.native.canvas")
local highlight = require("editor.ui.code.highlight")
local rect = require("editor.ui.rect")
local text = require("engine.native.text")

--- What a line shows besides its text.
---@class editor.ui.CodeMark
---@field dot? editor.ui.Color In the gutter.
---@field icon? string In the gutter. The dot becomes a ring round it.
---@field color? editor.ui.Color Tints the line, and colours the icon and the note.
---@field note? string Follows the line's text.

local NONE = {}
local TINT_OPACITY = 0.16
local MARK_WIDTH = 20
local NOTE_GAP = 24

--- The long string or comment that each line up to `last` starts in.
---@param code editor.ui.Code
---@param last integer
---@return (string|false)[]
local function openings(code, last)
  local buffer = code.props.buffer
  if code.highlighted ~= buffer.version then
    code.highlighted, code.openings = buffer.version, { false }
  end
  local known = code.openings
  for line = #known, last - 1 do
    local content = buffer.lines[line]
    local matters = known[line] or content:find("%[=*%[")
    known[line + 1] = matters and select(2, highlight(content, known[line] or nil)) or false
  end
  return known
end

---@param painter editor.ui.Painter
---@param area editor.ui.Rect
---@param color editor.ui.Color
---@param opacity number
local function tint(painter, area, color, opacity)
  local before = painter.opacity
  painter.opacity = before * opacity
  painter:fill(area, color)
  painter.opacity = before
end

---@param code editor.ui.Code
---@param painter editor.ui.Painter
---@param line integer
---@param mark editor.ui.CodeMark
local function paint_gutter(code, painter, line, mark)
  local row, is_current = code:row(line), line == code.props.buffer.caret.line
  if mark.color then
    tint(painter, row, mark.color, TINT_OPACITY)
  elseif is_current then
    tint(painter, row, "hover", 0.6)
  end

  local spot, number = rect.cut(rect.cut(row, code:gutter() - 10), MARK_WIDTH)
  local ink = is_current and "text_dim" or "text_faint"
  painter:text(tostring(line), number, { font = "mono", align = "right", color = ink })
  local x, y = spot.x + spot.width / 2, spot.y + spot.height / 2
  if mark.dot then
    painter:circle(x, y, mark.icon and 8 or 5, mark.dot, mark.icon and 1.5)
  end
  if mark.icon then
    painter:icon(mark.icon, spot, mark.color, 12)
  end
end

---@param code editor.ui.Code
---@param painter editor.ui.Painter
---@param line integer
---@param mark editor.ui.CodeMark
---@param open? string
local function paint_text(code, painter, line, mark, open)
  local buffer, style, left = code.props.buffer, code:style(), code:left()
  local _, top, _, height = painter:pixels(code:row(line))
  local shown = code:shown(line)
  local y = top + math.floor((height - select(3, text.caret(shown, style, 0))) / 2)

  ---@param from integer
  ---@param to integer
  ---@param ink integer
  local function band(from, to, ink)
    for _, span in ipairs(text.spans(shown, style, code:widen(line, from), code:widen(line, to))) do
      canvas.rect(left + span.x, top, span.width, height, ink, 0, 0)
    end
  end
  local query, from, to = code.props.search or "", buffer:range()
  for _, offset in ipairs(buffer:matches(line, query)) do
    band(offset, offset + #query, painter:rgba("code_match"))
  end
  local width = text.measure(shown, style)
  if line >= from.line and line <= to.line then
    local ink = painter:rgba(code.root.focused == code and "selection" or "selection_dim")
    local length = #buffer.lines[line]
    band(line == from.line and from.offset or 0, line == to.line and to.offset or length, ink)
    if line < to.line then
      canvas.rect(left + text.caret(shown, style, #shown), top, style.size / 2, height, ink, 0, 0)
    end
  end

  local plain = { { from = 0, to = #shown, color = "text" } }
  for _, run in ipairs(code.props.language == "lua" and highlight(shown, open) or plain) do
    local span = text.spans(shown, style, run.from, run.to)[1]
    local x = left + (span and span.x or 0)
    canvas.text(shown:sub(run.from + 1, run.to), style, x, y, painter:rgba(run.color))
  end
  if mark.note then
    local x = left + width + NOTE_GAP * painter.scale
    canvas.text(mark.note:match("[^\n]*"), style, x, y, painter:rgba(mark.color or "text_dim"))
  end
end

--- The caret, after what an input method has not finished.
---@param code editor.ui.Code
---@param painter editor.ui.Painter
local function paint_caret(code, painter)
  local x, y, height = code:caret()
  local thickness = math.max(1, math.floor(1.5 * painter.scale))
  if code.composed then
    local width = text.measure(code.composed, code:style())
    canvas.rect(x, y, width, height, painter:rgba("popup"), 0, 0)
    canvas.text(code.composed, code:style(), x, y, painter:rgba("text"))
    canvas.rect(x, y + height - thickness, width, thickness, painter:rgba("accent"), 0, 0)
    x = x + width
  end
  canvas.rect(x, y, thickness, height, painter:rgba("accent"), 0, 0)
end

---@param code editor.ui.Code
---@param painter editor.ui.Painter
return function(code, painter)
  local first, last =
    code:line_at(painter.clip.y), code:line_at(painter.clip.y + painter.clip.height)
  local marks, opened = code.props.marks or NONE, openings(code, last)
  for line = first, last do
    paint_gutter(code, painter, line, marks[line] or NONE)
  end
  painter:clipped(select(2, rect.cut(code.rect, code:gutter() - 2)), function()
    for line = first, last do
      paint_text(code, painter, line, marks[line] or NONE, opened[line] or nil)
    end
    if code.root.focused == code then
      paint_caret(code, painter)
    end
  end)
end
