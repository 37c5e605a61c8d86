-- Animated model files for specs.

local ffi = require("ffi")
local json = require("engine.core.json")

local animated_files = {}

local TYPES = { "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" }
local COMPONENT_TYPES = { float = 5126, uint16_t = 5123 }

local function translation(x)
  return 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1
end

--- The files of assets/arm.gltf. Its unlit mesh "Skin" is a strip from x = 0 to 2, half a metre
--- wide about y = 0. The near end follows the bone "Shoulder", at the origin, and the far end
--- "Elbow", at x = 1. The morph target "wide" doubles its width.
---
--- `clips` maps names to lists of `{ node, path, interpolation, times, values }`.
--- With more `segments` than 1, the weights blend along the strip, and "wide" makes a bulge.
function animated_files.arm(clips, segments)
  local document, buffer = { bufferViews = {}, accessors = {}, animations = {} }, ""
  local function accessor(width, numbers, ctype)
    ctype = ctype or "float"
    local bytes =
      ffi.string(ffi.new(ctype .. "[?]", #numbers, numbers), #numbers * ffi.sizeof(ctype))
    table.insert(document.bufferViews, { buffer = 0, byteOffset = #buffer, byteLength = #bytes })
    buffer = buffer .. bytes
    table.insert(document.accessors, {
      bufferView = #document.accessors,
      componentType = COMPONENT_TYPES[ctype],
      count = #numbers / width,
      type = TYPES[width],
    })
    return #document.accessors - 1
  end

  local positions, normals, joints, weights, widening, indices = {}, {}, {}, {}, {}, {}
  local function append(list, ...)
    table.move({ ... }, 1, select("#", ...), #list + 1, list)
  end
  segments = segments or 1
  for ring = 0, segments do
    local share, first = ring / segments, 2 * ring
    for y = -0.25, 0.25, 0.5 do
      append(positions, 2 * share, y, 0)
      append(normals, 0, 0, 1)
      append(joints, 0, 1, 0, 0)
      append(weights, 1 - share, share, 0, 0)
      append(widening, 0, y * (1 + 2 * math.sin(math.pi * share)), 0)
    end
    if ring < segments then
      append(indices, first, first + 2, first + 1, first + 1, first + 2, first + 3)
    end
  end

  local primitive = {
    attributes = {
      POSITION = accessor(3, positions),
      NORMAL = accessor(3, normals),
      JOINTS_0 = accessor(4, joints, "uint16_t"),
      WEIGHTS_0 = accessor(4, weights),
    },
    targets = { { POSITION = accessor(3, widening) } },
    indices = accessor(1, indices, "uint16_t"),
    material = 0,
  }
  local binds = { translation(0) }
  table.move({ translation(-1) }, 1, 16, 17, binds)

  document.asset, document.scene, document.scenes = { version = "2.0" }, 0, { { nodes = { 2, 0 } } }
  document.nodes = {
    { name = "Shoulder", children = { 1 } },
    { name = "Elbow", translation = { 1, 0, 0 } },
    { name = "Skin", mesh = 0, skin = 0 },
  }
  document.skins = { { joints = { 0, 1 }, inverseBindMatrices = accessor(16, binds) } }
  document.meshes = { { primitives = { primitive }, extras = { targetNames = { "wide" } } } }
  document.extensionsUsed = { "KHR_materials_unlit" }
  document.materials =
    { { doubleSided = true, extensions = { KHR_materials_unlit = { on = true } } } }

  local nodes, widths = { Shoulder = 0, Elbow = 1, Skin = 2 }, { rotation = 4, weights = 1 }
  for name, tracks in pairs(clips) do
    local clip = { name = name, channels = {}, samplers = {} }
    for index, track in ipairs(tracks) do
      local node, path, interpolation, times, values = unpack(track)
      clip.channels[index] = { sampler = index - 1, target = { node = nodes[node], path = path } }
      clip.samplers[index] = {
        interpolation = interpolation,
        input = accessor(1, times),
        output = accessor(widths[path] or 3, values),
      }
    end
    table.insert(document.animations, clip)
  end

  document.buffers = { { uri = "arm.bin", byteLength = #buffer } }
  return { ["assets/arm.gltf"] = json.encode(document), ["assets/arm.bin"] = buffer }
end

--- A Collada file whose node "Lift" rises 4 m in 2 s.
animated_files.COLLADA = [[
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<library_animations><animation id="rise" name="rise">
  <source id="t"><float_array id="ta" count="2">0 2</float_array><technique_common>
    <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor>
  </technique_common></source>
  <source id="y"><float_array id="ya" count="2">0 4</float_array><technique_common>
    <accessor source="#ya" count="2"><param name="Y" type="float"/></accessor>
  </technique_common></source>
  <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#y"/>
  </sampler>
  <channel source="#s" target="Lift/place.Y"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
  <node id="Lift" name="Lift"><translate sid="place">0 0 0</translate></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
]]

return animated_files
