-- Model files for specs. Unless it says otherwise, each holds the same sail: a triangle that faces
-- +Z, from the origin one metre along X and two up, with a texture upright on it.

local gltf = require("spec.support.gltf_files")
local little_endian = require("spec.support.image_files").little_endian

local model_files = {}

local function floats(numbers)
  return gltf.pack("float", numbers)
end

--- `options` may have `nodes`, `materials`, `images` (paths, or `{ bytes }` to embed), `samplers`,
--- and `meshes`: a list of `{ height =, material =, second_uvs = }`.
local function sail(options)
  local file = gltf.new()
  file.scene, file.nodes = 0, options.nodes or { { name = "Sail", mesh = 0 } }
  file.materials, file.samplers = options.materials, options.samplers
  file.extensionsUsed = options.extensions

  for _, mesh in ipairs(options.meshes or { { material = options.materials and 0 } }) do
    local attributes = {
      POSITION = file:accessor("VEC3", { 0, 0, 0, 1, 0, 0, 0, mesh.height or 2, 0 }),
      TEXCOORD_0 = file:accessor("VEC2", { 0, 1, 1, 1, 0, 0 }),
      TEXCOORD_1 = mesh.second_uvs and file:accessor("VEC2", mesh.second_uvs),
    }
    file:mesh({ attributes = attributes, indices = false, material = mesh.material })
  end
  for _, image in ipairs(options.images or {}) do
    local described = type(image) == "string" and { uri = image }
      or { bufferView = file:view(image[1]), mimeType = "image/png" }
    file:add(
      "textures",
      { source = file:add("images", described), sampler = options.samplers and 0 }
    )
  end
  return file
end

--- The text of a .gltf file, and the bytes of the buffer that it expects at `buffer_path`.
function model_files.gltf(buffer_path, options)
  local file = sail(options or {})
  return file:text(buffer_path), file.buffer
end

function model_files.glb(options)
  return sail(options or {}):glb()
end

--- A .glb whose one material has `image` as its colour map.
function model_files.textured_glb(image, samplers)
  local surface = { baseColorTexture = { index = 0 }, metallicFactor = 0 }
  local materials = { { name = "Cloth", pbrMetallicRoughness = surface } }
  return model_files.glb({ images = { image }, materials = materials, samplers = samplers })
end

model_files.OBJ = [[
mtllib sail.mtl
o Sail
v 0 0 0
v 1 0 0
v 0 2 0
vt 0 0
vt 1 0
vt 0 1
usemtl Cloth
f 1/1 2/2 3/3
]]

function model_files.mtl(image)
  return "newmtl Cloth\nKd 1 0.5 0\n" .. (image and "map_Kd " .. image .. "\n" or "")
end

model_files.STL = [[
solid Sail
facet normal 0 0 0
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 2 0
endloop
endfacet
endsolid Sail
]]

model_files.BINARY_STL = ("\0"):rep(80)
  .. little_endian(1, 4)
  .. floats({ 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0 })
  .. "\0\0"

local PLY_HEADER = [[
ply
format %s 1.0
element vertex 3
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face 1
property list uchar int vertex_indices
end_header
]]

--- Its corners are red, green and blue.
model_files.PLY = PLY_HEADER:format("ascii")
  .. "0 0 0 255 0 0\n1 0 0 0 255 0\n0 2 0 0 0 255\n3 0 1 2\n"

model_files.BINARY_PLY = PLY_HEADER:format("binary_little_endian")
  .. (floats({ 0, 0, 0 }) .. "\255\0\0")
  .. (floats({ 1, 0, 0 }) .. "\0\255\0")
  .. (floats({ 0, 2, 0 }) .. "\0\0\255")
  .. "\3\0\0\0\0\1\0\0\0\2\0\0\0"

local COLLADA = [[
<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="centimeter" meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="image"><init_from>%s</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON>
<newparam sid="surface"><surface type="2D"><init_from>image</init_from></surface></newparam>
<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
<technique sid="common"><lambert><diffuse><texture texture="sampler" texcoord="UV"/></diffuse>
</lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="cloth" name="Cloth"><instance_effect url="#effect"/></material>
</library_materials>
<library_geometries><geometry id="shape"><mesh>
<source id="points"><float_array id="xyz" count="9">0 0 0 100 0 0 0 0 200</float_array>
<technique_common><accessor source="#xyz" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<source id="map"><float_array id="st" count="6">0 0 1 0 0 1</float_array>
<technique_common><accessor source="#st" count="3" stride="2"><param name="S" type="float"/>
<param name="T" type="float"/></accessor></technique_common></source>
<vertices id="vertices"><input semantic="POSITION" source="#points"/></vertices>
<triangles material="cloth" count="1"><input semantic="VERTEX" source="#vertices" offset="0"/>
<input semantic="TEXCOORD" source="#map" offset="0" set="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="sail" name="Sail">
<instance_geometry url="#shape"><bind_material><technique_common>
<instance_material symbol="cloth" target="#cloth"/></technique_common></bind_material>
</instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
]]

--- In centimetres, with Z up.
function model_files.collada(image)
  return COLLADA:format(image)
end

local FBX = [[
; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXHeaderVersion: 1003
  FBXVersion: 7400
}
GlobalSettings:  {
  Version: 1000
  Properties70:  {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",10
  }
}
Objects:  {
  Geometry: 1, "Geometry::Sail", "Mesh" {
    Vertices: *9 {
      a: -5,0,0,5,0,0,-5,0,20
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
    LayerElementUV: 0 {
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *6 {
        a: 0,0,1,0,0,1
      }
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement:  {
        Type: "LayerElementUV"
        TypedIndex: 0
      }
      LayerElement:  {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::Sail", "Mesh" {
    Version: 232
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",5,0,0
    }
  }
  Material: 3, "Material::Cloth", "" {
    ShadingModel: "lambert"
    Properties70:  {
      P: "DiffuseColor", "Color", "", "A",0.8,0.8,0.8
    }
  }
  Texture: 4, "Texture::Cloth", "" {
    FileName: "%s"
    RelativeFilename: "%s"
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
}
]]

--- In decimetres, with Z up.
function model_files.fbx(image)
  return FBX:format(image, image)
end

return model_files
