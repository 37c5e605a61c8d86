-- Fonts in the editor.

local canvas = require("engine.native.canvas")
local editor = require("editor")
local engine = require("engine")
local parts = require("editor.plugins.common.preview_parts")
local text = require("engine.native.text")
local thumbnail_renderer = require("editor.assets.thumbnail_renderer")

local ui = editor.ui

--- It reads on both themes.
local INK = 0x8f98a8ff

local SAMPLES = {
  { "Aa Gg 0123", 36 },
  { "Lanterns drift over the bay", 18 },
  { "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 13 },
  { "abcdefghijklmnopqrstuvwxyz .,:;!?&@", 13 },
}

---@param path string
---@return editor.AssetPreview
local function specimen(path)
  local font = engine.asset(path)
  local widget = ui.custom(parts.framed({
    height = 144,
    on_paint = function(painter, width)
      local y = 8
      for _, sample in ipairs(SAMPLES) do
        local area = ui.rect(8, y, width - 16, sample[2] * 1.6)
        painter:text(sample[1], area, { font = font.handle, size = sample[2], align = "center" })
        y = y + area.height
      end
    end,
  }))
  return { widget }
end

---@param font engine.Asset
---@param size integer
local function paint(font, size)
  local style = { font = font.handle, size = size * 0.6 }
  local width, height = text.measure("Ag", style)
  canvas.text("Ag", style, (size - width) / 2, (size - height) / 2, INK)
end

---@type editor.AssetType
return {
  id = "font",
  icon = "font_download",
  color = 0xb39872ff,
  thumbnail = thumbnail_renderer.painted(paint),
  preview = specimen,
}
