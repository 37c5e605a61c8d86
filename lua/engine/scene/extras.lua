-- ModelExtras: the component behind `object.extras`. A model's nodes come with it.

local component = require("engine.scene.component")
local model_extras = require("engine.assets.models.extras")
local records = require("engine.scene.records")
local types = require("engine.scene.component_types")

local ModelExtras = types.define({
  name = "ModelExtras",
  icon = "data_object",
  fields = { data = model_extras.field },
  passive = true,
})

local NONE = setmetatable({}, {
  __newindex = function()
    error("the object has no extras yet: assign it a table, as in object.extras = {}", 0)
  end,
})

local extras = {}

---@param object engine.Object
---@return any
function extras.get(object)
  local record = records.first(object, ModelExtras)
  if not record then
    return NONE
  end
  return component.read(record, ModelExtras.schema.by_name.data)
end

---@param object engine.Object
---@param value any Nil for none.
function extras.set(object, value)
  local holder = object:get(ModelExtras.name)
  if value == nil or rawequal(value, NONE) then
    object:remove(ModelExtras.name)
  elseif holder then
    holder.data = value
  else
    object:add(ModelExtras.name, { data = value })
  end
end

--- The component that holds some extras, as a file stores it; nil for none.
---@param value any
---@return engine.StoredComponent?
function extras.stored(value)
  if value ~= nil then
    return {
      type = ModelExtras.name,
      order = 9,
      fields = { data = model_extras.field:encode(value) },
    }
  end
end

return extras
