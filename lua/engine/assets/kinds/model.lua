-- Models: a tree of nodes. Their meshes, materials and embedded images are assets of their own.

local asset = require("engine.assets.asset")
local blender = require("engine.assets.models.blender")
local cache = require("engine.assets.cache")
local clip_settings = require("engine.assets.models.clip_settings")
local colliders = require("engine.assets.models.colliders")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local extras = require("engine.assets.models.extras")
local loading = require("engine.assets.loading")
local log = require("engine.core.log")
local material_settings = require("engine.assets.models.material_settings")
local model_materials = require("engine.assets.models.materials")
local model_nodes = require("engine.assets.models.nodes")
local motion = require("engine.assets.models.motion")
local settings = require("engine.assets.models.settings")
local variants = require("engine.assets.models.variants")

---@class engine.ModelKind: engine.AssetKind
local model = {
  name = "model",
  extensions = { "glb", "gltf", "fbx", "obj", "dae", "stl", "ply", "blend" },
  converters = { blend = blender },
  text_extensions = { obj = true },
  placeable = true,
  links = function(meta)
    return meta.textures or meta.nodes and {}
  end,
  settings = settings.schema,
  importer = settings.importer,
}

---@class engine.ReadModel
---@field members table
---@field known_nodes? table<string, engine.KnownNode>
---@field textures table<string, string>
---@field mistakes string[] In its import settings.
---@field committed? boolean

--- Adds a problem for each map whose image is inside the model, and could not be read.
---@param path string
---@param description table
---@param problems string[]
local function add_damaged_images(path, description, problems)
  for _, material in ipairs(description.materials) do
    for _, map in pairs(material.maps) do
      local cause = description.images[map.image]
      if type(cause) == "string" then
        table.insert(
          problems,
          ("%s: its image %d cannot be used: %s"):format(path, map.image, cause)
        )
      end
    end
  end
end

---@param load engine.AssetLoad
---@return engine.ReadModel? read
---@return string? problem
function model.read(load)
  local description, problem = cooking.read(load, function(file)
    return cooking.describe(load, file)
  end)
  if not description then
    return nil, problem
  end

  local read, clips = {}, {}
  load:finally(function()
    motion.free_clips(not read.committed and clips or nil)
  end)
  local problems, ids
  problems, read.textures = model_materials.find_textures(load, description.materials)
  add_damaged_images(load.entry.path, description, problems)
  ids, read.known_nodes = model_nodes.ids(load, description.nodes)
  local nodes, meshes = model_nodes.read(load, description.nodes, ids)
  local materials, material_parts = model_materials.name(load.entry, description.materials)
  local variant_names, variant_meshes = variants.read(load.entry, description, nodes, meshes)
  extras.add_to_nodes(nodes, description)
  motion.add_deformers(nodes, description.deformers)
  colliders.add(load, description.nodes, nodes, meshes)
  problem = motion.read_clips(load, description.clips, nodes, clips)
  if problem then
    return nil, problem
  end

  local chosen = load.entry.settings
  read.mistakes = {}
  model_materials.check_normals(load, description.materials, read.mistakes)
  read.members = {
    nodes = nodes,
    variants = variant_names,
    variant_meshes = variant_meshes,
    extras = extras.read(description.extras, "the model", description.warnings),
    clips = clip_settings.apply(clips, chosen.clips, read.mistakes),
    source_clips = clips,
    materials = material_settings.apply(materials, chosen.materials, read.mistakes),
    own_materials = materials,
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

  for _, mistake in ipairs(read.mistakes) do
    table.insert(read.members.warnings, mistake)
    log.warning(("%s: %s"):format(entry.path, mistake))
  end

  motion.free_clips(load.previous.source_clips)
  read.committed = true
  return read.members
end

--- Its nodes' meshes, their variants and those of its colliders, each once.
---@param of engine.Asset
---@return engine.StoredReference[]
function model.parts(of)
  local meshes, seen = table.move(of.variant_meshes, 1, #of.variant_meshes, 1, {}), {}
  for _, node in ipairs(of.nodes) do
    if node.mesh and not seen[node.mesh] then
      meshes[#meshes + 1], seen[node.mesh] = node.mesh, true
    end
  end
  colliders.add_meshes(of.nodes, meshes, seen)
  return meshes
end

--- Its extras, its nodes' and its materials'.
---@param of engine.Asset
---@return any[]
function model.holds(of)
  local all = { of.extras }
  for _, node in ipairs(of.nodes) do
    all[#all + 1] = node.extras
  end
  for _, material in pairs(of.contents and of.contents.materials or {}) do
    all[#all + 1] = material.extras
  end
  return all
end

--- Those of its own materials that it draws.
---@param entry engine.AssetEntry
---@param description table
---@return engine.StoredReference[]
function model.named_parts(entry, description)
  local drawn, references, by_part = {}, model_materials.name(entry, description.materials)
  for _, reference in ipairs(references) do
    drawn[#drawn + 1] = not by_part[reference.part].unused and reference or nil
  end
  return drawn
end

---@param members table
function model.unload(members)
  motion.free_clips(members.source_clips)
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
  return {
    nodes = { node },
    variants = {},
    variant_meshes = {},
    clips = {},
    source_clips = {},
    materials = {},
    own_materials = {},
    warnings = {},
    problems = {},
  }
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
