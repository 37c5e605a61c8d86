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
local loading = require("engine.assets.loading")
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
    return meta.textures or meta.nodes and {}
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
  local settings = entry.settings
  return { "model", ("scale=%.17g"):format(settings.scale), "up_axis=" .. settings.up_axis }
end

---@param entry engine.AssetEntry
---@param part string
---@return engine.StoredReference
local function part_of(entry, part)
  return { id = entry.id, path = entry.path, part = part }
end

--- The ids of a model's nodes. An export has settled them.
---@param load engine.AssetLoad
---@param cooked_nodes table[]
---@return string[] ids
---@return table<string, engine.KnownNode>? known For the .meta.
local function ids_of(load, cooked_nodes)
  if database.packed then
    local ids = {}
    for index, node in ipairs(cooked_nodes) do
      ids[index] = node.id
    end
    return ids
  end
  return node_ids(cooked_nodes, load.entry.meta.nodes or {}, function()
    load:pause()
  end)
end

---@param load engine.AssetLoad
---@param cooked_nodes table[]
---@param ids string[]
---@return engine.ModelNode[] nodes
---@return table<string, { mesh: integer, deformation: integer? }> sections By part.
local function read_nodes(load, cooked_nodes, ids)
  local entry, nodes, sections, meshes = load.entry, {}, {}, {}
  for index, node in ipairs(cooked_nodes) do
    load:pause()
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
---@return table<string, string> found The images' ids by the model's paths, for the .meta.
local function find_textures(load, materials)
  local entry, found, problems = load.entry, {}, {}
  for _, material in ipairs(materials) do
    for _, map in pairs(material.maps) do
      if map.path then
        load:pause()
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
        end
      end
    end
  end
  return problems, found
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

---@class engine.ReadModel
---@field members table
---@field known_nodes? table<string, engine.KnownNode>
---@field textures table<string, string>
---@field committed? boolean

---@param load engine.AssetLoad
---@return engine.ReadModel? read
---@return string? problem
function model.read(load)
  local description, problem = cooking.read(load, function(file)
    local job, cause = load:wait(cooked.read_description(file))
    if not job then
      return nil, cause
    end
    load:pause()
    return json.decode(cooked.bytes_of(job), "the cooked file")
  end)
  if not description then
    return nil, problem
  end

  local read, clips = {}, {}
  load:finally(function()
    motion.free_clips(not read.committed and clips or nil)
  end)
  problem = motion.read_clips(load, description.clips, clips)
  if problem then
    return nil, problem
  end

  local problems, ids
  problems, read.textures = find_textures(load, description.materials)
  ids, read.known_nodes = ids_of(load, description.nodes)
  local nodes, meshes = read_nodes(load, description.nodes, ids)
  local materials, material_parts = name_materials(load.entry, description.materials)
  motion.add_deformers(nodes, description.deformers)
  read.members = {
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
  load:pause()
  return read
end

---@param load engine.AssetLoad
---@param read engine.ReadModel
---@return table members
function model.commit(load, read)
  local entry = load.entry
  if entry.borrows_meta then
    entry.meta.textures = read.textures
  else
    database.remember(entry, "textures", read.textures)
  end
  if read.known_nodes then
    database.remember(entry, "nodes", read.known_nodes)
  end
  for _, problem in ipairs(read.members.problems) do
    asset.report(problem)
  end

  motion.free_clips(load.previous.clips)
  read.committed = true
  return read.members
end

--- Its nodes' meshes, each once.
---@param of engine.Asset
---@return engine.StoredReference[]
function model.parts(of)
  local meshes, seen = {}, {}
  for _, node in ipairs(of.nodes) do
    if node.mesh and not seen[node.mesh] then
      meshes[#meshes + 1], seen[node.mesh] = node.mesh, true
    end
  end
  return meshes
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
  local owner = load:follow(cache.find({ id = load.entry.id, path = load.entry.path }, "model"))
  if asset.loaded[owner] and assert(asset.last_load(owner)):is_stale() then
    loading.reload(owner)
  end
  loading.need(load, owner)
  return not owner.error and owner or nil, owner.error
end

return model
