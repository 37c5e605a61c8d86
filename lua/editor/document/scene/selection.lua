-- The objects that a document's user is working on.

local base = require("engine.core.schema.base")
local component = require("engine.scene.component")
local guard_methods = require("engine.core.methods")
local proxy_types = require("engine.scene.proxy_types")

---@class editor.Selection
---@field revision integer Rises with each `set`.
---@field private list engine.Object[]
local Selection = {}
Selection.__index = Selection

--- Raises unless a value is an object, or the live world's stand-in for one.
---@param value any
local function expect_object(value)
  local reference = type(value) == "table" and rawget(value, "__reference")
  if not (proxy_types.is_object(value) or reference and reference.class == "object") then
    error("what is selected " .. select(2, base.refuse("an object", value)), 0)
  end
end

---@param objects engine.Object[]
function Selection:set(objects)
  if type(objects) ~= "table" or rawget(objects, "__reference") or component.is(objects) then
    error("a selection " .. select(2, base.refuse("an array of objects", objects)), 0)
  end
  for _, object in ipairs(objects) do
    expect_object(object)
  end
  self.list, self.revision = {}, self.revision + 1
  for index, object in ipairs(objects) do
    self.list[index] = object
  end
end

--- The selected objects that exist. A deleted one is selected again if that is undone.
---@return engine.Object[]
function Selection:objects()
  local alive = {}
  for _, object in ipairs(self.list) do
    alive[#alive + 1] = object.alive and object or nil
  end
  return alive
end

--- The one selected last.
---@return engine.Object?
function Selection:primary()
  for index = #self.list, 1, -1 do
    if self.list[index].alive then
      return self.list[index]
    end
  end
end

--- The selected objects that are not inside another selected one.
---@return engine.Object[]
function Selection:outermost()
  local objects, selected, outermost = self:objects(), {}, {}
  for _, object in ipairs(objects) do
    selected[object] = true
  end
  for _, object in ipairs(objects) do
    local above = object.parent
    while above and not selected[above] do
      above = above.parent
    end
    outermost[#outermost + 1] = not above and object or nil
  end
  return outermost
end

--- Adds an object, or takes it out if it is there.
---@param toggled engine.Object
function Selection:toggle(toggled)
  expect_object(toggled)
  local objects, others = self:objects(), {}
  for _, object in ipairs(objects) do
    others[#others + 1] = object ~= toggled and object or nil
  end
  others[#others + 1] = #others == #objects and toggled or nil
  self:set(others)
end

guard_methods("selection", Selection, function(value)
  return getmetatable(value) == Selection
end)

---@return editor.Selection
function Selection.new()
  return setmetatable({ list = {}, revision = 0 }, Selection)
end

return Selection
