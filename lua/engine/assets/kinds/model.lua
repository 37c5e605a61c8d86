-- Models: a tree of nodes. Their meshes, materials and embedded images are assets of their own.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local field = require("engine.core.schema.field")
local find_texture = require("engine.assets.texture_search")
local json = require("engine.core.json")
local motion = require("engine.assets.model_motion")
local node_ids = require("engine.assets.node_ids")

---@class engine.ModelNode
---@field id string
---@field name string
---@field parent? string An id.
---@field position number[]
---@field rotation number[]
---@field scale number[]
---@field mesh? engine.StoredReference|string
---@field deformer? table<string, any> The stored fields of its MeshDeformer.

--- A texture as a model's material uses it.
---@class engine.ModelMap
---@field path? string Of an image outside the model.
---@field image? integer Of one inside it.
---@field found? engine.StoredReference What `path` leads to.
---@field filter? string
---@field wrap_u? string
---@field wrap_v? string

---@class engine.ModelMaterial
---@field name string
---@field values table<string, any> As a .material file stores them.
---@field maps table<string, engine.ModelMap> By the material's field.

---@class engine.ModelKind: engine.AssetKind
local model = {
  name = "model",
  extensions = { "glb", "gltf", "fbx", "obj", "dae", "stl", "ply" },
  text_extensions = { obj = true },
  placeable = true,
  links = function(meta)
    return meta.textures or {}
  end,
  settings = Schema.new("ModelSettings", {
    scale = field.number(1, { min = 1e-6, max = 1e6, tooltip = "On top of the file's own unit" }),
    up_axis = field.enum(
      "file",
      { "file", "z" },
      { tooltip = "z stands up a model that lies flat" }
    ),
  }),
}

---@param entry engine.AssetEntry
---@return string[]
function model.importer(entry)
  return { "model", ("%.17g"):format(entry.settings.scale), entry.settings.up_axis }
end

---@param entry engine.AssetEntry
---@param part string
---@return engine.StoredReference
local function part_of(entry, part)
  return { id = entry.id, path = entry.path, part = part }
end

--- The ids of a model's nodes. An export has settled them.
---@param entry engine.AssetEntry
---@param cooked_nodes table[]
---@return string[]
local function ids_of(entry, cooked_nodes)
  if database.packed then
    local ids = {}
    for index, node in ipairs(cooked_nodes) do
      ids[index] = node.id
    end
    return ids
  end
  local ids, known = node_ids(cooked_nodes, entry.meta.nodes or {})
  database.remember(entry, "nodes", known)
  return ids
end

---@param entry engine.AssetEntry
---@param cooked_nodes table[]
---@return engine.ModelNode[] nodes
---@return table<string, { mesh: integer, deformation: integer? }> sections By part.
local function read_nodes(entry, cooked_nodes)
  local ids, nodes, sections, meshes = ids_of(entry, cooked_nodes), {}, {}, {}
  for index, node in ipairs(cooked_nodes) do
    -- Nodes that share a mesh name it alike, so that they are drawn together.
    if node.mesh then
      sections["mesh/" .. ids[index]] = { mesh = node.mesh, deformation = node.deformation }
      meshes[node.mesh] = meshes[node.mesh] or part_of(entry, "mesh/" .. ids[index])
    end
    nodes[index] = {
      id = ids[index],
      name = node.name ~= "" and node.name or (node.mesh and "Mesh" or "Node"),
      parent = ids[node.parent],
      position = node.position,
      rotation = node.rotation,
      scale = node.scale,
      mesh = meshes[node.mesh],
    }
  end
  return nodes, sections
end

---@param load engine.AssetLoad
---@param materials engine.ModelMaterial[]
---@return string[] problems
local function find_textures(load, materials)
  local entry, found, problems = load.entry, {}, {}
  for _, material in ipairs(materials) do
    for _, map in pairs(material.maps) do
      if map.path then
        local last_id = (entry.meta.textures or {})[map.path]
        local image = find_texture(entry, map.path, last_id)
        found[map.path] = image and image.id or last_id
        map.found = image and { id = image.id, path = image.path }
        if not image then
          load:watch_list()
          table.insert(
            problems,
            ("%s: its texture '%s' is not in the project"):format(entry.path, map.path)
          )
          asset.report(problems[#problems])
        end
      end
    end
  end
  if entry.borrows_meta then
    entry.meta.textures = found
  else
    database.remember(entry, "textures", found)
  end
  return problems
end

---@param entry engine.AssetEntry
---@param materials engine.ModelMaterial[]
---@return engine.StoredReference[] references
---@return table<string, engine.ModelMaterial> by_part
local function name_materials(entry, materials)
  local references, by_part = {}, {}
  for index, material in ipairs(materials) do
    local part, count = "material/" .. material.name, 1
    while by_part[part] do
      count = count + 1
      part = ("material/%s %d"):format(material.name, count)
    end
    references[index], by_part[part] = part_of(entry, part), material
  end
  return references, by_part
end

---@param file string
---@return table? description
---@return string? problem
local function read_description(file)
  local text, problem = cooked.description(file)
  if not text then
    return nil, problem
  end
  return json.decode(text, "the cooked file")
end

---@param load engine.AssetLoad
---@return table? members
---@return string? problem
function model.load(load)
  local description, problem = cooking.read(load, read_description)
  if not description then
    return nil, problem
  end

  local clips
  clips, problem = motion.load_clips(load, description.clips)
  if not clips then
    return nil, problem
  end
  motion.free_clips(load.previous.clips)

  local problems = find_textures(load, description.materials)
  local nodes, meshes = read_nodes(load.entry, description.nodes)
  local materials, material_parts = name_materials(load.entry, description.materials)
  motion.add_deformers(nodes, description.deformers)
  return {
    nodes = nodes,
    clips = clips,
    materials = materials,
    warnings = description.warnings,
    problems = problems,
    contents = {
      whole = { mesh = description.whole },
      meshes = meshes,
      materials = material_parts,
      images = description.images,
    },
  }
end

---@param members table
function model.unload(members)
  motion.free_clips(members.clips)
end

---@param load engine.AssetLoad
---@return table members
function model.placeholder(load)
  model.unload(load.previous)
  local node = {
    id = "0",
    name = "Missing",
    position = { 0, 0, 0 },
    rotation = { 0, 0, 0, 1 },
    scale = { 1, 1, 1 },
    mesh = "builtin:missing",
  }
  return { nodes = { node }, clips = {}, materials = {}, warnings = {}, problems = {} }
end

--- The up-to-date model that the mesh, material or texture being loaded is inside.
---@param load engine.AssetLoad
---@return engine.Asset? owner
---@return string? problem
function model.owner(load)
  local owner = load:follow(cache.get({ id = load.entry.id, path = load.entry.path }, "model"))
  if assert(asset.last_load(owner)):is_stale() then
    asset.reload(owner)
  end
  return not owner.error and owner or nil, owner.error
end

return model
