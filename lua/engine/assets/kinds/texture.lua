-- Textures: image files, images inside models, or made from Lua.
--
-- A model or a material may need an image sampled otherwise than its .meta says. That is an asset
-- of its own, whose part is "texture/IMAGE/SPACE/FILTER/WRAP_U/WRAP_V". IMAGE counts a model's
-- images from 1, and is 0 in an image file. SPACE is a colour space, or a use: a material's "mask",
-- "normal" or "opacity", or the editor's "preview".

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local base = require("engine.core.schema.base")
local cache = require("engine.assets.cache")
local color = require("engine.core.math.color")
local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local field = require("engine.core.schema.field")
local image_store = require("engine.assets.image_store")
local loading = require("engine.assets.loading")
local model = require("engine.assets.kinds.model")
local resources = require("engine.native.resources")
local script_monitor = require("engine.core.script_monitor")
local texture_settings = require("engine.assets.texture_settings")

local SAMPLING = Schema.new("TextureSampling", {
  color_space = field.enum("srgb", { "srgb", "data" }, { tooltip = "data: not a picture" }),
  filter = field.enum("trilinear", { "trilinear", "linear", "nearest" }),
  wrap = field.enum("repeat", { "repeat", "clamp", "mirror" }),
  alpha_cutoff = field.number(0, { min = 0, max = 1, tooltip = "For materials that set none" }),
})

local SETTINGS = Schema.new("TextureSettings", {
  compression = texture_settings.compression(),
  max_size = texture_settings.max_size(),
  directx_normals = texture_settings.directx_normals(),
}, SAMPLING)

local DESCRIPTION = Schema.new("Texture", {
  width = field.integer(1, { min = 1, max = resources.MAX_TEXTURE_SIZE }),
  height = field.integer(1, { min = 1, max = resources.MAX_TEXTURE_SIZE }),
  pixels = field.string(),
  color = field.color(),
}, SAMPLING)

--- An image as a cooked file's description lists it.
---@class engine.CookedImage
---@field hash string
---@field like_normals boolean

--- Other mipmaps are either the importer's work, or are seldom drawn: a material's map is loaded as
--- a colour or as data too.
local COOKED_ON_LOADING = { mask = true, normal = true, opacity = true, preview = true }

--- A model need not say what type its images are, or say it rightly.
local SIGNATURES = { ["\137PNG"] = "png", ["\255\216\255"] = "jpg", RIFF = "webp" }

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
  extensions = { "png", "jpg", "jpeg", "tga", "bmp", "webp", "tif", "tiff", "hdr", "exr" },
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

---@param entry engine.AssetEntry
---@return string[]
function texture.importer(entry)
  local values = entry.settings
  return {
    "image",
    texture_settings.options(values.compression, values.max_size, values.directx_normals),
  }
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

--- Checks an image's files, and cooks the mipmaps that are missing, as an import would.
---@param load engine.AssetLoad
---@param image engine.CookedImage
---@param sampling engine.Sampling
---@return engine.Job? job
---@return string? problem
local function read_image(load, image, sampling)
  local file = image_store.file(image.hash)
  local job, problem = load:wait(cooked.read_texture(file, sampling))
  if not job or database.packed then
    return job, problem
  end

  load:watch(file)
  if COOKED_ON_LOADING[sampling.color_space] and not cooked.mipmaps_of(job) then
    local how = { reader = "material", cooks = true }
    return load:wait(cooked.read_texture(file, sampling, how), true)
  end
  return job
end

---@param load engine.AssetLoad
---@return { job: engine.Job, image: engine.CookedImage }|true|nil read
---@return string? problem
function texture.read(load)
  if load.builtin then
    return true
  end

  local number, sampling = parse_part(load.entry, load.part)
  local embedded
  if load.entry.kind == "model" then
    local owner, problem = model.owner(load)
    embedded = owner and owner.contents.images[number]
    if type(embedded) == "string" then
      return nil, ("its image %d cannot be used: %s"):format(number, embedded)
    elseif not embedded then
      return nil, problem or "the model no longer has an image that is in use"
    end
  end

  return cooking.read(load, function(file)
    local image, job, problem = embedded, nil, nil
    if not image then
      local description
      description, problem = cooking.describe(load, file)
      image = description and description.images[1]
    end
    if image then
      job, problem = read_image(load, image, sampling)
    end
    return job and { job = job, image = image }, problem
  end)
