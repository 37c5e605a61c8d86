-- Takes objects and components out of the game, and makes them again. What comes back has the same
-- values and stand-ins; to the game it is new, so it starts again and old references stay empty.

local Remote = require("editor.play.live.remote")
local types = require("engine.scene.component_types")

local snapshots = {}

local OBJECT_KEYS = { "enabled", "layer", "tags" }
local POSE_KEYS = { "position", "rotation", "scale" }

---@param target any
---@param keys string[]
---@return table
local function read(target, keys)
  local values = {}
  for _, key in ipairs(keys) do
    values[key] = target[key]
  end
  return values
end

---@param component engine.Component
---@return table
local function of_component(component)
  local values, of = { enabled = component.enabled }, types.find(tostring(component))
  for _, field in ipairs(of and of.schema.fields or {}) do
    local value = component[field.name]
    -- The game unloads an asset that nothing uses.
    values[field.name] = field.asset_kind and value and value.path or value
  end
  return { component = component, object = component.object, values = values }
end

---@param object engine.Object
---@param list table[] Gets the object, then its descendants.
---@return table[] list
local function of_object(object, list)
  local components = {}
  for index, component in ipairs(object:components()) do
    components[index] = of_component(component)
  end
  list[#list + 1] = {
    object = object,
    transform = object.transform,
    name = object.name,
    parent = object.parent,
    values = read(object, OBJECT_KEYS),
    pose = read(object.transform, POSE_KEYS),
    components = components,
  }
  for _, child in ipairs(object:children()) do
    of_object(child, list)
  end
  return list
end

---@param remote editor.Remote
---@param saved table
local function restore_component(remote, saved)
  local name = tostring(saved.component)
  remote:rebind(saved.component, remote:ask("call", saved.object, "add", name, saved.values))
end

---@param remote editor.Remote
---@param list table[]
local function restore_objects(remote, list)
  for _, saved in ipairs(list) do
    local made = remote:ask("call", remote:scene(), "create", saved.name, saved.parent)
    remote:rebind(saved.transform, made.transform)
    remote:rebind(saved.object, made)
    local all = { [saved.object] = saved.values, [saved.transform] = saved.pose }
    for target, values in pairs(all) do
      for key, value in pairs(values) do
        remote:ask("set", target, key, value)
      end
    end
  end
  -- Components come second, so that their references can point at any of the objects.
  for _, saved in ipairs(list) do
    for _, component in ipairs(saved.components) do
      restore_component(remote, component)
    end
  end
end

--- A function that takes an object or a component out of the game, or puts it back.
---@param remote editor.Remote
---@param subject any
---@return fun(present: boolean)
function snapshots.switch(remote, subject)
  local is_object, saved = assert(Remote.reference_of(subject)).class == "object", nil
  return function(present)
    if present and saved then
      (is_object and restore_objects or restore_component)(remote, saved)
      saved = nil
    elseif not present and subject.alive then
      saved = is_object and of_object(subject, {}) or of_component(subject)
      remote:ask("call", saved.object or subject, is_object and "destroy" or "remove", subject)
      remote:ask("settle")
    end
  end
end

return snapshots
