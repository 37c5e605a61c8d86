-- Native meshes, textures and materials. Each `store_` function fills the handle it is given, or
-- makes one, so that reloading keeps a handle.

local ffi = require("ffi")
local library = require("engine.native.library")

local C = library.C

--- Flat arrays, already checked.
---@class engine.Geometry
---@field positions number[] Three a vertex.
---@field normals number[] Three a vertex.
---@field uvs? number[] Two a vertex.
---@field uvs2? number[] Likewise.
---@field colors? number[] Four a vertex, linear, 0 to 1.
---@field indices integer[] Three a triangle, counted from 1.

---@class engine.Sampling
---@field color_space "srgb"|"data"|"mask"|"normal"|"opacity"|"preview" Or else a use.
---@field filter "trilinear"|"linear"|"nearest"
---@field wrap_u "repeat"|"clamp"|"mirror"
---@field wrap_v "repeat"|"clamp"|"mirror"

--- The fields of ll_material_desc: linear colours, and texture handles.
---@alias engine.Surface table<string, number|boolean|number[]>

local resources = {}

resources.MAX_TEXTURE_SIZE = C.LL_TEXTURE_MAX_SIZE --[[@as integer]]
resources.BLEND_MODES = { "opaque", "alpha", "additive" }
resources.BLENDS = library.constants("LL_BLEND_", resources.BLEND_MODES)

local COLORS = { srgb = true, preview = true }
local USES = {
  srgb = C.LL_USE_COLOR,
  data = C.LL_USE_DATA,
  mask = C.LL_USE_MASK,
  normal = C.LL_USE_NORMAL,
  opacity = C.LL_USE_OPACITY,
  preview = C.LL_USE_PREVIEW,
}
local FILTERS = {
  trilinear = C.LL_FILTER_TRILINEAR,
  linear = C.LL_FILTER_LINEAR,
  nearest = C.LL_FILTER_NEAREST,
}
local WRAPS = { ["repeat"] = C.LL_WRAP_REPEAT, clamp = C.LL_WRAP_CLAMP, mirror = C.LL_WRAP_MIRROR }

--- A native pointer keeps nothing alive, so this holds the arrays of each description in use.
---@type table<ffi.cdata*, ffi.cdata*[]>
local pointed_at = setmetatable({}, { __mode = "k" })

---@param kind "mesh"|"texture"|"material"
---@param handle integer?
---@param desc any
---@return integer
local function store(kind, handle, desc)
  if not handle then
    return library.created(C["ll_" .. kind .. "_create"](desc))
  end
  library.check(C["ll_" .. kind .. "_set"](handle, desc))
  return handle
end

--- Destroys a resource. One that is already gone is left alone.
---@param kind string "mesh", "texture" or "material".
---@param handle integer
function resources.destroy(kind, handle)
  C["ll_" .. kind .. "_destroy"](handle)
end

--- What the native layer holds for a handle: an ll_mesh_desc, ll_texture_desc or ll_material_desc,
--- valid until the resource changes.
---@param kind "mesh"|"texture"|"material"
---@param handle integer
---@return any
function resources.describe(kind, handle)
  return library.found(C["ll_" .. kind .. "_get"](handle))
end

--- About how much memory a resource takes, with its copy on the GPU.
---@param kind string "mesh", "texture" or "material".
---@param handle integer
---@return number
function resources.bytes(kind, handle)
  local stored = resources.describe(kind --[[@as any]], handle)
  if kind == "texture" then
    return 2 * stored.width * stored.height * (stored.format == C.LL_FORMAT_FLOAT and 16 or 4)
  elseif kind == "mesh" then
    return 2 * (stored.vertex_count * ffi.sizeof("ll_vertex") + stored.index_count * 4)
  end
  return 2 * ffi.sizeof("ll_material_desc")
end

--- How many native handles of every kind are alive.
---@return integer
function resources.handle_count()
  return C.ll_handle_count()
end

---@param handle integer?
---@param desc any An ll_mesh_desc.
---@return integer handle
function resources.store_native_mesh(handle, desc)
  return store("mesh", handle, desc)
end

---@param handle integer?
---@param geometry engine.Geometry
---@param material? integer
---@return integer handle
function resources.store_mesh(handle, geometry, material)
  local positions, normals, uvs, uvs2, colors =
    geometry.positions, geometry.normals, geometry.uvs, geometry.uvs2, geometry.colors
  local vertex_count, index_count = #positions / 3, #geometry.indices

  local vertices = library.new("ll_vertex[?]", vertex_count)
  for index = 0, vertex_count - 1 do
    local vertex = vertices[index]
    for axis = 0, 2 do
      vertex.position[axis] = positions[index * 3 + axis + 1]
      vertex.normal[axis] = normals[index * 3 + axis + 1]
    end
    if uvs then
      vertex.uv[0], vertex.uv[1] = uvs[index * 2 + 1], uvs[index * 2 + 2]
    end
    if uvs2 then
      vertex.uv2[0], vertex.uv2[1] = uvs2[index * 2 + 1], uvs2[index * 2 + 2]
    end
    for channel = 0, 3 do
      vertex.color[channel] = colors and colors[index * 4 + channel + 1] * 255 + 0.5 or 255
    end
  end

  local indices = library.new("uint32_t[?]", index_count)
  for index = 1, index_count do
    indices[index - 1] = geometry.indices[index] - 1
  end

  local parts = library.new("ll_mesh_part[1]", { { 0, index_count, material or 0 } })
  local desc = library.new("ll_mesh_desc", vertices, indices, parts, vertex_count, index_count, 1)
  pointed_at[desc] = { vertices, indices, parts }
  return store("mesh", handle, desc)
