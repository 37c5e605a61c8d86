-- `engine.field`: every kind of field that a schema can declare.

---@type engine.Fields
local field = require("engine.schema.collections")

return field
