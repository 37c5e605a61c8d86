-- Checks a scene or a prefab throughout, where opening one stops at a flaw or tells each only once.

local Entries = require("engine.scene.loader.entries")
local Schema = require("engine.core.schema")
local assets = require("engine.assets")
local exclusive = require("engine.scene.exclusive")
local file = require("engine.scene.file")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local labels = require("engine.scene.labels")
local prefabs = require("engine.scene.loader.prefabs")
local types = require("engine.scene.component_types")
local warnings = require("engine.scene.loader.warnings")

local NONE = {}

---@param subject editor.CheckedFile
---@param component_type engine.ComponentType
---@param fields table<string, any>
---@param keys string[] The object's id and the component's.
---@param blueprint engine.Blueprint
local function check_fields(subject, component_type, fields, keys, blueprint)
  local schema, read = component_type.schema, {}
  for _, field in ipairs(schema.fields) do
    local key = Schema.stored_key(field, fields)
    local name, place = component_type.name .. "." .. key, { keys[1], keys[2], key }
    local context = {
      object_of = function(id)
        if not blueprint:place_of(id) then
          subject:warn(place, name .. " refers to an object that is gone")
        end
      end,
    }

    read[key] = true
    if fields[key] ~= nil then
      local value, problem = Schema.decode_field(field, fields, context)
      if problem then
        subject:fail(place, name .. " " .. problem)
      else
        subject:check_references(place, name, value)
      end
    end
  end

  for key in pairs(fields) do
    if not read[key] then
      subject:warn({ keys[1], keys[2], key }, schema:unknown(key))
    end
  end
end

--- What a type finds wrong with its fields taken together, each of which may be sound by itself.
---@param component_type engine.ComponentType
---@param object? engine.StoredObject
---@param component_id string
---@return table<string, string> keys By message.
local function mismatches(component_type, object, component_id)
  local component, keys = ((object or NONE).components or NONE)[component_id], {}
  if component and component_type.validate then
    local values = component_type.schema:decode(component.fields or NONE)
    for _, problem in ipairs(component_type.validate(values)) do
      keys[problem.message] = problem.key
    end
  end
  return keys
end

---@param subject editor.CheckedFile
---@param id string
---@param stored engine.StoredObject
---@param blueprint engine.Blueprint
---@param place integer
local function check_object(subject, id, stored, blueprint, place)
  local known, problem = pcall(labels.layer_number, stored.layer or labels.DEFAULT_LAYER)
  if not known then
    subject:fail({ id, "layer" }, tostring(problem))
  end
  local found, source = pcall(prefabs.source, stored.prefab)
  if found then
    subject:check_references({ id, "prefab" }, "an instance", source)
  end
  -- One that was inside an instance may have gone with a change to the prefab.
  local parent = blueprint.strays[id]
  if parent and (blueprint:place_of(parent) or not inherit.instance_of(parent)) then
    subject:promote({ id, "parent" }, warnings.of_stray(blueprint, id))
  end

  local resolved, base = blueprint:stored(place), blueprint:base_of_row(blueprint.rows[place])
  local live = resolved.components or NONE
  for component_id, component in pairs(stored.components or NONE) do
    local name = live[component_id] and live[component_id].type
    local component_type = types.find(name or "")
    if component_type then
      check_fields(
        subject,
        component_type,
        component.fields or NONE,
        { id, component_id },
        blueprint
      )
      local inherited = mismatches(component_type, base, component_id)
      for message, key in pairs(mismatches(component_type, resolved, component_id)) do
        if not inherited[message] then
          subject:fail({ id, component_id, key }, ("%s.%s: %s"):format(name, key, message))
        end
      end
    elseif name and not types.is_broken(name) and component.type then
      subject:fail({ id, component_id, "type" }, types.unknown(name))
    elseif live[component_id] and not name then
      subject:fail({ id, component_id }, 'a component needs a "type"')
    end
  end

  -- A file is blamed for what its own entries bring together, and not for what a prefab does.
  for _, rivals in ipairs(exclusive.added(resolved, base)) do
    local tell = rivals.is_error and subject.fail or subject.warn
    tell(subject, { id }, exclusive.message(resolved.name or id, rivals))
  end
end

---@param subject editor.CheckedFile
return function(subject)
  local path, format = subject.path, file.format_of(subject.path)
  local data, problem, problems = format:decode(subject.text, path)
  if not data then
    for _, each in ipairs(problems or { problem }) do
      subject.report:add("error", each)
    end
    if not problems then
      return
    end

    -- The objects that have the right shape may have other things wrong with them.
    data = json.decode(subject.text, path)
    for _, flaw in ipairs(format.check(data)) do
      if not json.is_map(data.objects) then
        return
      end
      data.objects[flaw.keys[1]] = {}
    end
  elseif kinds.at(path).placeable then
    prefabs.get(assets.get(path))
  end

  local blueprint = prefabs.resolve(Entries.of(data.objects, path))
  for id, stored in pairs(data.objects) do
    -- What an instance keeps for an object that its source has lost does nothing.
    local place = blueprint:place_of(id)
    if place then
      check_object(subject, id, stored, blueprint, place)
    end
  end
end
