-- Textures in the editor.

local canvas = require("engine.native.canvas")
local editor = require("editor")
local engine = require("engine")
local material_drop = require("editor.asset_types.material_drop")
local parts = require("editor.plugins.common.preview_parts")
local texture_kind = require("engine.assets.kinds.texture")
local thumbnail_renderer = require("editor.assets.thumbnail_renderer")
local values = require("editor.ui.values")

local ui = editor.ui

local CHECK = 8

--- The image as a material draws it. Decoding a large one's exact pixels would hold up a frame.
---@param texture engine.Asset
---@return integer
local function preview_handle(texture)
  return texture_kind.sampled(texture, { color_space = "preview" }).handle
end

---@param texture engine.Asset
---@return string
local function storage_text(texture)
  local storage = texture_kind.storage(texture)
  if not storage then
    return ""
  end
  local how = storage.compressed and "Compressed" or "Exact"
  return ("%s (%s), %s on the GPU"):format(how, storage.format, values.size_text(storage.bytes))
end

---@param path string
---@return editor.AssetPreview
local function picture(path)
  local texture = engine.asset(path)
  local widget = ui.custom(parts.framed({
    on_paint = function(painter, width, height)
      local scale = math.min(width / texture.width, height / texture.height)
      local across, down = math.max(texture.width * scale, 1), math.max(texture.height * scale, 1)
      local area = ui.rect((width - across) / 2, (height - down) / 2, across, down)
      painter:clipped(area, function()
        for row = 0, down / CHECK do
          for column = row % 2, across / CHECK, 2 do
            local check = ui.rect(area.x + column * CHECK, area.y + row * CHECK, CHECK, CHECK)
            painter:fill(check, "control")
          end
        end
      end)
      painter:texture(preview_handle(texture), area)
    end,
  }))

  local revision = editor.assets.revision()
  return {
    widget,
    parts.facts(("%d × %d pixels"):format(texture.width, texture.height)),
    parts.facts(storage_text(texture), "asset.storage"),
    -- What it painted may have been a stand-in for what was being cooked.
    tick = function()
      if revision ~= editor.assets.revision() then
        revision = editor.assets.revision()
        widget:redraw()
      end
    end,
  }
end

---@param texture engine.Asset
---@param size integer
local function paint(texture, size)
  local scale = size / math.max(texture.width, texture.height)
  local width, height = math.max(texture.width * scale, 1), math.max(texture.height * scale, 1)
  canvas.texture(preview_handle(texture), (size - width) / 2, (size - height) / 2, width, height)
end

--- A texture goes on as the material of the same name beside it, which is made if need be.
---@param texture string
---@return string path
local function material_for(texture)
  local path = texture:gsub("%.[^./]*$", ".material")
  if editor.assets.free_path(path) ~= path then
    local existing = engine.asset(path).color_map
    if existing and existing.path == texture then
      return path
    end
  end
  path = editor.assets.free_path(path)
  editor.assets.create_values(path, { values = { color_map = texture } })
  return path
end

---@type editor.AssetType
return {
  id = "texture",
  icon = "image",
  color = 0xa886ecff,
  thumbnail = thumbnail_renderer.painted(paint),
  preview = picture,
  drop = material_drop(material_for, function(path)
    return engine.material({ color_map = path })
  end),
}
