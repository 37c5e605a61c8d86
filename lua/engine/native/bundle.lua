-- The files at the end of an exported game's executable: reading its own, and writing another's.

local ffi = require("ffi")
local host = require("lluna.host")
local library = require("engine.native.library")

local C = library.C

local bundle = {}

--- The folder that this program's bundled files lie in; nil unless it is an exported game.
---@type string?
bundle.root = host.bundle

--- Why a file that an exported game asks for is not there.
bundle.LEFT_OUT = 'it is not in the exported game; if the project has it, add it to "include" in '
  .. "project.json and export again"

local KINDS = { [C.LL_BUNDLED_FILE] = "file", [C.LL_BUNDLED_FOLDER] = "directory" }

local size = library.new("size_t[1]")

--- Whether a path leads into this program's bundle.
---@param path string
---@return boolean
function bundle.covers(path)
  return bundle.root ~= nil and path:sub(1, #bundle.root + 1) == bundle.root .. "/"
end

---@param path string
---@return "file"|"directory"|nil
function bundle.kind(path)
  return KINDS[C.ll_bundle_kind(path)]
end

---@param path string
---@return string? contents
---@return string? cause
function bundle.read(path)
  local bytes = C.ll_bundle_read(path, size)
  if bytes == nil then
    return nil, bundle.kind(path) == "file" and library.last_error() or bundle.LEFT_OUT
  end
  return ffi.string(bytes, size[0])
end

--- Whether a file is an exported game.
---@param path string
---@return boolean
function bundle.is_in(path)
  return C.ll_bundle_is_in(path)
end

--- Appends a bundle to a file. Raises what `fill` raises.
---@param path string
---@param fill fun(add: fun(name: string, contents: string, streamed?: boolean)) In sorted order.
---@return true? ok
---@return string? cause
function bundle.append(path, fill)
  local writer, cause = C.ll_bundle_start(path), nil
  if writer == nil then
    return nil, library.last_error()
  end
  local filled, failure = pcall(fill, function(name, contents, streamed)
    local status = not cause
      and C.ll_bundle_add(writer, name, contents, #contents, streamed == true)
    cause = cause or select(2, library.result(status))
  end)
  cause = select(2, library.result(C.ll_bundle_finish(writer))) or cause
  if not filled then
    error(failure, 0)
  end
  return not cause or nil, cause
end

return bundle