end

---@param load engine.AssetLoad
---@param read { job: engine.Job, image: engine.CookedImage }
---@return table members
function texture.commit(load, read)
  if load.builtin then
    return load_builtin(load, load.builtin)
  end
  local handle = cooked.commit_texture(load.previous.handle, read.job)
  local members = members_of(handle, load.entry.settings)
  members._image = read.image
  return members
end

--- What a material would most likely draw an image file as, if not as a colour.
---@param self engine.Asset
---@return string?
local function likeliest_use(self)
  local _, sampling = parse_part(assert(database.by_id[self.id]), self.part)
  return self._image.like_normals and "normal" or sampling.color_space == "data" and "mask" or nil
end

--- An image file's texture as a material would most likely draw it.
---@param self engine.Asset
---@return engine.Asset
function texture.as_likeliest(self)
  local use = likeliest_use(self)
  return use and texture.sampled(self, { color_space = use }) or self
end

--- How the GPU would hold that. Nil for a placeholder.
---@param self engine.Asset
---@return { format: string, bytes: number, compressed: boolean }?
function texture.storage(self)
  return self._image and resources.texture_storage(self.handle, likeliest_use(self) or "srgb")
end

--- The file of a cooked texture's mipmaps, which is made if need be. Raises if it cannot be.
---@param self engine.Asset
---@param reader engine.TextureReader
---@return string file
function texture.cook_mipmaps(self, reader)
  local _, sampling = parse_part(assert(database.by_id[self.id]), self.part)
  local how = { reader = reader, cooks = true }
  local job = cooked.read_texture(image_store.file(self._image.hash), sampling, how)
  local ok, problem = job:wait()
  local file = ok and cooked.mipmaps_of(job)
  job:cancel()
  return file or error(("%s: %s"):format(self.path, problem or "cannot write in the cache"), 0)
end

--- The bytes of an image inside a model, as its own file would have them.
---@param self engine.Asset
---@return string? bytes
---@return string? extension_or_problem
function texture.source(self)
  loading.finish(self)
  if not self._image then
    return nil, self.error
  end
  local bytes, extension = cooked.image_source(image_store.source_file(self._image.hash))
  for signature, signed in pairs(bytes and SIGNATURES or {}) do
    extension = assert(bytes):sub(1, #signature) == signature and signed or extension
  end
  return bytes, extension
end

--- Loads again the textures whose cooked files were found missing or damaged as they were drawn.
--- That cooks them again, or else reports them.
---@return boolean any
function texture.reload_unreadable()
  local handle = resources.next_unreadable_texture()
  if not handle then
    return false
  end

  local unreadable, lost = {}, {}
  repeat
    unreadable[handle], handle = true, resources.next_unreadable_texture()
  until not handle
  for each in pairs(asset.loaded) do
    lost[#lost + 1] = each.kind == texture.name and unreadable[each.handle] and each or nil
  end
  for _, each in ipairs(lost) do
    loading.replace(each)
  end
  return true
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

--- Gets a cooked image's pixels at hand. If it has been removed or damaged since it was loaded, it
--- is cooked again.
---@param self engine.Asset
---@param y integer The row that is wanted.
---@return any decoded
local function decode(self, y)
  if not resources.read_pixel(self.handle, 0, y, true) then
    loading.reload(self)
    loading.finish(self)
  end
  return resources.read_pixel(self.handle, 0, y, true)
end

--- The pixel `x` from the left and `y` from the top, counting from 0.
---@param self engine.Asset
---@param x integer
---@param y integer
---@return engine.Color
function texture.methods.pixel(self, x, y)
  check_place(self, x, y)
  local red, green, blue, alpha = resources.read_pixel(self.handle, x, y)
  if not red and script_monitor.excuse(decode, self, y) then
    red, green, blue, alpha = resources.read_pixel(self.handle, x, y)
  end
  if not red then
    error(("%s: its pixels cannot be read: the cooked file is damaged"):format(self.path), 0)
  end
  return color(red, green, blue, alpha)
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
