-- `engine.field`: every kind of field that a schema can declare.

---@type engine.Fields
local field = require("engine.core.schema.collections")

return field
