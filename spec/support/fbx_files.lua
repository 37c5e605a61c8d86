-- Builds FBX files for specs, as binary or as text. They are in metres unless they say otherwise.

local deflated = require("spec.support.image_files").deflated
local ffi = require("ffi")

local fbx = {}

local TICKS_A_SECOND = 46186158000
local C_TYPES = { i = "int32_t", l = "int64_t", f = "float", d = "double" }

fbx.BLENDER = "Blender (stable FBX IO) - 3.4.1 - 4.37.1"

--- The flags of a curve's keys.
fbx.KEY = {
  step = 0x2,
  step_next = 0x102,
  linear = 0x4,
  automatic = 0x2108,
  flat_ends = 0x6108,
  tcb = 0x208,
  user = 0x408,
  weighted = 0x3000408,
}

--- A record is `{ name, values, child... }`. A value is a string, a double, or one of these.
local function int(number)
  return { type = "I", number }
end

local function long(number)
  return { type = "L", number }
end

local function array(type, numbers)
  return { type = type, items = numbers }
end

function fbx.record(name, value)
  local is_whole = type(value) == "number" and value % 1 == 0
  return { name, { is_whole and int(value) or value } }
end

function fbx.numbers(name, type, numbers)
  return { name, { array(type, numbers) } }
end

local WHOLE = { Axis = true, Sign = true, Type = true, Order = true }

