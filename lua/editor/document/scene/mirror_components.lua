-- Keeps one live object's components in step with a document's data. Those that stay are updated
-- in place.

local component = require("engine.scene.component")
local decode = require("engine.scene.loader.decode")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")

local components = {}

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

--- Does that for the components of an object that has just been built.
---@param proxies editor.Proxies
---@param ids string[]
---@param shape engine.Shape
function components.adopt_all(proxies, ids, shape)
  local built, count = slots.components_of(proxies.object), 0
  for rank, id in ipairs(ids) do
    if shape.components[rank].type then
      count = count + 1
      adopt(proxies, id, built[count])
    end
  end
  proxies.component_ids = ids
end

---@param proxies editor.Proxies
---@param stored engine.StoredObject
---@param object_id string
---@param origin engine.Origin
---@param only? string The one component whose values may have changed.
---@return boolean restructured Whether components came, went or changed places.
function components.sync(proxies, stored, object_id, origin, only)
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
      local component_type, values = decode.component(each, origin, function()
        return object_id, id
      end)
      if live[id] then
        update(live[id], values, each.enabled ~= false)
      elseif component_type then
        local record = records.attach(object, component_type, values, each.enabled ~= false)
        adopt(proxies, id, record)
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

return components
