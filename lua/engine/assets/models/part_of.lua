-- Naming a mesh, material or image inside a model.

---@param entry engine.AssetEntry
---@param part string
---@return engine.StoredReference
return function(entry, part)
  return { id = entry.id, path = entry.path, part = part }
end
