-- Keeps one live object's components in step with a document's data. Those that stay are updated
-- in place.

local build = require("engine.scene.build")
local component = require("engine.scene.component")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")

---@param record engine.ComponentRecord
---@param values table<string, any>
---@param enabled boolean
local function update(record, values, enabled)
  for _, field in ipairs(record.type.schema.fields) do
    if values[field.name] ~= record.values[field.name] then
      records.set(record, field, values[field.name])
    end
  end
  records.set_enabled(record, enabled)
end

--- Gives a new record the Lua value that its component had before, if any.
---@param proxies editor.Proxies
---@param id string
---@param record engine.ComponentRecord
local function adopt(proxies, id, record)
  local earlier = proxies.components[id]
  record.id = id
  proxies.components[id] = earlier and component.bind(earlier, record) or component.proxy_of(record)
end

---@param proxies editor.Proxies
---@param stored engine.StoredObject
---@param object_id string
---@param origin engine.Origin
---@param only? string The one component whose values may have changed.
---@return boolean restructured Whether components came, went or changed places.
return function(proxies, stored, object_id, origin, only)
  local object, ids = proxies.object, inherit.component_ids(stored)
  local live = {}
  for _, record in ipairs({ unpack(slots.components_of(object)) }) do
    if stored.components and stored.components[record.id] then
      live[record.id] = record
    else
      records.detach(record)
    end
  end

  for _, id in ipairs(ids) do
    if id == (only or id) then
      local each = stored.components[id]
      local component_type, values = build.decode(each, object_id, id, origin)
      if live[id] then
        update(live[id], values, each.enabled ~= false)
      elseif component_type then
        adopt(proxies, id, records.attach(object, component_type, values, each.enabled ~= false))
      end
    end
  end
  table.sort(slots.components_of(object), function(a, b)
    return inherit.precedes(stored.components[a.id], a.id, stored.components[b.id], b.id)
  end)

  local restructured = not json.equal(ids, proxies.component_ids)
  proxies.component_ids = ids
  return restructured
end
