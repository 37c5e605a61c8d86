-- Editors for numbers, vectors and rotations.

local editor = require("editor")
local engine = require("engine")

local ui = editor.ui

local numbers = {}

local AXES = { "x", "y", "z", "w" }
local DEGREES_STEP = 0.5
local SAME_ROTATION = 1e-5

---@param field engine.Field
---@param binding editor.Binding
---@param index? integer Its place in a vector.
---@return editor.ui.Widget
function numbers.number(field, binding, index)
  local axis = AXES[index]

  ---@param value? number
  ---@return number?
  local function shown(value)
    return value and field.angle and math.deg(value) or value
  end

  if field.angle then
    binding = binding:part(nil, shown, function(_, degrees)
      -- The trip through degrees can land just outside a limit.
      return math.max(field.min or -math.huge, math.min(field.max or math.huge, math.rad(degrees)))
    end)
  end
  return ui.number_field(binding:props({
    grow = axis and 1,
    axis = axis,
    tag = field.parts and field.parts[index],
    integer = field.kind == "integer",
    min = shown(field.min),
    max = shown(field.max),
    step = shown(field.step) or field.angle and DEGREES_STEP or nil,
    unit = field.angle and "°" or not axis and field.unit or nil,
  }))
end

---@param binding editor.Binding
---@param size integer
---@param index integer
---@return editor.Binding
local function component(binding, size, index)
  return binding:part(AXES[index], function(vector)
    return vector[AXES[index]]
  end, function(vector, value)
    local changed = {}
    for each = 1, size do
      changed[each] = each == index and value or vector[AXES[each]]
    end
    return engine["vec" .. size](unpack(changed))
  end)
end

---@param field engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
function numbers.vector(field, binding)
  local size, row = tonumber(field.kind:sub(-1)), { gap = 4 }
  for index = 1, size do
    row[index] = numbers.number(field, component(binding, size --[[@as integer]], index), index)
  end
  return ui.row(row)
end

---@param a engine.Quat
---@param b engine.Quat
---@return boolean
local function same(a, b)
  local abs = math.abs
  return abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z) + abs(a.w - b.w) < SAME_ROTATION
end

--- Many sets of angles make one rotation, so the ones entered stay for as long as they still fit.
---@param _ engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
function numbers.rotation(_, binding)
  ---@type { rotation: engine.Quat, angles: engine.Vec3 }[]
  local entered = {}

  local angles = binding:part(nil, function(rotation)
    for _, each in ipairs(entered) do
      if same(each.rotation, rotation) then
        return each.angles
      end
    end
    return engine.vec3(rotation:to_euler())
  end, function(_, typed)
    local rotation = engine.quat.euler(typed:unpack())
    table.insert(entered, 1, { rotation = rotation, angles = typed })
    entered[2 * #binding.targets + 1] = nil
    return rotation
  end)
  return numbers.vector({ kind = "vec3", angle = true } --[[@as any]], angles)
end

return numbers