--- By name: a number, text, vector, or `{ user = value, type = }` for one that the artist added.
local function properties(given)
  local names, record = {}, { "Properties70", {} }
  for name in pairs(given or {}) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local value, flags, kind = given[name], "A", nil
    if type(value) == "table" and value.user then
      value, flags, kind = value.user, "A+U", value.type
    end
    local values = type(value) == "table" and value or { value }
    if name:find("^Local") then
      kind, values = "KTime", { long(value * TICKS_A_SECOND) }
    elseif WHOLE[name:match("%u%l+$")] then
      kind, values = "int", { int(value) }
    end
    kind = kind or values[2] and "Vector3D" or type(value) == "string" and "KString" or "double"
    record[#record + 1] = { "P", { name, kind, "", flags, unpack(values) } }
  end
  return record
end

local File = {}
File.__index = File

--- `settings` are the file's global ones. `header` may have `creator`, `program` and `version`.
function fbx.new(settings, header)
  settings, header = settings or {}, header or {}
  settings.UnitScaleFactor = settings.UnitScaleFactor or 100
  local file = {
    version = header.version or 7400,
    objects = { "Objects", {} },
    connections = { "Connections", {} },
  }
  local info = properties({ ["Original|ApplicationName"] = header.program })
  file.records = {
    {
      "FBXHeaderExtension",
      {},
      fbx.record("FBXVersion", file.version),
      fbx.record("Creator", header.creator or "FBX SDK"),
      { "SceneInfo", {}, info },
    },
    { "GlobalSettings", {}, properties(settings) },
    file.objects,
    file.connections,
  }
  return setmetatable(file, File)
end

--- A file as Blender writes it: in centimetres, which its top nodes are to make up for.
function fbx.blender()
  return fbx.new({ UnitScaleFactor = 1 }, { creator = fbx.BLENDER })
end

--- Adds an object, and returns its id.
function File:add(type, name, kind, given, ...)
  local id = #self.objects
  local label = { type = "name", name = name, class = type }
  table.insert(self.objects, { type, { long(id), label, kind }, properties(given), ... })
  return id
end

function File:link(source, target, property)
  local values = { property and "OP" or "OO", long(source), long(target), property }
  table.insert(self.connections, { "C", values })
  return source
end

function File:node(name, given, parent, kind)
  local id = self:add("Model", name, kind or "Null", given, fbx.record("Version", 232))
  return self:link(id, parent or 0)
end

--- A layer of values, one for each corner unless `mapping` says otherwise.
function fbx.layer(type, values, options)
  options = options or {}
  local indexed = type == "Material"
  return {
    "LayerElement" .. type,
    { int(options.index or 0) },
    fbx.record("Name", options.name or ""),
    fbx.record("MappingInformationType", options.mapping or "ByPolygonVertex"),
    fbx.record("ReferenceInformationType", indexed and "IndexToDirect" or "Direct"),
    fbx.numbers(type == "UV" and type or type .. "s", indexed and "i" or "d", values),
  }
end

--- Its `points` and `polygons`, with records such as layers in its array part. By default it is a
--- sail: a triangle from the origin, one along X and two along Y.
function File:geometry(given)
  given = given or {}
  local records = {
    fbx.numbers("Vertices", "d", given.points or { 0, 0, 0, 1, 0, 0, 0, 2, 0 }),
    fbx.numbers("PolygonVertexIndex", "i", given.polygons or { 0, 1, -3 }),
  }
  for _, record in ipairs(given) do
    records[#records + 1] = record
    if record[1]:find("^LayerElement") then
      local element =
        { "LayerElement", {}, fbx.record("Type", record[1]), { "TypedIndex", record[2] } }
      records[#records + 1] = { "Layer", record[2], element }
    end
  end
  return self:add("Geometry", "", "Mesh", nil, unpack(records))
end

--- A node with a geometry. Returns both.
function File:mesh(name, given, parent, geometry)
  local node = self:node(name, given, parent, "Mesh")
  return node, self:link(geometry or self:geometry(), node)
end

--- `maps` has for each property an image's path, or its `path` and its texture's properties.
function File:material(node, name, given, maps)
  local material = self:link(self:add("Material", name, "", given), node)
  for property, map in pairs(maps or {}) do
    local path, others = type(map) == "string" and map or map.path, {}
    for key, value in pairs(type(map) == "table" and map or {}) do
      others[key] = key ~= "path" and value or nil
    end
    local texture = self:add("Texture", "", "", others, fbx.record("RelativeFilename", path))
    self:link(texture, material, property)
  end
  return material
end

--- Each of `bones` is `{ node, points, weights, matrix }`, with the matrix from the mesh to it.
function File:skin(geometry, bones, ...)
  local skin = self:link(self:add("Deformer", "", "Skin", nil, ...), geometry)
  for _, bone in ipairs(bones) do
    local cluster = self:add(
      "Deformer",
      "",
      "Cluster",
      nil,
      fbx.numbers("Indexes", "i", bone[2]),
      fbx.numbers("Weights", "d", bone[3]),
      fbx.numbers("Transform", "d", bone[4]),
      bone[5] and fbx.numbers("TransformLink", "d", bone[5])
    )
    self:link(bone[1], self:link(cluster, skin))
  end
end

function fbx.translation(x, y, z)
  return { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1 }
end

--- A blend shape's channel. Each of `shapes` is `{ name, point, change, stop }`.
function File:channel(geometry, percent, shapes)
  local stops = {}
  for index, shape in ipairs(shapes) do
    stops[index] = shape[4] or 100
  end
  local weights = fbx.numbers("FullWeights", "d", stops)
  local rest = fbx.record("DeformPercent", percent)
  local channel = self:add("Deformer", "", "BlendShapeChannel", nil, rest, weights)
  self:link(channel, self:link(self:add("Deformer", "", "BlendShape"), geometry))
  for _, shape in ipairs(shapes) do
    local points = fbx.numbers("Indexes", "i", { shape[2] })
    local changes = fbx.numbers("Vertices", "d", shape[3])
    self:link(self:add("Geometry", shape[1], "Shape", nil, points, changes), channel)
  end
  return channel
end

--- Returns its first layer, and itself.
function File:take(name, start, stop)
  local take = self:add("AnimationStack", name, "", { LocalStart = start, LocalStop = stop })
  return self:animation_layer(take), take
end

function File:animation_layer(take, given)
  return self:link(self:add("AnimationLayer", "", "", given), take)
end

--- `curves` has by part ("X") a time and a value for each key, and may have their `flags`, the four
--- numbers of their `data`, and an `extra` record.
function File:animate(layer, object, property, curves)
  local node = self:link(self:add("AnimationCurveNode", "", ""), layer)
  self:link(node, object, property)
  for part, keys in pairs(curves) do
    local times, values = {}, {}
    for index = 1, #keys / 2 do
      times[index], values[index] = keys[2 * index - 1] * TICKS_A_SECOND, keys[2 * index]
    end
    local data = fbx.numbers("KeyAttrDataFloat", "f", keys.data or { 0, 0, 0, 0 })
    data[2][1].as_bits = true
    local curve = self:add(
      "AnimationCurve",
      "",
      "",
      nil,
      fbx.numbers("KeyTime", "l", times),
      fbx.numbers("KeyValueFloat", "f", values),
      fbx.numbers("KeyAttrFlags", "i", { keys.flags or fbx.KEY.linear }),
      data,
      fbx.numbers("KeyAttrRefCount", "i", { #times }),
      keys.extra
    )
    self:link(curve, node, "d|" .. part)
  end
end

local function pack(type, numbers)
  local packed = ffi.new(C_TYPES[type] .. "[?]", #numbers, numbers)
  return ffi.string(packed, ffi.sizeof(packed))
end

--- The float that holds a key's two weights.
function fbx.weights(after, before_next)
  return ffi.cast("float *", pack("i", { after * 10000 + before_next * 10000 * 65536 }))[0]
end

local function binary_value(value)
  if type(value) == "number" then
    return "D" .. pack("d", { value })
  elseif type(value) == "string" then
    return "S" .. pack("i", { #value }) .. value
  elseif value.name then
    return binary_value(value.name .. "\0\1" .. value.class)
  elseif value.items then
    local bytes = deflated(pack(value.type, value.items))
    return value.type .. pack("i", { #value.items, 1, #bytes }) .. bytes
  end
  return value.type .. pack(value.type:lower(), value)
end

--- It starts with the offset of its own end.
local function binary_record(record, offset, wide)
  local values = {}
  for index, value in ipairs(record[2]) do
    values[index] = binary_value(value)
  end
  local bytes, size = table.concat(values), wide == "l" and 8 or 4
  local body = pack(wide, { #values, #bytes }) .. string.char(#record[1]) .. record[1] .. bytes
  for index = 3, #record do
    body = body .. binary_record(record[index], offset + size + #body, wide)
  end
  body = body .. (record[3] and ("\0"):rep(3 * size + 1) or "")
  return pack(wide, { offset + size + #body }) .. body
end

function File:binary()
  local bytes = "Kaydara FBX Binary  \0\26\0" .. pack("i", { self.version })
  local is_wide = self.version >= 7500
  for _, record in ipairs(self.records) do
    bytes = bytes .. binary_record(record, #bytes, is_wide and "l" or "i")
  end
  return bytes .. ("\0"):rep(is_wide and 25 or 13)
end

local function text_value(value)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) == "string" or value.name then
    return ('"%s"'):format(type(value) == "string" and value or value.class .. "::" .. value.name)
  elseif not value.items then
    return ("%.0f"):format(value[1])
  end
  local items, bytes = {}, pack(value.type, value.items)
  for index, item in ipairs(value.items) do
    items[index] = text_value(value.as_bits and ffi.cast("int32_t *", bytes)[index - 1] or item)
  end
  return ("*%d {\n a: %s\n}"):format(#items, table.concat(items, ","))
end

local function text_record(record)
  local values, children = {}, {}
  for index, value in ipairs(record[2]) do
    values[index] = text_value(value)
  end
  for index = 3, #record do
    children[index - 2] = text_record(record[index])
  end
  local is_list = record[3] or not values[1]
  local list = is_list and " {\n" .. table.concat(children) .. "}" or ""
  return ("%s: %s%s\n"):format(record[1], table.concat(values, ", "), list)
end

function File:text()
  local text = "; FBX project file\n"
  for _, record in ipairs(self.records) do
    text = text .. text_record(record)
  end
  return text
end

--- The sail of model_files, as binary: in centimetres, with Z up.
function fbx.sail(image)
  local file = fbx.new({ UnitScaleFactor = 1, UpAxis = 2, FrontAxis = 1, FrontAxisSign = -1 })
  local geometry = file:geometry({
    points = { 0, 0, 0, 100, 0, 0, 0, 0, 200 },
    fbx.layer("UV", { 0, 0, 1, 0, 0, 1 }),
  })
  file:material(file:mesh("Sail", nil, nil, geometry), "Cloth", nil, { DiffuseColor = image })
  return file:binary()
end

return fbx
