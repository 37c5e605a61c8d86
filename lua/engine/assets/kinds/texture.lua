-- Textures: image files, images inside models, or made from Lua.
--
-- A model or a material may need an image sampled otherwise than its .meta says. That is an asset
-- of its own, whose part is "texture/IMAGE/SPACE/FILTER/WRAP_U/WRAP_V". IMAGE counts a model's
-- images from 1, and is 0 in an image file.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local base = require("engine.core.schema.base")
local cache = require("engine.assets.cache")
local color = require("engine.core.math.color")
local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local field = require("engine.core.schema.field")
local model = require("engine.assets.kinds.model")
local resources = require("engine.native.resources")

local SETTINGS = Schema.new("TextureSettings", {
  color_space = field.enum("srgb", { "srgb", "data" }, { tooltip = "data: not a picture" }),
  filter = field.enum("trilinear", { "trilinear", "linear", "nearest" }),
  wrap = field.enum("repeat", { "repeat", "clamp", "mirror" }),
  alpha_cutoff = field.number(0, { min = 0, max = 1, tooltip = "For materials that set none" }),
})

local DESCRIPTION = Schema.new("Texture", {
  width = field.integer(1, { min = 1, max = resources.MAX_TEXTURE_SIZE }),
  height = field.integer(1, { min = 1, max = resources.MAX_TEXTURE_SIZE }),
  pixels = field.string(),
  color = field.color(),
}, SETTINGS)

local PIXEL_SECTION = 1
local CHANNELS = 4

local MAGENTA, BLACK = "\255\0\255\255", "\32\32\32\255"
local GREY = "\160\160\160\255"
local CHECKER_ROWS = (MAGENTA .. BLACK):rep(2) .. (BLACK .. MAGENTA):rep(2)

local SPOT_SIZE = 64

--- White, solid in the middle and clear at the rim.
---@return engine.Image
local function spot()
  local pixels = {}
  for index = 0, SPOT_SIZE ^ 2 - 1 do
    local x, y =
      2 * (index % SPOT_SIZE + 0.5) / SPOT_SIZE - 1,
      2 * (math.floor(index / SPOT_SIZE) + 0.5) / SPOT_SIZE - 1
    pixels[index + 1] =
      string.char(255, 255, 255, math.floor(255 * math.max(1 - x * x - y * y, 0) ^ 2 + 0.5))
  end
  return { width = SPOT_SIZE, height = SPOT_SIZE, pixels = table.concat(pixels) }
end

---@class engine.TextureKind: engine.AssetKind
local texture = {
  name = "texture",
  extensions = { "png", "jpg", "jpeg", "tga", "bmp", "webp", "hdr" },
  inside = "model",
  binary = true,
  image = true,
  settings = SETTINGS,
  builtin = {
    white = { width = 1, height = 1, pixels = "\255\255\255\255" },
    spot = true,
    missing = { width = 4, height = 4, pixels = CHECKER_ROWS:rep(2), missing = true },
  },
  methods = {},
}

---@return string[]
function texture.importer()
  return { "image" }
end

---@param settings table<string, any>
---@return engine.Sampling
local function sampling_of(settings)
  return {
    color_space = settings.color_space,
    filter = settings.filter,
    wrap_u = settings.wrap,
    wrap_v = settings.wrap,
  }
end

---@param sampling engine.Sampling
---@return string
local function sampling_text(sampling)
  return table.concat(
    { sampling.color_space, sampling.filter, sampling.wrap_u, sampling.wrap_v },
    "/"
  )
end

---@param entry engine.AssetEntry
---@param part string?
---@return integer image
---@return engine.Sampling
local function parse_part(entry, part)
  local image, color_space, filter, wrap_u, wrap_v = (part or ""):match(
    "^texture/(%d+)/(%l+)/(%l+)/(%l+)/(%l+)$"
  )
  if not image then
    return 0, sampling_of(entry.settings)
  end
  local sampling = { color_space = color_space, filter = filter, wrap_u = wrap_u, wrap_v = wrap_v }
  return math.floor(image), sampling
end

--- An image sampled as a material needs it, not yet loaded if it was not. A filter or wrap in the
--- image's own .meta wins.
---@param source table The reference, entry or asset of an image file, a model or a texture.
---@param wanted table<string, any> Any members of engine.Sampling, and a model's `image`.
---@return engine.Asset
function texture.sampled(source, wanted)
  local entry = database.find(source.id, source.path)
  if not entry then
    return cache.find(source, "texture")
  end

  local image, usual = parse_part(entry, source.part)
  local chosen = entry.meta.settings or {}
  local text = sampling_text({
    color_space = wanted.color_space or usual.color_space or "srgb",
    filter = not chosen.filter and wanted.filter or usual.filter or "trilinear",
    wrap_u = not chosen.wrap and wanted.wrap_u or usual.wrap_u or "repeat",
    wrap_v = not chosen.wrap and wanted.wrap_v or usual.wrap_v or "repeat",
  })

  local is_plain = entry.kind == "texture" and text == sampling_text(sampling_of(entry.settings))
  local part = not is_plain and ("texture/%d/%s"):format(wanted.image or image, text) or nil
  return cache.find({ id = entry.id, path = entry.path, part = part }, "texture")
end

