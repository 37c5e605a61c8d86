-- What the keys do to a code buffer.

local text_layout = require("engine.native.text")

local editing = {}

local WORD = "[%w_\128-\255]"
local DEFAULT_INDENT = "  "

--- A line that ends in one of these opens a block.
local OPENERS = {
  "%f[%w_]then$",
  "%f[%w_]do$",
  "%f[%w_]else$",
  "%f[%w_]repeat$",
  "%f[%w_]function%f[^%w_][^()]*%b()$",
  "[({]$",
}
local CLOSERS =
  { ["end"] = true, ["else"] = true, ["elseif"] = true, ["until"] = true, ["}"] = true }

--- One level, as the text's first indented line has it.
---@param buffer editor.ui.CodeBuffer
---@return string
local function indent_unit(buffer)
  local text = buffer:text()
  return text:match("\n(\t)%S") or text:match("\n(   ? ?)%S") or DEFAULT_INDENT
end

---@param text string
---@return boolean
local function opens_block(text)
  text = text:gsub("%s+$", "")
  for _, pattern in ipairs(OPENERS) do
    if text:find(pattern) and not text:find("^%s*%-%-") then
      return true
    end
  end
  return false
end

---@param text string
---@param offset integer
---@param direction -1|1
---@param in_word boolean Whether to pass a word's bytes, or the others.
---@return integer
local function skip(text, offset, direction, in_word)
  local ahead = direction > 0 and 1 or 0
  while offset + ahead > 0 and offset + ahead <= #text do
    if (text:find("^" .. WORD, offset + ahead) ~= nil) ~= in_word then
      break
    end
    offset = offset + direction
  end
  return offset
end

---@param buffer editor.ui.CodeBuffer
---@param place editor.ui.Place
function editing.select_word(buffer, place)
  local line, text = place.line, buffer.lines[place.line]
  local to, from = skip(text, place.offset, 1, true), skip(text, place.offset, -1, true)
  buffer:select(buffer:place(line, to), buffer:place(line, from))
end

