-- Native scene storage, with handles as Lua numbers. A call on a stale handle raises.

local ffi = require("ffi")
local library = require("engine.native.library")

local C, check, created, found = library.C, library.check, library.created, library.found

local scene = {}

local INDEX_MASK = 2 ^ C.LL_HANDLE_INDEX_BITS - 1

-- What every frame asks of an object is read and written in place; scene.h says why. Anything
-- unusual is left to C.
local object_slots = C.ll_object_slots()
local band = bit.band
local FIRST_SLOT = tonumber(ffi.cast("uintptr_t", object_slots))
local SLOT_BYTES = ffi.sizeof("ll_object_slot")

-- Within these, C would take a vector or a rotation just as it is.
local LARGEST_SQUARE, UNIT_TOLERANCE = 1e36, 5e-7

local pose = library.new("ll_pose")
local numbers = library.new("float[16]")
local hit = library.new("ll_mesh_hit")

---@param handle ffi.cdata*
---@return integer?
local function optional(handle)
  return handle ~= 0 and tonumber(handle) --[[@as integer]] or nil
end

--- The slot of a handle: small, and unique among live handles of its kind.
---@param handle integer
---@return integer
function scene.index(handle)
  return (band(handle, INDEX_MASK))
end

---@return integer scene
---@return integer root
function scene.create()
  local handle = created(C.ll_scene_create())
  return handle, created(C.ll_scene_root(handle))
end

---@param handle integer A scene's.
---@return integer root
function scene.hidden_root(handle)
  return created(C.ll_scene_hidden_root(handle))
end

---@type fun(scene: integer)
scene.destroy = C.ll_scene_destroy
---@type fun(scene: integer): integer
scene.update = C.ll_scene_update
---@type fun(): integer
scene.handle_count = C.ll_handle_count

---@param object number
---@return boolean
function scene.alive(object)
  return object_slots[band(object, INDEX_MASK)].handle == object
end

---@param object number
---@return boolean
function scene.enabled(object)
  local slot = object_slots[band(object, INDEX_MASK)]
  return slot.handle == object and slot.enabled
end

---@param object number
---@return boolean
function scene.active(object)
  local slot = object_slots[band(object, INDEX_MASK)]
  return slot.handle == object and slot.active
end

--- Where a slot's two cache lines are in memory.
---@param index integer
---@return number
---@return number
function scene.addresses(index)
  local address = FIRST_SLOT + index * SLOT_BYTES
  return address, address + SLOT_BYTES / 2
end

--- Whether an object is alive and at its scene's top level, where its pose is its world pose.
---@param object number
---@return boolean
function scene.is_top(object)
  local slot = object_slots[band(object, INDEX_MASK)]
  return slot.handle == object and object_slots[slot.parent].parent == 0
end

---@param parent number
---@param name string
---@return integer
function scene.create_object(parent, name)
  return created(C.ll_object_create(parent, name))
end

---@param object number
function scene.destroy_object(object)
  check(C.ll_object_destroy(object))
end

---@param object number
---@return string
function scene.name(object)
  return (ffi.string(found(C.ll_object_name(object))))
end

---@param object number
---@param name string
function scene.set_name(object, name)
  check(C.ll_object_set_name(object, name))
end

---@param object number
---@param enabled boolean
function scene.set_enabled(object, enabled)
  check(C.ll_object_set_enabled(object, enabled))
end

---@param object number
---@return integer?
function scene.parent(object)
  return optional(C.ll_object_parent(object))
end

---@param object number
---@return integer?
function scene.first_child(object)
  return optional(C.ll_object_first_child(object))
end

---@param object number
---@return integer?
function scene.last_child(object)
  return optional(C.ll_object_last_child(object))
end

---@param object number
---@return integer?
function scene.next_sibling(object)
  return optional(C.ll_object_next_sibling(object))
end

---@param object number
---@return integer?
function scene.previous_sibling(object)
  return optional(C.ll_object_previous_sibling(object))
end

--- An iterator over the descendants of `top`, depth first: `for each in scene.next, top, top`.
---@param top number
---@param object number
---@return integer?
function scene.next(top, object)
  return optional(C.ll_object_next(object, top))
end

---@param top number
---@param name string
---@return integer?
function scene.find(top, name)
  return optional(C.ll_object_find(top, name))