---@param handle integer
---@param settings table<string, any>
---@return table members
local function members_of(handle, settings)
  local stored = resources.describe("texture", handle)
  return {
    handle = handle,
    width = stored.width,
    height = stored.height,
    alpha_cutoff = settings.alpha_cutoff or 0,
  }
end

---@param load engine.AssetLoad
---@param name string
---@return table members
local function load_builtin(load, name)
  local settings =
    assert(SETTINGS:check(name == "spot" and { wrap = "clamp" } or { filter = "nearest" }))
  local image = name == "spot" and spot() or texture.builtin[name] --[[@as engine.Image]]
  local handle = resources.store_texture(load.previous.handle, image, sampling_of(settings))
  return members_of(handle, settings)
end

---@param load engine.AssetLoad
---@return table members
function texture.placeholder(load)
  return load_builtin(load, "missing")
end

--- Plain grey, and no map at all where it is not a colour.
---@return table members
function texture.stand_in()
  local image = { width = 1, height = 1, pixels = GREY, missing = true }
  local handle = resources.store_texture(nil, image, sampling_of(assert(SETTINGS:check({}))))
  return { handle = handle, alpha_cutoff = 0 }
end

---@param load engine.AssetLoad
---@return engine.Job|true|nil read
---@return string? problem
function texture.read(load)
  if load.builtin then
    return true
  end

  local image = parse_part(load.entry, load.part)
  ---@type any
  local section = PIXEL_SECTION
  if load.entry.kind == "model" then
    local owner, problem = model.owner(load)
    section = owner and owner.contents.images[image]
    if type(section) == "string" then
      return nil, ("its image %d cannot be used: %s"):format(image, section)
    elseif not section then
      return nil, problem or "the model no longer has an image that is in use"
    end
  end

  return cooking.read(load, function(file)
    return load:wait(cooked.read_texture(file, section))
  end)
end

---@param load engine.AssetLoad
---@param job engine.Job
---@return table members
function texture.commit(load, job)
  if load.builtin then
    return load_builtin(load, load.builtin)
  end
  local _, sampling = parse_part(load.entry, load.part)
  return members_of(cooked.commit_texture(load.previous.handle, job, sampling), load.entry.settings)
end

---@param members table
function texture.unload(members)
  resources.destroy("texture", members.handle)
end

---@param value engine.Color
---@return string
local function color_bytes(value)
  local channels = { value:unpack() }
  for index, channel in ipairs(channels) do
    channels[index] = math.floor(math.min(math.max(channel, 0), 1) * 255 + 0.5)
  end
  return string.char(unpack(channels))
end

---@param width integer
---@param height integer
---@param pixels any
---@return engine.Image
local function check_image(width, height, pixels)
  local size = width * height * CHANNELS
  if type(pixels) ~= "string" or #pixels ~= size then
    local given = type(pixels) == "string" and #pixels or base.describe(pixels)
    error(("%dx%d pixels are a string of %d bytes, not %s"):format(width, height, size, given), 0)
  end
  return { width = width, height = height, pixels = pixels }
end

--- Makes a texture from `pixels` (RGBA bytes, top row first), or filled with `color`.
---@param description table<string, any> Also `width`, `height`, and any import setting.
---@return engine.Asset
function texture.make(description)
  if type(description) ~= "table" then
    error("a texture is made from a table with its size, not " .. base.describe(description), 0)
  end
  local values, problem = DESCRIPTION:check(description)
  if not values then
    error(problem, 0)
  end

  local pixels = description.pixels or color_bytes(values.color):rep(values.width * values.height)
  local image = check_image(values.width, values.height, pixels)
  local handle = resources.store_texture(nil, image, sampling_of(values))
  return asset.make(texture, members_of(handle, values))
end

---@param self engine.Asset
---@param x any
---@param y any
local function check_place(self, x, y)
  local whole = type(x) == "number" and type(y) == "number" and x % 1 == 0 and y % 1 == 0
  if not (whole and x >= 0 and y >= 0 and x < self.width and y < self.height) then
    local message = "a %dx%d texture has no pixel at %s, %s (the first is at 0, 0)"
    error(message:format(self.width, self.height, tostring(x), tostring(y)), 0)
  end
end

--- The pixel `x` from the left and `y` from the top, counting from 0.
---@param self engine.Asset
---@param x integer
---@param y integer
---@return engine.Color
function texture.methods.pixel(self, x, y)
  check_place(self, x, y)
  return color(resources.read_pixel(self.handle, x, y))
end

--- Overwrites a rectangle of a texture made from Lua with RGBA bytes, top row first.
---@param self engine.Asset
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param pixels string
function texture.methods.write(self, x, y, width, height, pixels)
  if self.path then
    error(("%s cannot be changed; only a texture from engine.texture can"):format(self.path), 0)
  end
  check_place(self, x, y)
  check_place(self, x + width - 1, y + height - 1)
  resources.write_texture(self.handle, x, y, check_image(width, height, pixels))
  asset.touch()
end

---@param self engine.Asset
---@param x integer
---@param y integer
---@param value engine.Color
function texture.methods.set_pixel(self, x, y, value)
  local checked, problem = DESCRIPTION:check_field("color", value)
  if problem then
    error(problem, 0)
  end
  self:write(x, y, 1, 1, color_bytes(checked))
end

return texture
