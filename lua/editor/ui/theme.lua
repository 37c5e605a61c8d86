-- Every colour and measure of the toolkit.

local suggest = require("engine.core.suggest")

local theme = {}

--- Each token's colour in the dark theme, then in the light one, as 0xRRGGBBAA.
local COLORS = {
  window = { 0x16181cff, 0xd5d8deff },
  header = { 0x1d2025ff, 0xe4e6ebff },
  panel = { 0x262a31ff, 0xf4f5f7ff },
  section = { 0x30353eff, 0xe4e6ebff },
  popup = { 0x2d313aff, 0xffffffff },
  field = { 0x191b20ff, 0xffffffff },
  control = { 0x3a404bff, 0xdcdfe6ff },
  border = { 0xffffff16, 0x00000024 },
  border_strong = { 0xffffff3c, 0x00000055 },
  hover = { 0xffffff12, 0x0000000f },
  pressed = { 0x00000038, 0x00000022 },
  text = { 0xdfe2e8ff, 0x1e2229ff },
  text_dim = { 0x9ba3b0ff, 0x596170ff },
  text_faint = { 0x6b7380ff, 0x949ba7ff },
  accent = { 0x6ba4ffff, 0x2563d9ff },
  accent_fill = { 0x3670d6ff, 0x2b6be0ff },
  on_accent = { 0xffffffff, 0xffffffff },
  selection = { 0x4d8dff55, 0x2b6be03c },
  selection_dim = { 0x4d8dff30, 0x2b6be022 },
  error = { 0xff7a7aff, 0xc92f35ff },
  warning = { 0xf2c05cff, 0x9c6a00ff },
  success = { 0x72cf8eff, 0x1e8444ff },
  axis_x = { 0xf4707aff, 0xcf3340ff },
  axis_y = { 0x92d05fff, 0x3c8716ff },
  axis_z = { 0x62a5ffff, 0x2563d9ff },
  axis_w = { 0x9ba3b0ff, 0x596170ff },
  code_keyword = { 0xc79bf2ff, 0x8434c4ff },
  code_constant = { 0xf0a972ff, 0xb04e0aff },
  code_string = { 0x9fd48aff, 0x2a7a2eff },
  code_function = { 0x7db7ffff, 0x1f5bc4ff },
  code_comment = { 0x7d8696ff, 0x737b88ff },
  code_match = { 0xf2c05c48, 0xf2c05c80 },
  shadow = { 0x00000070, 0x00000030 },
  scrim = { 0x00000078, 0x00000048 },
}

theme.FONT_SIZE = 13
theme.ICON_SIZE = 16
theme.CONTROL_HEIGHT = 24
theme.RADIUS = 4
theme.POPUP_RADIUS = 6

--- The colours of a theme, by token.
---@param name "dark"|"light"
---@param changes? table<string, integer> Colours in place of its own.
---@return table<string, integer>
function theme.colors(name, changes)
  local column = ({ dark = 1, light = 2 })[name]
  if not column then
    error(("there is no theme '%s': use 'dark' or 'light'"):format(tostring(name)), 3)
  end
  local colors = {}
  for token, choices in pairs(COLORS) do
    colors[token] = choices[column]
  end
  for token, color in pairs(changes or {}) do
    if not COLORS[token] then
      error(("a theme has no colour '%s'%s"):format(token, suggest(token, COLORS)), 0)
    elseif type(color) ~= "number" or color % 0x100000000 ~= math.floor(color) then
      error(("the colour '%s' must be a number, as 0xRRGGBBAA"):format(token), 0)
    end
    colors[token] = color
  end
  return colors
end

return theme
