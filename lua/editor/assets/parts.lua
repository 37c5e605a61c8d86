-- The named things inside files, such as a model's materials, as of their last import. They come
-- from the descriptions in the cache, so nothing is loaded and nothing waits for the importer.

local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local scan = require("engine.assets.scan")
local uv = require("luv")

---@class editor.AssetPart: engine.StoredReference
---@field name string

local parts = {}

--- By id.
---@type table<string, { stamp: string, references: engine.StoredReference[] }>
local known = {}

--- Nil if the file has not been imported, or if finding out would go on past the deadline.
---@param entry engine.AssetEntry
---@param kind string
---@param deadline? number A value of `uv.hrtime`.
---@return editor.AssetPart[]?
function parts.of(entry, kind, deadline)
  local named_parts, file = kinds.of(entry).named_parts, cooking.file(entry)
  local stamp = named_parts and scan.stamp(file)
  if not (named_parts and stamp) then
    return nil
  elseif stamp ~= (known[entry.id] or {}).stamp and uv.hrtime() < (deadline or math.huge) then
    local description = json.decode(cooked.description(file) or "", "")
    known[entry.id] =
      { stamp = stamp, references = description and named_parts(entry, description) or {} }
  elseif not known[entry.id] then
    return nil
  end

  local found = {}
  for _, reference in ipairs(known[entry.id].references) do
    local prefix, name = assert(reference.part):match("^([^/]*)/(.*)")
    if prefix == kind then
      found[#found + 1] = { id = entry.id, path = entry.path, part = reference.part, name = name }
    end
  end
  return found
end

--- The assets of a kind that are inside other files, as materials are in models. Each serves as a
--- reference. A file that has not been imported yet has none.
---@param kind string
---@return { path: string, part: string, name: string }[]
function parts.list(kind)
  local all, container = {}, kinds.get(kind).inside
  for _, entry in ipairs(container and database.entries or {}) do
    local found = entry.kind == container and parts.of(entry, kind) or {}
    table.move(found, 1, #found, #all + 1, all)
  end
  return all
end

return parts