end

--- A copy of a mesh's data.
---@param handle integer
---@return engine.Geometry
function resources.read_mesh(handle)
  local mesh = resources.describe("mesh", handle)
  local geometry = { positions = {}, normals = {}, uvs = {}, colors = {}, indices = {} }
  local uvs2 = {}
  for index = 0, mesh.vertex_count - 1 do
    local vertex = mesh.vertices[index]
    for axis = 0, 2 do
      geometry.positions[index * 3 + axis + 1] = vertex.position[axis]
      geometry.normals[index * 3 + axis + 1] = vertex.normal[axis]
    end
    geometry.uvs[index * 2 + 1], geometry.uvs[index * 2 + 2] = vertex.uv[0], vertex.uv[1]
    uvs2[index * 2 + 1], uvs2[index * 2 + 2] = vertex.uv2[0], vertex.uv2[1]
    if vertex.uv2[0] ~= 0 or vertex.uv2[1] ~= 0 then
      geometry.uvs2 = uvs2
    end
    for channel = 0, 3 do
      geometry.colors[index * 4 + channel + 1] = vertex.color[channel] / 255
    end
  end
  for index = 1, mesh.index_count do
    geometry.indices[index] = mesh.indices[index - 1] + 1
  end
  return geometry
end

---@class engine.Image
---@field width integer
---@field height integer
---@field pixels? string|ffi.cdata* RGBA, top row first.
---@field missing? boolean It stands in for a file.

---@param image engine.Image
---@param sampling engine.Sampling
---@return any desc An ll_texture_desc.
function resources.texture_desc(image, sampling)
  return library.new("ll_texture_desc", {
    width = image.width,
    height = image.height,
    format = COLORS[sampling.color_space] and C.LL_FORMAT_SRGB or C.LL_FORMAT_DATA,
    use = USES[sampling.color_space],
    filter = FILTERS[sampling.filter],
    wrap_u = WRAPS[sampling.wrap_u],
    wrap_v = WRAPS[sampling.wrap_v],
    pixels = image.pixels,
    missing = image.missing or false,
  })
end

---@param handle integer?
---@param image engine.Image
---@param sampling engine.Sampling
---@return integer handle
function resources.store_texture(handle, image, sampling)
  return store("texture", handle, resources.texture_desc(image, sampling))
end

--- Overwrites a rectangle of a texture that has a byte a channel.
---@param handle integer
---@param x integer
---@param y integer
---@param image engine.Image
function resources.write_texture(handle, x, y, image)
  library.check(C.ll_texture_write(handle, x, y, image.width, image.height, image.pixels))
end

local channels = library.new("double[4]")

--- The channels of a pixel inside the texture, where 1 is a byte's 255. Nil if it has a cooked
--- image that has not been read lately, or if that cannot be decoded.
---@param handle integer
---@param x integer
---@param y integer
---@param decodes? boolean
---@return number? red, number? green, number? blue, number? alpha
function resources.read_pixel(handle, x, y, decodes)
  if C.ll_texture_read_pixel(handle, x, y, decodes == true, channels) ~= C.LL_OK then
    return nil
  end
  return channels[0], channels[1], channels[2], channels[3]
end

--- A texture that has been drawn though its cooked image could not be read. Each is given once.
---@return integer? handle
function resources.next_unreadable_texture()
  local handle = tonumber(C.ll_texture_next_unreadable()) --[[@as integer]]
  return handle ~= 0 and handle or nil
end

--- How the GPU holds a cooked image.
---@param handle integer
---@param use string As a sampling's `color_space` has it.
---@return { format: string, bytes: number, compressed: boolean }?
function resources.texture_storage(handle, use)
  local storage = library.new("ll_storage")
  if C.ll_texture_storage(handle, USES[use], storage) ~= C.LL_OK then
    return nil
  end
  local format, bytes = ffi.string(storage.format), assert(tonumber(storage.bytes))
  return { format = format, bytes = bytes, compressed = storage.compressed }
end

--- All of a texture's pixels, as RGBA bytes.
---@param handle integer
---@return string? pixels
---@return string? message
function resources.read_pixels(handle)
  local texture = resources.describe("texture", handle)
  local size = texture.width * texture.height * 4
  local bytes = library.new("uint8_t[?]", size)
  local ok, message = library.result(C.ll_texture_read_bytes(handle, bytes))
  return ok and ffi.string(bytes, size), message
end

---@param handle integer?
---@param surface engine.Surface
---@param map_uvs? table<string, engine.MapUvs> By the maps' names in the surface.
---@return integer handle
function resources.store_material(handle, surface, map_uvs)
  local desc = library.new("ll_material_desc", surface)
  for name, uvs in pairs(map_uvs or {}) do
    desc.map_uvs[C["LL_MAP_" .. name:match("(.*)_map$"):upper()]] =
      { uvs.set, { uvs.scale:unpack() }, { uvs.offset:unpack() }, uvs.rotation }
  end
  return store("material", handle, desc)
end

return resources
