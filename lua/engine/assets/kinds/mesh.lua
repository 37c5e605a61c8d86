-- Meshes: built in, a whole model, one node of a model, or made from Lua.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")
local expect = require("engine.core.expect")
local field = require("engine.core.schema.field")
local geometry = require("engine.assets.geometry")
local loading = require("engine.assets.loading")
local model = require("engine.assets.kinds.model")
local outlines = require("engine.native.outlines")
local primitives = require("engine.assets.primitives")
local resources = require("engine.native.resources")

local EXTRUSION = Schema.new("extrude", {
  outlines = field.array(field.array(field.vec2())),
  holes = field.array(field.array(field.vec2())),
  depth = field.number(1, { min = 0, max = 1e9 }),
})

---@class engine.MeshKind: engine.AssetKind
local mesh = {
  name = "mesh",
  inside = "model",
  whole = true,
  drawn = true,
  builtin = { missing = true },
  methods = {},
}

for name in pairs(primitives) do
  mesh.builtin[name] = true
end

---@param load engine.AssetLoad
---@return table members
function mesh.placeholder(load)
  local material = load:hold(cache.get("builtin:missing", "material"))
  return { handle = resources.store_mesh(load.previous.handle, primitives.cube(), material.handle) }
end

--- It draws as nothing.
---@return table members
function mesh.stand_in()
  return { handle = resources.store_mesh(nil, { positions = {}, normals = {}, indices = {} }) }
end

---@class engine.ReadMesh
---@field job engine.Job
---@field materials table<integer, engine.Asset> By their numbers in the model.
---@field used engine.Asset[] The same, in the order of the mesh's parts.
---@field variants? table<string, engine.Asset> What the model's variants draw in its place.

---@param load engine.AssetLoad
---@return engine.ReadMesh|true|nil read
---@return string? problem
function mesh.read(load)
  if load.builtin then
    return true
  end
  local owner, problem = model.owner(load)
  if not owner then
    return nil, problem
  end
  local section = not load.part and owner.contents.whole or owner.contents.meshes[load.part]
  if not section then
    return nil, "the model no longer has the mesh of a node that is in use"
  end

  local references = owner.materials
  local job
  job, problem = cooking.read_more(load, function(file)
    return load:wait(cooked.read_mesh(file, section.mesh, section.deformation))
  end)
  if not job then
    return nil, problem
  end

  local materials, used = {}, {}
  for _, index in ipairs(cooked.mesh_materials(job)) do
    materials[index] = load:hold(cache.find(references[index], "material"))
    used[#used + 1] = materials[index]
  end
  loading.use(load, used)

  local variants = section.variants and {}
  for name, reference in pairs(section.variants or {}) do
    variants[name] = load:hold(cache.find(reference, "mesh"))
  end
  return { job = job, materials = materials, used = used, variants = variants }
end

---@param load engine.AssetLoad
---@param read engine.ReadMesh
---@return table members
function mesh.commit(load, read)
  local handle = load.previous.handle
  if load.builtin == "missing" then
    return mesh.placeholder(load)
  elseif load.builtin then
    return { handle = resources.store_mesh(handle, primitives[load.builtin]()) }
  end
  return {
    handle = cooked.commit_mesh(handle, read.job, read.materials),
    materials = read.used,
    variant_meshes = read.variants,
  }
end

---@param members table
function mesh.unload(members)
  resources.destroy("mesh", members.handle)
end

--- Makes a mesh from arrays.
---@param description engine.MeshDescription
---@return engine.Asset
function mesh.make(description)
  return asset.make(mesh, { handle = resources.store_mesh(nil, geometry.check(description)) })
end

---@param noun string
---@param shapes engine.Vec2[][]
---@return number[][]
local function flatten(noun, shapes)
  local contours = {}
  for index, outline in ipairs(shapes) do
    if #outline < 3 then
      error(("%s %d has %d points, but needs at least 3"):format(noun, index, #outline), 0)
    end
    contours[index] = {}
    for place, point in ipairs(outline) do
      contours[index][2 * place - 1], contours[index][2 * place] = point:unpack()
    end
  end
  return contours
end

--- Makes a solid, or with no depth a flat shape, from outlines in the XY plane.
---@param description { outlines: engine.Vec2[][], holes: engine.Vec2[][]?, depth: number? }
---@return engine.Asset
function mesh.extrude(description)
  local values, problem = EXTRUSION:check(expect("the description", "table", description))
  if not values then
    error(problem, 0)
  end

  local contours, holes = flatten("outline", values.outlines), flatten("hole", values.holes)
  return asset.make(mesh, { handle = outlines.extrude(nil, contours, values.depth, holes) })
end

--- Replaces the geometry of a mesh made from Lua, wherever it is shown.
---@param self engine.Asset
---@param description engine.MeshDescription
function mesh.methods.set(self, description)
  if self.path then
    error(("%s cannot be changed; change engine.mesh(mesh:data())"):format(self.path), 0)
  end
  resources.store_mesh(self.handle, geometry.check(description))
  asset.count_memory(self)
  asset.touch()
end

--- A copy of the mesh's geometry, as `engine.mesh` and `set` take it, in flat arrays.
---@param self engine.Asset
---@return engine.MeshDescription
function mesh.methods.data(self)
  return geometry.describe(resources.read_mesh(self.handle))
end

return mesh