end

--- Keeps the local pose.
---@param object number
---@param parent number
---@param before? number
function scene.set_parent(object, parent, before)
  check(C.ll_object_set_parent(object, parent, before or 0))
end

--- Arrays from 0, to be read at once.
---@class engine.NativePose
---@field position number[]
---@field rotation number[]
---@field scale number[]

---@param object number
---@return engine.NativePose
function scene.pose(object)
  local slot = object_slots[band(object, INDEX_MASK)]
  return slot.handle == object and slot.pose or found(C.ll_object_pose(object))
end

--- The local pose that would leave `object` in place under `parent`.
---@param object number
---@param parent number
---@return engine.NativePose
function scene.pose_under(object, parent)
  check(C.ll_object_pose_under(object, parent, pose))
  return pose
end

--- Only the rotation and the signs of the scale are those in the world.
---@param object number
---@return engine.NativePose
function scene.world_orientation(object)
  check(C.ll_object_world_orientation(object, pose))
  return pose
end

--- The local rotation that would give `object` this one in the world.
---@param object number
---@param rotation engine.Quat
---@return number x
---@return number y
---@return number z
---@return number w
function scene.local_rotation(object, rotation)
  numbers[0], numbers[1], numbers[2], numbers[3] = rotation:unpack()
  check(C.ll_object_local_rotation(object, numbers))
  return numbers[0], numbers[1], numbers[2], numbers[3]
end

--- Notes that an object moves, and gives its pose to be written. Nil if C must do it.
---@param object number
---@return engine.NativePose?
local function moving_pose(object)
  local index = band(object, INDEX_MASK)
  local slot = object_slots[index]
  if slot.handle ~= object or slot.parent == 0 then
    return nil
  end
  local moved = slot.scene
  local count = moved.count
  if count == moved.capacity then
    return nil
  end
  -- With no branch on whether it is listed already, one trace serves both ways.
  moved.slots[count], moved.count, slot.moved = index, count + 1 - slot.moved, 1
  return slot.pose
end

---@param object number
---@param x number
---@param y number
---@param z number
function scene.set_position(object, x, y, z)
  local own = x * x + y * y + z * z < LARGEST_SQUARE and moving_pose(object)
  if own then
    local position = own.position
    position[0], position[1], position[2] = x, y, z
  else
    check(C.ll_object_set_position(object, x, y, z))
  end
end

---@param object number
---@param x number
---@param y number
---@param z number
---@param w number
function scene.set_rotation(object, x, y, z, w)
  local own = math.abs(x * x + y * y + z * z + w * w - 1) < UNIT_TOLERANCE and moving_pose(object)
  if own then
    local rotation = own.rotation
    rotation[0], rotation[1], rotation[2], rotation[3] = x, y, z, w
  else
    check(C.ll_object_set_rotation(object, x, y, z, w))
  end
end

---@param object number
---@param x number
---@param y number
---@param z number
function scene.set_scale(object, x, y, z)
  local own = x * x + y * y + z * z < LARGEST_SQUARE and moving_pose(object)
  if own then
    local scale = own.scale
    scale[0], scale[1], scale[2] = x, y, z
  else
    check(C.ll_object_set_scale(object, x, y, z))
  end
end

--- Sixteen numbers from index 0, column by column, to be read at once.
---@param object number
---@return number[]
function scene.world_matrix(object)
  check(C.ll_object_world_matrix(object, numbers))
  return numbers
end

--- Min x, y, z then max, from index 0, to be read at once.
---@param object number
---@return number[]
function scene.bounds(object)
  check(C.ll_object_bounds(object, numbers))
  return numbers
end

--- The nearest drawn triangle along a ray.
---@param handle integer
---@param origin engine.Vec3
---@param direction engine.Vec3
---@param ignored? number
---@return integer? object
---@return { distance: number, normal: number[] } hit To be read at once.
function scene.pick(handle, origin, direction, ignored)
  numbers[0], numbers[1], numbers[2] = origin:unpack()
  numbers[3], numbers[4], numbers[5] = direction:unpack()
  C.ll_scene_pick(handle, numbers, numbers + 3, ignored or 0, hit)
  return optional(hit.object), hit
end

return scene
