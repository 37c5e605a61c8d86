-- The sail of the other model files as a binary FBX: in centimetres, with Z up.

local ffi = require("ffi")
local little_endian = require("spec.support.image_files").little_endian

local HEADER = "Kaydara FBX Binary  \0\26\0" .. little_endian(7400, 4)
local END_OF_LIST = ("\0"):rep(13)

local function text(value)
  return "S" .. little_endian(#value, 4) .. value
end

local function id(value)
  return "L" .. little_endian(value, 4) .. "\0\0\0\0"
end

local function array(code, ctype, numbers)
  local data = ffi.new(ctype .. "[?]", #numbers, numbers)
  local size = ffi.sizeof(data)
  local counts = little_endian(#numbers, 4) .. "\0\0\0\0" .. little_endian(size, 4)
  return code .. counts .. ffi.string(data, size)
end

--- A node is `{ name, properties, child... }`, and starts with the offset of its own end.
local function encode(node, offset)
  local name, properties = node[1], table.concat(node[2])
  local body = little_endian(#node[2], 4) .. little_endian(#properties, 4)
  body = body .. string.char(#name) .. name .. properties
  for index = 3, #node do
    body = body .. encode(node[index], offset + 4 + #body)
  end
  body = body .. (node[3] and END_OF_LIST or "")
  return little_endian(offset + 4 + #body, 4) .. body
end

local function setting(name, value)
  local number = "I" .. little_endian(value, 4)
  return { "P", { text(name), text("int"), text("Integer"), text(""), number } }
end

local function object(class, number, name, kind, ...)
  return { class, { id(number), text(name .. "\0\1" .. class), text(kind) }, ... }
end

return function(image)
  local version = { "Version", { "I" .. little_endian(100, 4) } }
  local settings = { "Properties70", {}, setting("UpAxis", 2), setting("FrontAxis", 1) }
  settings[#settings + 1] = setting("FrontAxisSign", -1)

  local function layer(name, mapping, reference, values)
    return {
      name,
      { "I\0\0\0\0" },
      { "MappingInformationType", { text(mapping) } },
      { "ReferenceInformationType", { text(reference) } },
      values,
    }
  end
  local function element(name)
    return { "LayerElement", {}, { "Type", { text(name) } }, { "TypedIndex", { "I\0\0\0\0" } } }
  end
  local uvs = { "UV", { array("d", "double", { 0, 0, 1, 0, 0, 1 }) } }
  local materials = { "Materials", { array("i", "int32_t", { 0 }) } }
  local geometry = object(
    "Geometry",
    1,
    "Sail",
    "Mesh",
    { "Vertices", { array("d", "double", { 0, 0, 0, 100, 0, 0, 0, 0, 200 }) } },
    { "PolygonVertexIndex", { array("i", "int32_t", { 0, 1, -3 }) } },
    layer("LayerElementUV", "ByPolygonVertex", "Direct", uvs),
    layer("LayerElementMaterial", "AllSame", "IndexToDirect", materials),
    { "Layer", { "I\0\0\0\0" }, element("LayerElementUV"), element("LayerElementMaterial") }
  )

  local file = HEADER
  for _, node in ipairs({
    { "FBXHeaderExtension", {}, { "FBXVersion", { "I" .. little_endian(7400, 4) } } },
    { "GlobalSettings", {}, settings },
    {
      "Objects",
      {},
      geometry,
      object("Model", 2, "Sail", "Mesh", version),
      object("Material", 3, "Cloth", "", version),
      object("Texture", 4, "Cloth", "", { "RelativeFilename", { text(image) } }),
    },
    {
      "Connections",
      {},
      { "C", { text("OO"), id(2), id(0) } },
      { "C", { text("OO"), id(1), id(2) } },
      { "C", { text("OO"), id(3), id(2) } },
      { "C", { text("OP"), id(4), id(3), text("DiffuseColor") } },
    },
  }) do
    file = file .. encode(node, #file)
  end
  return file .. END_OF_LIST
end
