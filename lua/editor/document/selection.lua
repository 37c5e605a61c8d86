-- The objects that a document's user is working on.

---@class editor.Selection
---@field revision integer Rises with each `set`.
---@field private list engine.Object[]
local Selection = {}
Selection.__index = Selection

---@return editor.Selection
function Selection.new()
  return setmetatable({ list = {}, revision = 0 }, Selection)
end

---@param objects engine.Object[]
function Selection:set(objects)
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
  local objects, others = self:objects(), {}
  for _, object in ipairs(objects) do
    others[#others + 1] = object ~= toggled and object or nil
  end
  others[#others + 1] = #others == #objects and toggled or nil
  self:set(others)
end

return Selection
