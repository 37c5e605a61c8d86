-- Sections of cooked files, and content hashes.

local ffi = require("ffi")
local library = require("engine.native.library")
local resources = require("engine.native.resources")

local C = library.C

local cooked = {}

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

--- Reads a section, hands it to `use` and frees it.
---@generic T
---@param file string
---@param index integer
---@param type integer
---@param use fun(section: any): T
---@return T? result
---@return string? message
local function with_section(file, index, type, use)
  local section = C.ll_cooked_read(file, index)
  if section == nil then
    return nil, library.last_error()
  end

  local ok, result = false, "the cooked file is damaged: a section has the wrong type"
  if section.type == type then
    ok, result = pcall(use, section)
  end
  C.ll_cooked_free(section)
  if not ok then
    return nil, result
  end
  return result
end

--- The JSON text that describes the file's other sections.
---@param file string
---@return string? text
---@return string? message
function cooked.description(file)
  return with_section(file, 0, C.LL_COOKED_TEXT, function(section)
    return ffi.string(section.bytes, section.size)
  end)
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

--- Fills a mesh (or makes one) from a section.
---@param handle integer?
---@param file string
---@param index integer
---@param material_of fun(index: integer): integer The handle for a material counted from 1.
---@return integer? handle
---@return string? message
function cooked.store_mesh(handle, file, index, material_of)
  return with_section(file, index, C.LL_COOKED_MESH, function(section)
    local parts = ffi.cast("ll_mesh_part *", section.mesh.parts)
    for part = 0, section.mesh.part_count - 1 do
      parts[part].material = material_of(tonumber(parts[part].material) + 1)
    end
    return resources.store_native_mesh(handle, section.mesh)
  end)
end

--- Gives a mesh the bones and morph targets of a section.
---@param handle integer
---@param file string
---@param index integer
---@return integer? handle
---@return string? message
function cooked.deform_mesh(handle, file, index)
  return with_section(file, index, C.LL_COOKED_MOTION, function(section)
    library.check(C.ll_mesh_set_deformation(handle, section.bytes, section.size))
    return handle
  end)
end

---@param file string
---@param index integer
---@return integer? clip
---@return string? message
function cooked.create_clip(file, index)
  return with_section(file, index, C.LL_COOKED_MOTION, function(section)
    return library.created(C.ll_clip_create(section.bytes, section.size))
  end)
end

--- Fills a texture (or makes one) from a section.
---@param handle integer?
---@param file string
---@param index integer
---@param sampling engine.Sampling
---@return integer? handle
---@return string? message
function cooked.store_texture(handle, file, index, sampling)
  return with_section(file, index, C.LL_COOKED_IMAGE, function(section)
    local image = section.image
    return resources.store_texture(handle, {
      width = image.width,
      height = image.height,
      pixels = image.pixels,
      float = image.format == C.LL_FORMAT_FLOAT,
    }, sampling)
  end)
end

return cooked
