-- Editing the text of a UITextInput that has the focus: by keyboard, or letter by letter with a
-- gamepad.

local TextBuffer = require("engine.features.ui.text_buffer")
local element = require("engine.features.ui.element")
local focus = require("engine.features.ui.focus")
local recorded_inputs = require("engine.core.recorded_inputs")
local text = require("engine.native.text")
local window = require("engine.native.window")

---@class engine.ui.InputRecord: engine.ui.Record
---@field buffer engine.TextBuffer Only while it has the focus.
---@field composed? engine.Composition While an input method is at work.
---@field spelling? boolean A gamepad is choosing letters.
---@field selecting? boolean Dragging the mouse selects.
---@field hint? engine.ui.Label Of its placeholder.
---@field mask? string The dots that stand for `masked_text`.
---@field masked_text? string
---@field caret_moved_at number
---@field placed_version? integer The tree's, when the next three were worked out.
---@field start? number How far along the text is drawn.
---@field caret number Its distance from there.
---@field spans table[] The selection's boxes.

local typing = {}

local CHARACTER = "[^\128-\191][\128-\191]*"
local BULLET = "•"

--- What up and down on a gamepad go through.
local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.!? "

--- Keys that a text input leaves to what is around it.
local PASSED = { tab = true, up = true, down = true, pageup = true, pagedown = true }

local SYSTEM_CLIPBOARD = { get = window.clipboard, set = window.set_clipboard }

local kept = ""
local HEADLESS_CLIPBOARD = {
  get = function()
    return kept
  end,
  set = function(content)
    kept = content
  end,
}

---@param content string
---@return integer
local function length_of(content)
  return select(2, content:gsub(CHARACTER, ""))
end

--- The bytes in the first `count` characters.
---@param content string
---@param count integer
---@return integer
local function bytes_in(content, count)
  local bytes = 0
  for _ = 1, count do
    bytes = select(2, content:find(CHARACTER, bytes + 1)) or #content
  end
  return bytes
end

--- What shows for the text.
---@param record engine.ui.InputRecord
---@return string
function typing.shown(record)
  local secret = record.values.secret
  local content = record.composed and record.buffer:shown(record.composed) or record.values.text
  if secret and record.masked_text ~= content then
    record.masked_text, record.mask = content, BULLET:rep(length_of(content))
  end
  return secret and record.mask or content
end

--- Offsets in what shows.
---@param record engine.ui.InputRecord
---@return integer caret
---@return integer from The selection, or the composition.
---@return integer to
function typing.marks(record)
  local content, caret, from, to = record.buffer:shown(record.composed)
  ---@param offset integer
  ---@return integer
  local function shown(offset)
    return record.values.secret and length_of(content:sub(1, offset)) * #BULLET or offset
  end
  return shown(caret), shown(from), shown(to)
end

---@param record? engine.ui.InputRecord Any control.
function typing.drop_composition(record)
  if record and record.composed then
    record.composed = nil
    element.invalidate(record)
  end
end

---@param record engine.ui.InputRecord
---@param offset integer
---@return integer
function typing.from_shown(record, offset)
  return record.values.secret and bytes_in(record.values.text, offset / #BULLET) or offset
end

--- Takes the buffer's text, less whatever was just put in past the limit.
---@param record engine.ui.InputRecord
---@param node engine.ui.Node
function typing.commit(record, node)
  local buffer, limit = record.buffer, record.values.max_length
  local allowed = math.max(limit, length_of(record.values.text))
  local excess = limit > 0 and length_of(buffer.text) - allowed or 0
  if excess > 0 then
    local before = buffer.text:sub(1, buffer.caret)
    before = before:sub(1, bytes_in(before, length_of(before) - excess))
    buffer.text = before .. buffer.text:sub(buffer.caret + 1)
    buffer:select(#before)
  end

  record.caret_moved_at = node.tree.now
  element.invalidate(record)
  element.enter(record, "text", buffer.text)
end

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
local function submit(record, node)
  record.spelling = false
  if not node.theme.navigable then
    focus.set(node.tree, nil)
  end
  element.emit(record, "submitted", record.values.text)
end

--- Selects the letter that the gamepad works on. At the end, that is none.
---@param record engine.ui.InputRecord
---@param from integer
---@param style engine.TextStyle
local function select_letter(record, from, style)
  record.buffer:select(text.step(record.buffer.text, style, from, 1), from)
end

--- Left and right choose a letter, and up and down change it.
---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@param style engine.TextStyle
---@param direction engine.ui.Direction
function typing.spell(record, node, style, direction)
  local buffer = record.buffer
  local from = buffer:range()
  if direction == "left" or direction == "right" then
    from = text.step(buffer.text, style, from, direction == "left" and -1 or 1)
  else
    local letter = buffer:selected()
    local place = #letter == 1 and LETTERS:find(letter, 1, true) or #LETTERS
    place = (place - 1 + (direction == "up" and 1 or -1)) % #LETTERS + 1
    buffer:insert(LETTERS:sub(place, place), true)
  end

  typing.commit(record, node)
  if record.buffer == buffer then
    select_letter(record, from, style)
  end
end

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@param style engine.TextStyle
---@param button string
local function press_button(record, node, style, button)
  local buffer = record.buffer
  if button == "a" and record.spelling then
    submit(record, node)
  elseif button == "a" then
    record.spelling = true
    buffer:select(#buffer.text)
    typing.commit(record, node)
  elseif button == "b" then
    record.spelling = false
  else
    if buffer.caret == buffer.anchor then
      buffer.anchor = text.step(buffer.text, style, buffer.caret, -1)
    end
    buffer:insert("")
    select_letter(record, buffer.caret, style)
    typing.commit(record, node)
  end
end

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@param style engine.TextStyle
---@param event engine.Event
local function press_key(record, node, style, event)
  local clipboard = record.scene._game.mode == "headless" and HEADLESS_CLIPBOARD or SYSTEM_CLIPBOARD
  record.buffer:key(event, style, {
    get = function()
      return recorded_inputs.ask("clipboard", clipboard.get)
    end,
    set = record.values.secret and function() end or clipboard.set,
  })
  typing.commit(record, node)
end

--- Whether an event is for the text input, and not for what is around it.
---@param record engine.ui.InputRecord
---@param event engine.Event
---@return boolean
function typing.uses(record, event)
  local button = event.button
  if event.type == "gamepad_down" then
    return button == "a" or record.spelling == true and (button == "b" or button == "x")
  elseif event.type == "key_down" then
    return record.composed ~= nil or not (PASSED[event.key] or event.key:find("^f%d+$"))
  end
  return event.type == "text" or event.type == "composition"
end

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@param style engine.TextStyle
---@param event engine.Event
---@return boolean used
function typing.event(record, node, style, event)
  if not typing.uses(record, event) then
    return false
  elseif event.type == "gamepad_down" then
    typing.drop_composition(record)
    press_button(record, node, style, event.button)
  elseif event.type == "composition" then
    record.composed = TextBuffer.composition_of(event)
    typing.commit(record, node)
  elseif event.type == "text" then
    record.composed = nil
    record.buffer:insert(event.text, true)
    typing.commit(record, node)
  elseif record.composed then
    return true -- Enter, Escape and the arrows are the input method's meanwhile.
  elseif event.key == "escape" then
    focus.set(node.tree, nil)
  elseif event.key ~= "return" and event.key ~= "keypad_enter" then
    press_key(record, node, style, event)
  elseif not event.repeated then
    submit(record, node)
  end
  return true
end

return typing