---@param buffer editor.ui.CodeBuffer
---@param line integer
function editing.select_line(buffer, line)
  local ending = buffer:place(line + 1, line < #buffer.lines and 0 or nil)
  buffer:select(ending, buffer:place(line, 0))
end

--- The place one character, or one word, from the caret.
---@param buffer editor.ui.CodeBuffer
---@param direction -1|1
---@param by_word? boolean
---@param style engine.TextStyle
---@return editor.ui.Place
local function beside(buffer, direction, by_word, style)
  local line, offset = buffer.caret.line, buffer.caret.offset
  local text = buffer.lines[line]
  if offset == (direction < 0 and 0 or #text) then
    return buffer.lines[line + direction]
        and buffer:place(line + direction, direction > 0 and 0 or nil)
      or buffer.caret
  elseif by_word then
    return buffer:place(line, skip(text, skip(text, offset, direction, false), direction, true))
  end
  return buffer:place(line, text_layout.step(text, style, offset, direction))
end

--- Rewrites each line that the selection touches, as one step.
---@param buffer editor.ui.CodeBuffer
---@param rewrite fun(lines: string[])
local function change_lines(buffer, rewrite)
  local from, to = buffer:range()
  local last = to.line > from.line and to.offset == 0 and to.line - 1 or to.line
  local lines, had_selection =
    table.move(buffer.lines, from.line, last, 1, {}), buffer:selected() ~= ""
  local old, from_end = table.concat(lines, "\n"), #buffer.lines[last] - to.offset
  rewrite(lines)
  if table.concat(lines, "\n") == old then
    return
  end
  buffer:replace(buffer:place(from.line, 0), buffer:place(last), table.concat(lines, "\n"))
  if had_selection then
    buffer:select(buffer.caret, buffer:place(from.line, 0))
  else
    buffer:select(buffer:place(last, #buffer.lines[last] - from_end))
  end
end

---@param buffer editor.ui.CodeBuffer
---@param outwards? boolean
local function indent(buffer, outwards)
  local unit = indent_unit(buffer)
  if not outwards and buffer.caret.line == buffer.anchor.line then
    buffer:insert(unit, true)
    return
  end
  change_lines(buffer, function(lines)
    for index, line in ipairs(lines) do
      lines[index] = outwards and line:sub(math.min(#line:match("^%s*"), #unit) + 1)
        or line ~= "" and unit .. line
        or line
    end
  end)
end

---@param lines string[]
local function toggle_comments(lines)
  local margin, all_comments = math.huge, true
  for _, line in ipairs(lines) do
    if line:find("%S") then
      margin = math.min(margin, #line:match("^%s*"))
      all_comments = all_comments and line:find("^%s*%-%-") ~= nil
    end
  end
  for index, line in ipairs(lines) do
    if line:find("%S") then
      lines[index] = all_comments and line:gsub("%-%- ?", "", 1)
        or line:sub(1, margin) .. "-- " .. line:sub(margin + 1)
    end
  end
end

---@param buffer editor.ui.CodeBuffer
local function break_line(buffer)
  local from, to = buffer:range()
  local before, unit = buffer.lines[from.line]:sub(1, from.offset), indent_unit(buffer)
  local margin, rest = before:match("^(%s*)(.*)$")
  local above = buffer.lines[from.line - 1] or ""
  local body_margin = above:match("^%s*") .. (opens_block(above) and unit or "")

  -- A closing word that was typed at the depth of its block's body moves out.
  if CLOSERS[rest:match("^[%w_]+") or rest:sub(1, 1)] and margin == body_margin then
    margin = margin:sub(#unit + 1)
  end
  local next_margin = margin .. (opens_block(before) and unit or "")
  if margin .. rest == before then
    buffer:replace(from, to, "\n" .. next_margin)
  else
    buffer:replace(buffer:place(from.line, 0), to, margin .. rest .. "\n" .. next_margin)
  end
end

---@param buffer editor.ui.CodeBuffer
---@param event engine.Event
---@param clipboard editor.ui.Clipboard
---@return boolean consumed
local function command(buffer, event, clipboard)
  local key = event.key:find("[\128-\255]") and event.position or event.key
  if key == "a" then
    buffer:select(buffer:place(math.huge), buffer:place(1, 0))
  elseif key == "c" or key == "x" then
    local caret, anchor = buffer.caret, buffer.anchor
    if buffer:selected() == "" then
      editing.select_line(buffer, caret.line)
    end
    clipboard.set(buffer:selected())
    if key == "x" then
      buffer:insert("")
    else
      buffer:select(caret, anchor)
    end
  elseif key == "v" then
    buffer:insert(clipboard.get())
  elseif key == "z" or key == "y" then
    buffer:undo(key == "y" or event.shift)
  elseif key == "/" then
    change_lines(buffer, toggle_comments)
  else
    return false
  end
  return true
end

--- Acts on a key that went down, other than those that move up and down.
---@param buffer editor.ui.CodeBuffer
---@param event engine.Event
---@param style engine.TextStyle
---@param clipboard editor.ui.Clipboard
---@return boolean consumed False for a shortcut that means nothing to text.
function editing.key(buffer, event, style, clipboard)
  local key, caret, anchor = event.key, buffer.caret, event.shift and buffer.anchor or nil
  local from, to = buffer:range()
  local is_empty = from.line == to.line and from.offset == to.offset
  if key == "left" or key == "right" then
    local reached = beside(buffer, key == "left" and -1 or 1, event.ctrl, style)
    buffer:select((is_empty or anchor) and reached or key == "left" and from or to, anchor)
  elseif key == "backspace" then
    buffer:replace(is_empty and beside(buffer, -1, event.ctrl, style) or from, to, "")
  elseif key == "delete" then
    buffer:replace(from, is_empty and beside(buffer, 1, event.ctrl, style) or to, "")
  elseif key == "home" then
    local margin = #buffer.lines[caret.line]:match("^%s*")
    margin = (event.ctrl or caret.offset == margin) and 0 or margin
    buffer:select(buffer:place(event.ctrl and 1 or caret.line, margin), anchor)
  elseif key == "end" then
    buffer:select(buffer:place(event.ctrl and math.huge or caret.line), anchor)
  elseif event.ctrl then
    return command(buffer, event, clipboard)
  elseif key == "tab" then
    indent(buffer, event.shift)
  elseif key == "return" or key == "keypad_enter" then
    break_line(buffer)
  end
  return true
end

return editing
