-- Writes .glb models: a tree of nodes with meshes and plain materials, and clips that move them.
-- Run a generator from the checkout with `build/lluna --lua`, after adding "./?.lua" to its path.
--
--   local red = { name = "Red", color = { 0.9, 0.2, 0.1 } }
--   local sail = { material = red, positions = corners, indices = { 1, 2, 3 } }
--   gltf.write("boat.glb", { nodes = { { name = "Sail", mesh = { sail } } } })

local color = require("engine.core.math.color")
local ffi = require("ffi")
local files = require("engine.core.files")
local json = require("engine.core.json")

local gltf = {}

---@class art.Material Parts that are given the same table share one material.
---@field name string
---@field color number[] sRGB, as everywhere in Lluna.
---@field roughness? number 0.8 by default.
---@field metallic? number 0 by default.
---@field emissive? number[] sRGB.

---@class art.Part Triangles of one material, as `engine.mesh` takes them: flat numbers.
---@field material art.Material
---@field positions number[]
---@field indices integer[] From 1; the front is counter-clockwise.
---@field normals? number[] Without them the faces are flat.

---@class art.Node
---@field name string Unique in the model.
---@field position? number[]
---@field rotation? number[] A quaternion.
---@field scale? number[]
---@field mesh? art.Part[]
---@field children? art.Node[]

---@class art.Track Linear keys for one property of one node.
---@field node string
---@field property "position"|"rotation"|"scale"
---@field times number[]
---@field values number[] Flat: three numbers a key, or four for a rotation.

---@class art.Model
---@field nodes art.Node[]
---@field clips? { name: string, tracks: art.Track[] }[]

---@class art.GltfWriter
---@field document table
---@field bytes string
---@field places table<art.Material|string, integer> Of materials, and of nodes by name.

local COMPONENT_TYPES = { float = 5126, uint16_t = 5123 }
local TYPES = { [1] = "SCALAR", [3] = "VEC3", [4] = "VEC4" }
local MOST_VERTICES = 65535

--- Adds to one of the document's lists.
---@param writer art.GltfWriter
---@param list string
---@param item table
---@return integer place From 0.
local function add(writer, list, item)
  writer.document[list] = writer.document[list] or {}
  table.insert(writer.document[list], item)
  return #writer.document[list] - 1
end

---@param writer art.GltfWriter
---@param numbers number[]
---@param width integer How many make one item.
---@param c_type "float"|"uint16_t"
---@return integer accessor
local function add_numbers(writer, numbers, width, c_type)
  local array, min, max = ffi.new(c_type .. "[?]", #numbers, numbers), {}, {}
  for index = 0, #numbers - 1 do
    local axis = index % width + 1
    min[axis] = math.min(min[axis] or math.huge, array[index])
    max[axis] = math.max(max[axis] or -math.huge, array[index])
  end

  local bytes = ffi.string(array, ffi.sizeof(array))
  local view = { buffer = 0, byteOffset = #writer.bytes, byteLength = #bytes }
  writer.bytes = writer.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return add(writer, "accessors", {
    bufferView = add(writer, "bufferViews", view),
    componentType = COMPONENT_TYPES[c_type],
    count = #numbers / width,
    type = TYPES[width],
    min = min,
    max = max,
  })
end

---@param writer art.GltfWriter
---@param material art.Material
---@return integer
local function add_material(writer, material)
  local red, green, blue = color(unpack(material.color)):linear()
  writer.places[material] = writer.places[material]
    or add(writer, "materials", {
      name = material.name,
      emissiveFactor = material.emissive and { color(unpack(material.emissive)):linear() },
      pbrMetallicRoughness = {
        baseColorFactor = { red, green, blue, 1 },
        metallicFactor = material.metallic or 0,
        roughnessFactor = material.roughness or 0.8,
      },
    })
  return writer.places[material]
end

---@param writer art.GltfWriter
---@param part art.Part
---@return table primitive
local function add_part(writer, part)
  assert(#part.positions <= MOST_VERTICES * 3, "a part has more than 65,535 vertices")
  local indices = {}
  for place, index in ipairs(part.indices) do
    indices[place] = index - 1
  end
  return {
    material = add_material(writer, part.material),
    indices = add_numbers(writer, indices, 1, "uint16_t"),
    attributes = {
      POSITION = add_numbers(writer, part.positions, 3, "float"),
      NORMAL = part.normals and add_numbers(writer, part.normals, 3, "float"),
    },
  }
end

---@param writer art.GltfWriter
---@param nodes art.Node[]
---@return integer[] places
local function add_nodes(writer, nodes)
  local places = {}
  for index, node in ipairs(nodes) do
    local primitives = {}
    for place, part in ipairs(node.mesh or {}) do
      primitives[place] = add_part(writer, part)
    end
    places[index] = add(writer, "nodes", {
      name = node.name,
      translation = node.position,
      rotation = node.rotation,
      scale = node.scale,
      mesh = node.mesh and add(writer, "meshes", { name = node.name, primitives = primitives }),
      children = node.children and add_nodes(writer, node.children),
    })
    writer.places[node.name] = places[index]
  end
  return places
end

---@param writer art.GltfWriter
---@param name string
---@param tracks art.Track[]
local function add_clip(writer, name, tracks)
  local samplers, channels = {}, {}
  for index, track in ipairs(tracks) do
    local node = assert(writer.places[track.node], name .. " moves a missing node: " .. track.node)
    local path = track.property == "position" and "translation" or track.property
    samplers[index] = {
      input = add_numbers(writer, track.times, 1, "float"),
      output = add_numbers(writer, track.values, path == "rotation" and 4 or 3, "float"),
    }
    channels[index] = { sampler = index - 1, target = { node = node, path = path } }
  end
  add(writer, "animations", { name = name, samplers = samplers, channels = channels })
end

---@param number integer
---@return string
local function word(number)
  return ffi.string(ffi.new("uint32_t[1]", number), 4)
end

--- The same model always gives the same bytes.
---@param path string
---@param model art.Model
function gltf.write(path, model)
  local writer = { document = { asset = { version = "2.0" }, scene = 0 }, bytes = "", places = {} }
  add(writer, "scenes", { nodes = add_nodes(writer, model.nodes) })
  for _, clip in ipairs(model.clips or {}) do
    add_clip(writer, clip.name, clip.tracks)
  end
  add(writer, "buffers", { byteLength = #writer.bytes })

  local text = json.encode_line(writer.document)
  text = text .. (" "):rep(-#text % 4)
  local chunks = word(#text) .. "JSON" .. text .. word(#writer.bytes) .. "BIN\0" .. writer.bytes
  assert(files.write(path, "glTF" .. word(2) .. word(12 + #chunks) .. chunks))
end

return gltf
