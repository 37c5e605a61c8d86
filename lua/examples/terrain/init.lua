-- Imports a height map as a model, and as a prefab that draws that and collides with it.

local editor = require("editor")
local engine = require("engine")
local read_heights = require("heights")

local field = engine.field

local LOW, HIGH = engine.color(0.2, 0.42, 0.25), engine.color(0.95, 0.92, 0.85)

--- An OBJ file of a grid around the origin. The top of the map is towards -Z.
---@param source editor.Source
---@return string
local function model_of(source)
  local heights, settings, lines = read_heights(source), source.settings, {}
  local cells, size = settings.cells, settings.size
  for row = 0, cells do
    for column = 0, cells do
      local u, v = column / cells, row / cells
      local x, y, z = (u - 0.5) * size, heights(u, v) * settings.height, (v - 0.5) * size
      lines[#lines + 1] = ("v %.7g %.6g %.7g\nvt %.5g %.5g"):format(x, y, z, u, 1 - v)
    end
    source:progress(row / cells * 0.7)
  end

  for row = 0, cells - 1 do
    for column = 1, cells do
      local a = row * (cells + 1) + column
      local b, c, d = a + cells + 1, a + cells + 2, a + 1
      lines[#lines + 1] = ("f %d/%d %d/%d %d/%d %d/%d"):format(a, a, b, b, c, c, d, d)
    end
    source:progress(0.7 + row / cells * 0.3)
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param source editor.Source
local function import(source)
  local mesh = source:write("obj", model_of(source))
  local components = {
    ["0000000000000002"] = { type = "MeshRenderer", order = 1, fields = { mesh = mesh } },
    ["0000000000000003"] = { type = "MeshCollider", order = 2 },
  }
  source:write("prefab", {
    format = "lluna.prefab",
    version = 1,
    objects = { ["0000000000000001"] = { name = "Terrain", components = components } },
  })
end

--- A map with the high ground pale.
---@param source editor.Source
---@param size integer
---@return string
local function thumbnail(source, size)
  local heights, pixels = read_heights(source), {}
  for y = 0, size - 1 do
    for x = 0, size - 1 do
      local red, green, blue = LOW:lerp(HIGH, heights(x / (size - 1), y / (size - 1))):unpack()
      pixels[#pixels + 1] = string.char(red * 255, green * 255, blue * 255, 255)
    end
  end
  return table.concat(pixels)
end

---@return string? path
local function selected_image()
  local subject = editor.inspected()
  return subject and subject.asset_kind == "texture" and subject.path or nil
end

local function create()
  local image = assert(selected_image())
  local path = editor.assets.free_path((image:gsub("%.[^./]*$", ".terrain")))
  editor.assets.create(path, image .. "\n")
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:asset_type({
      id = "terrain",
      extensions = { "terrain", "r16" },
      icon = "terrain",
      settings = {
        size = field.number(64, { min = 0.01, unit = "m", tooltip = "Along each side" }),
        height = field.number(8, { min = 0, unit = "m", tooltip = "Of white" }),
        cells = field.integer(128, { min = 1, max = 512, tooltip = "Along each side" }),
      },
      import = import,
      thumbnail = thumbnail,
    })
    ctx:command({
      id = "terrain.create",
      title = "Terrain from Selected Image",
      icon = "terrain",
      enabled = selected_image,
      run = create,
    })
    ctx:menu({ menu = "Create", items = { "terrain.create" } })
  end,
}
