-- Sections of cooked files, and content hashes. Each `read_` function gives an unstarted job.

local ffi = require("ffi")
local jobs = require("engine.native.jobs")
local library = require("engine.native.library")
local resources = require("engine.native.resources")

local C = library.C

local cooked = {}

---@alias engine.TextureReader "material"|"cutout"|"shader"

local READERS = library.constants("LL_READER_", { "material", "cutout", "shader" })

---@param hash any A uint64_t.
---@return string
local function hex(hash)
  return bit.tohex(hash, 16)
end

--- Sixteen hex digits that depend on every byte.
---@param bytes string
---@return string
function cooked.hash(bytes)
  return hex(C.ll_hash(bytes, #bytes))
end

--- `cooked.hash` of a file's contents.
---@param file string
---@return string? hash
---@return string? message
function cooked.hash_file(file)
  local hash = library.new("uint64_t[1]")
  local ok, message = library.result(C.ll_hash_file(file, hash))
  return ok and hex(hash[0]), message
end

---@param file string
---@return engine.Job
function cooked.read_hash(file)
  return jobs.started(C.ll_file_hash_read(file))
end

--- What `read_hash` came to, as `hash_file` gives it; nil if the file cannot be read.
---@param job engine.Job
---@return string?
function cooked.hash_of(job)
  local file = C.ll_file_of(job.handle)
  return file ~= nil and hex(file.hash) or nil
end

--- Reads the whole of any file.
---@param file string
---@return engine.Job
function cooked.read_file(file)
  return jobs.started(C.ll_file_read(file))
end

--- Reads the JSON text that describes a cooked file's other sections.
---@param file string
---@return engine.Job
function cooked.read_description(file)
  return jobs.started(C.ll_section_read(file, 0, C.LL_COOKED_TEXT))
end

--- What either of those has read. It ends the job, and raises if that failed.
---@param job engine.Job
---@return string
function cooked.bytes_of(job)
  local file = library.found(C.ll_file_of(job.handle))
  local bytes = ffi.string(file.bytes, file.size)
  job:cancel()
  return bytes
end

--- A cooked file's description, at once.
---@param file string
---@return string? text
---@return string? message
function cooked.description(file)
  local job = cooked.read_description(file)
  local ok, message = job:wait()
  local text = ok and cooked.bytes_of(job)
  job:cancel()
  return text, message
end

--- The bytes of a cooked file, with another description.
---@param file string
---@param description string
---@return string? bytes
---@return string? message
function cooked.copy(file, description)
  local copy = C.ll_cooked_copy(file, description)
  if copy == nil then
    return nil, library.last_error()
  end
  local bytes = ffi.string(copy.bytes, copy.size)
  C.ll_cooked_free(copy)
  return bytes
end

---@param file string
---@param section integer
---@param deformation integer? The section with its bones and morph targets.
---@return engine.Job
function cooked.read_mesh(file, section, deformation)
  return jobs.started(C.ll_mesh_read(file, section, deformation or 0))
end

---@param job engine.Job
---@return any parts
---@return integer count
local function parts_of(job)
  local count = library.new("uint32_t[1]")
  return library.found(C.ll_mesh_parts_of(job.handle, count)), count[0]
end

--- The numbers, from 1, of the materials that a mesh which has been read uses.
---@param job engine.Job
---@return integer[]
function cooked.mesh_materials(job)
  local used, parts, count = {}, parts_of(job)
  for index = 0, count - 1 do
    local part = parts[index]
    used[#used + 1] = part.index_count > 0 and tonumber(part.material) + 1 or nil
  end
  return used
end

--- Fills a mesh, or makes one.
---@param handle integer?
---@param job engine.Job
---@param materials table<integer, { handle: integer }> By those numbers.
---@return integer handle
function cooked.commit_mesh(handle, job, materials)
  local parts, count = parts_of(job)
  for index = 0, count - 1 do
    local material = materials[tonumber(parts[index].material) + 1]
    parts[index].material = material and material.handle or 0
  end
  return library.created(C.ll_mesh_commit(handle or 0, job.handle))
end

---@param file string
---@param section integer
---@return engine.Job
function cooked.read_clip(file, section)
  return jobs.started(C.ll_section_read(file, section, C.LL_COOKED_MOTION))
end

---@param job engine.Job
---@return integer? clip
---@return string? message
function cooked.commit_clip(job)
  local file = library.found(C.ll_file_of(job.handle))
  local clip = C.ll_clip_create(file.bytes, file.size)
  job:cancel()
  if clip == 0 then
    return nil, library.last_error()
  end
  return library.created(clip)
end

--- Checks a cooked image, and looks for the mipmaps that a texture needs of it.
---@param file string
---@param sampling engine.Sampling
---@param how? { reader: engine.TextureReader, cooks: boolean } Cooking makes any that are missing.
---@return engine.Job
function cooked.read_texture(file, sampling, how)
  local desc = resources.texture_desc({ width = 1, height = 1 }, sampling)
  how = how or { reader = "material", cooks = false }
  return jobs.started(C.ll_texture_read(file, desc, READERS[how.reader], how.cooks))
end

--- The file of those mipmaps, if it is there.
---@param job engine.Job
---@return string?
function cooked.mipmaps_of(job)
  local mipmaps = library.found(C.ll_texture_mipmaps_of(job.handle))
  return mipmaps.exists and ffi.string(mipmaps.path) or nil
end

--- Fills a texture, or makes one.
---@param handle integer?
---@param job engine.Job
---@return integer handle
function cooked.commit_texture(handle, job)
  return library.created(C.ll_texture_commit(handle or 0, job.handle))
end

--- The bytes that were kept of an image inside a model, at once.
---@param file string
---@return string? bytes
---@return string? extension_or_message
function cooked.image_source(file)
  local job = jobs.started(C.ll_section_read(file, 1, C.LL_COOKED_IMAGE))
  local ok, message = job:wait()
  if not ok then
    return nil, message
  end
  return cooked.bytes_of(job), (cooked.description(file))
end

return cooked
