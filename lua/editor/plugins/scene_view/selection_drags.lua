-- Stands a tool's handles on the selected object, and has each drag every selected one.

local engine = require("engine")

local quat, vec3 = engine.quat, engine.vec3

--- Where the handles stand.
---@class editor.GizmoFrame: editor.ToolFrame
---@field origin engine.Vec3
---@field axes engine.Vec3[] Three, of length 1.
---@field size number The metres that an arm is long.
---@field object engine.Object
---@field sight engine.Vec3 From the eye towards the origin, of length 1.

--- An object's transform as a drag began.
---@class editor.GizmoStart
---@field object engine.Object
---@field transform engine.Transform
---@field position engine.Vec3 In the world, as is `rotation`.
---@field rotation engine.Quat
---@field scale engine.Vec3

---@class editor.GizmoHandle: editor.Handle
---@field drag fun(from: engine.Event, to: engine.Event, start: editor.GizmoStart)

local ARM_UNITS = 84

---@param document editor.Document
---@return editor.GizmoStart[]
local function starts_of(document)
  local starts = {}
  for index, object in ipairs(document.selection:outermost()) do
    local transform = object.transform
    starts[index] = {
      object = object,
      transform = transform,
      position = transform.world_position,
      rotation = transform.world_rotation,
      scale = transform.scale,
    }
  end
  return starts
end

---@param frame editor.ToolFrame
---@param handles_of fun(frame: editor.GizmoFrame): editor.GizmoHandle[]
---@param is_local boolean
---@param on_screen? boolean They are for the game's UI.
---@return editor.Handle[]
return function(frame, handles_of, is_local, on_screen)
  local object, view = frame.document.selection:primary(), frame.view
  if not object then
    return {}
  end
  local origin = object.transform.world_position
  local x, y, depth = view:project(origin)
  if not on_screen and (depth < view.near or object:get("RectTransform")) then
    return {}
  end

  local turn = is_local and object.transform.world_rotation or quat.identity
  local handles = handles_of(setmetatable({
    object = object,
    origin = origin,
    axes = { turn * vec3(1, 0, 0), turn * vec3(0, 1, 0), turn * vec3(0, 0, 1) },
    size = ARM_UNITS * view:pixel_size(depth),
    sight = select(2, view:ray(x, y)),
  }, { __index = frame }) --[[@as editor.GizmoFrame]])

  local starts
  for _, handle in ipairs(handles) do
    local drag = handle.drag
    handle.drag = function(from, to)
      starts = starts or starts_of(frame.document)
      for _, start in ipairs(starts) do
        -- A running game may destroy what is being dragged.
        if start.object.alive then
          drag(from, to, start)
        end
      end
    end
  end
  return handles
end
