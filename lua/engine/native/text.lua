-- Fonts, and measuring text. Lengths are in pixels; offsets count the bytes before a caret.

local ffi = require("ffi")
local host = require("lluna.host")
local library = require("engine.native.library")

local C = library.C

---@class engine.TextStyle
---@field font integer
---@field size number
---@field letter_spacing? number
---@field line_spacing? number Multiplies the font's line height.
---@field kerning? boolean On unless false.
---@field width? number Lines wrap to fit this.
---@field align? "left"|"center"|"right"
---@field separators? boolean Whether \r, a form feed and U+2028 end a line too. On unless false.
---@field elide? boolean Keep one line, ending in an ellipsis where text is left out.

---@alias engine.FontName "regular"|"bold"|"mono"|"fallback"|"icons"

local text = {}

--- The largest size of a style.
---@type integer
text.MAX_SIZE = C.LL_TEXT_MAX_SIZE

local ALIGNMENTS = { left = 0, center = 0.5, right = 1 }
local FALLBACKS = { regular = "fallback", bold = "fallback", mono = "fallback" }

local raw_style = library.new("ll_text_style")
local builtin_fonts = {}

--- Makes a font of what a job has read. Characters that it lacks come from `fallback`.
---@param name string For the message.
---@param job engine.Job
---@param fallback integer
---@return integer? font
---@return string? message
function text.commit_font(name, job, fallback)
  local font = C.ll_font_commit(name, job.handle, fallback)
  if font == 0 then
    return nil, library.last_error()
  end
  return (library.created(font))
end

---@param font integer
function text.destroy_font(font)
  C.ll_font_destroy(font)
end

--- One of the fonts that come with the program.
---@param name engine.FontName
---@return integer
function text.font(name)
  if not builtin_fonts[name] then
    local fallback = FALLBACKS[name] and text.font(FALLBACKS[name]) or 0
    builtin_fonts[name] = library.created(C.ll_font_load(host.share .. "/fonts/" .. name, fallback))
  end
  return builtin_fonts[name]
end

--- What is the same of two names that differ only in letter case, or in how accents are stored.
---@param name string
---@return string
function text.fold(name)
  return name:find("[\128-\255]") and ffi.string(C.ll_text_fold(name)) or name:lower()
end

--- The style as a native struct, valid until the next call. For this folder only.
---@param style engine.TextStyle
---@return ffi.cdata*
function text.native_style(style)
  raw_style.font = style.font
  raw_style.size = style.size
  raw_style.letter_spacing = style.letter_spacing or 0
  raw_style.line_spacing = style.line_spacing or 0
  raw_style.width = style.width or 0
  raw_style.align = ALIGNMENTS[style.align or "left"]
  raw_style.no_kerning = style.kerning == false
  raw_style.no_separators = style.separators == false
  raw_style.elide = style.elide or false
  return raw_style
end

---@param content string
---@param style engine.TextStyle
---@return any
local function lay_out(content, style)
  return library.found(C.ll_text_lay_out(content, #content, text.native_style(style)))
end

---@param content string
---@param style engine.TextStyle
---@return number width
---@return number height
---@return boolean elided
---@return boolean right_to_left Of its first paragraph.
function text.measure(content, style)
  local layout = lay_out(content, style)
  return layout.width, layout.height, layout.elided, layout.right_to_left
end

--- Where a caret stands.
---@param content string
---@param style engine.TextStyle
---@param offset integer
---@return number x
---@return number top
---@return number height
function text.caret(content, style, offset)
  local layout = lay_out(content, style)
  local cell = layout.cells[C.ll_text_cell_at(layout, offset)]
  return cell.leading, cell.line * layout.line_height, layout.line_height
end

--- The caret offset nearest to a point.
---@param content string
---@param style engine.TextStyle
---@param x number
---@param y number
---@return integer
function text.hit(content, style, x, y)
  return (C.ll_text_hit(lay_out(content, style), x, y))
end

--- The offset `count` characters on (or back), keeping accents with their letters.
---@param content string
---@param style engine.TextStyle
---@param offset integer
---@param count integer
---@return integer
function text.step(content, style, offset, count)
  local layout = lay_out(content, style)
  local index = C.ll_text_cell_at(layout, offset) + count
  return layout.cells[math.max(0, math.min(index, layout.cell_count - 1))].offset
end

--- The rectangles that cover the text between two offsets: several where lines or directions do.
---@param content string
---@param style engine.TextStyle
---@param from integer
---@param to integer
---@return { x: number, y: number, width: number, height: number }[]
function text.spans(content, style, from, to)
  local layout = lay_out(content, style)
  local spans = {}
  for index = C.ll_text_cell_at(layout, from), C.ll_text_cell_at(layout, to) - 1 do
    local cell = layout.cells[index]
    local x, y = math.min(cell.leading, cell.trailing), cell.line * layout.line_height
    local width = math.abs(cell.trailing - cell.leading)
    local last = spans[#spans]
    if last and last.y == y and x < last.x + last.width + 0.5 and x + width > last.x - 0.5 then
      last.x, last.width = math.min(last.x, x), last.width + width
    else
      spans[#spans + 1] = { x = x, y = y, width = width, height = layout.line_height }
    end
  end
  return spans
end

return text
