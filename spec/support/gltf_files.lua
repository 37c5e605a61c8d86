-- Builds glTF files for specs. A file's members are the document's own, and are numbered from 0
-- where they refer to one another.

local ffi = require("ffi")
local json = require("engine.core.json")
local little_endian = require("spec.support.image_files").little_endian

local gltf = {}

local COMPONENT_TYPES = {
  int8_t = 5120,
  uint8_t = 5121,
  int16_t = 5122,
  uint16_t = 5123,
  uint32_t = 5125,
  float = 5126,
}
local NEAREST = 9728
local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

--- A square of one metre that faces +Z, with an image upright on it.
gltf.POSITIONS = { -0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0 }
gltf.UVS = { 0, 1, 1, 1, 1, 0, 0, 0 }
gltf.INDICES = { 0, 1, 2, 0, 2, 3 }

local function padded(bytes, filler)
  return bytes .. filler:rep(-#bytes % 4)
end

function gltf.pack(stored, numbers)
  return ffi.string(ffi.new(stored .. "[?]", #numbers, numbers), #numbers * ffi.sizeof(stored))
end

function gltf.data_uri(type, bytes)
  local digits = bytes:gsub("..?.?", function(three)
    local a, b, c = three:byte(1, 3)
    local number, four = a * 65536 + (b or 0) * 256 + (c or 0), ""
    for place = 0, #three do
      local digit = bit.band(bit.rshift(number, 18 - 6 * place), 63) + 1
      four = four .. DIGITS:sub(digit, digit)
    end
    return four .. ("="):rep(4 - #four)
  end)
  return ("data:%s;base64,%s"):format(type, digits)
end

local File = {}
File.__index = File

function gltf.new()
  return setmetatable({ asset = { version = "2.0" }, buffer = "" }, File)
end

--- Appends to one of the document's arrays, and returns the item's number.
function File:add(array, item)
  self[array] = self[array] or {}
  table.insert(self[array], item)
  return #self[array] - 1
end

function File:view(bytes, stride)
  local view = { buffer = 0, byteOffset = #self.buffer, byteLength = #bytes, byteStride = stride }
  self.buffer = padded(self.buffer .. bytes, "\0")
  return self:add("bufferViews", view)
end

--- With no `numbers` it has four items and no view.
function File:accessor(type, numbers, stored, normalized)
  stored = stored or "float"
  return self:add("accessors", {
    bufferView = numbers and self:view(gltf.pack(stored, numbers)),
    componentType = COMPONENT_TYPES[stored],
    count = numbers and #numbers / WIDTHS[type] or 4,
    type = type,
    normalized = normalized,
  })
end

--- A mesh of one primitive. What that leaves out is the square's; `indices` may be false.
function File:mesh(primitive, mesh)
  primitive, mesh = primitive or {}, mesh or {}
  local attributes = primitive.attributes or {}
  attributes.POSITION = attributes.POSITION or self:accessor("VEC3", gltf.POSITIONS)
  attributes.TEXCOORD_0 = attributes.TEXCOORD_0 or self:accessor("VEC2", gltf.UVS)
  primitive.attributes = attributes
  if primitive.indices == nil then
    primitive.indices = self:accessor("SCALAR", gltf.INDICES, "uint16_t")
  end
  primitive.indices = primitive.indices or nil
  mesh.primitives = { primitive }
  return self:add("meshes", mesh)
end

--- Of an image file's bytes, unfiltered.
function File:texture(bytes)
  local image = self:add("images", { bufferView = self:view(bytes), mimeType = "image/png" })
  local sampler = self:add("samplers", { magFilter = NEAREST })
  return self:add("textures", { source = image, sampler = sampler })
end

--- Its nodes are the first mesh's alone, and its scene their tops, unless it has some.
local function document_of(file)
  local document = {}
  for key, value in pairs(file) do
    document[key] = key ~= "buffer" and value or nil
  end
  document.nodes = file.nodes or { { name = "Square", mesh = 0 } }
  document.buffers = { { byteLength = #file.buffer } }

  local roots, is_child = {}, {}
  for index, node in ipairs(document.nodes) do
    for _, child in ipairs(node.children or {}) do
      is_child[child] = true
    end
    roots[#roots + 1] = not is_child[index - 1] and index - 1 or nil
  end
  document.scenes = file.scenes or { { nodes = roots } }
  return document
end

--- The text of a .gltf, with its buffer inside unless `uri` names a file for that.
function File:text(uri)
  local document = document_of(self)
  document.buffers[1].uri = uri or gltf.data_uri("application/octet-stream", self.buffer)
  return json.encode(document)
end

function File:glb()
  local text = padded(json.encode(document_of(self)), " ")
  local chunks = little_endian(#text, 4) .. "JSON" .. text
  chunks = chunks .. little_endian(#self.buffer, 4) .. "BIN\0" .. self.buffer
  return "glTF\2\0\0\0" .. little_endian(12 + #chunks, 4) .. chunks
end

return gltf
