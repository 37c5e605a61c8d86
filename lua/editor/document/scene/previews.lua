-- Values that a document's components show for a while, although its data does not hold them.

local Store = require("editor.document.scene.store")
local component = require("engine.scene.component")
local proxy_types = require("engine.scene.proxy_types")
local records = require("engine.scene.records")
local views = require("editor.document.scene.views")

--- Each component's previews, oldest first.
---@type table<engine.Component, { name: string, value: any }[]>
local previews = setmetatable({}, { __mode = "k" })

--- Gives a component the document's values, which may have been edited meanwhile, and then those of
--- its previews.
---@param shown engine.Component
local function show(shown)
  local record = component.record_of(shown)
  local store, id = Store.of(record.object)
  store.mirror:sync({ "objects", id, "components", record.id })
  for _, preview in ipairs(previews[shown]) do
    -- A script that has been reloaded since may have changed the field.
    local field = record.type.schema.by_name[preview.name]
    if field and not select(2, field:check(preview.value)) then
      records.set(record, field, preview.value)
    end
  end
  store.revision = store.revision + 1
end

---@param value any
---@param scene engine.Scene
---@return boolean
local function leaves(value, scene)
  if proxy_types.is_object(value) then
    return not value.alive or value.scene ~= scene
  end
  for _, item in pairs(type(value) == "table" and not getmetatable(value) and value or {}) do
    if leaves(item, scene) then
      return true
    end
  end
  return false
end

---@param shown engine.Component
---@param name string
---@param value any
---@return fun() restore
return function(shown, name, value)
  local record = component.record_of(shown)
  local checked, problem = record.type.schema:check_field(name, views.unview(value))
  if problem then
    error(problem, 0)
  elseif leaves(checked, record.scene) then
    error("a field can only refer to an object of its own scene", 0)
  end

  local list, preview = previews[shown] or {}, { name = name, value = checked }
  previews[shown], list[#list + 1] = list, preview
  show(shown)
  return function()
    for index = #list, 1, -1 do
      if list[index] == preview then
        table.remove(list, index)
      end
    end
    if shown.alive then
      show(shown)
    end
  end
end
