-- Moves an override out of an instance and into its prefab, which is saved.

local assets = require("engine.assets")
local kinds = require("engine.assets.kinds")
local overrides = require("editor.document.scene.overrides")
local proxy_types = require("engine.scene.proxy_types")
local workspace = require("editor.shell.workspace")

---@param document editor.Document
---@param target engine.Object|engine.Transform|engine.Component
---@param key? string Without one, `target` is an added component.
return function(document, target, key)
  if not document:overrides(target, key) then
    error("that overrides nothing", 0)
  end
  local owner = target --[[@as any]]
  local path =
    assert(select(2, document:instance_of(proxy_types.is_object(owner) and owner or owner.object)))
  if not kinds.at(path).one_top then
    error(path .. ": a model cannot be changed; make a prefab of it first", 0)
  end

  local active, prefab = assert(workspace.active), workspace.open(path)
  workspace.open(active.path)
  if prefab:modified() then
    error(path .. ": save it first, as applying an override saves it", 0)
  end
  local name = "Apply " .. (key or tostring(target))
  local change = { id = assert(assets.entry(path)).id, path = path, old = prefab._text }
  prefab:edit(name, function(scene)
    overrides.write_to(target, key, scene)
  end)
  document:edit(name, function()
    overrides.revert(target, key)
    prefab:save()
    change.new = prefab._text
    document:_record(change)
  end)
end
