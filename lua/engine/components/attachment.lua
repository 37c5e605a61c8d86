-- The hooks shared by components that are one native attachment: a mesh or a light.

local native = require("engine.native.scene")
local types = require("engine.components.types")

--- Defines such a type. `put` makes or updates the attachment from the record's values.
---@param description engine.ComponentDescription
---@param put fun(attachment: integer?, object: number, values: table): integer
return function(description, put)
  description.activate = function(record, active)
    if active then
      record.attachment = put(nil, record.object._handle, record.values)
    else
      native.destroy_attachment(record.attachment)
    end
  end
  description.changed = function(record)
    if record.active then
      put(record.attachment, record.object._handle, record.values)
    end
  end
  types.define(description)
end
