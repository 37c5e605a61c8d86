-- The hooks shared by components that are one native attachment: a mesh or a light.

local native = require("engine.native.attachments")
local types = require("engine.scene.component_types")

-- luacheck: push no max line length
---@alias engine.PutAttachment fun(attachment: integer?, object: number, values: table, record?: engine.ComponentRecord): integer
-- luacheck: pop

--- Defines such a type. `put` makes or updates the attachment from the record's values.
---@param description engine.ComponentDescription
---@param put engine.PutAttachment
return function(description, put)
  description.activate = function(record, active)
    if active then
      record.attachment = put(nil, record.object._handle, record.values, record)
    else
      native.destroy(record.attachment)
    end
  end
  description.changed = function(record)
    if record.active then
      put(record.attachment, record.object._handle, record.values, record)
    end
  end
  description.sample = function(values, samples)
    put(nil, samples:object(), values)
  end
  description.layer_changed = description.changed
  description.shares_values = true
  types.define(description)
end
