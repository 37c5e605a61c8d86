-- A game's state as a short text, by which a replay notices that it has gone another way.

local fingerprint = require("engine.replay.fingerprint")
local native = require("engine.native.scene")
local slots = require("engine.scene.slots")

local mix, mix_number, of = fingerprint.mix, fingerprint.mix_number, fingerprint.of

local state = {}

--- What each eight digits of the text stand for.
local PARTS = {
  "which objects and components there are",
  "an object's position, rotation or scale",
  "a field of a component or behaviour",
}

local DEPTH = 3
local NONE = {}

---@param hash integer
---@param pose engine.NativePose
---@return integer
local function mix_pose(hash, pose)
  for axis = 0, 2 do
    hash = mix_number(mix_number(hash, pose.position[axis]), pose.scale[axis])
    hash = mix_number(hash, pose.rotation[axis])
  end
  return mix_number(hash, pose.rotation[3])
end

---@param record engine.ComponentRecord
---@return integer
local function of_fields(record)
  local sum, declared = 0, record.type.schema.by_name
  for key, value in next, record.type.class and record.proxy or record.values do
    -- Leaving defaults out lets a component gain fields without outdating recordings.
    local field = declared[key]
    local usual = field and (value == field.default or field.mutable and not record.type.class)
    if not usual and key ~= "__record" and key ~= "object" then
      sum = bit.tobit(sum + mix(mix(0, of(key, 0)), of(value, DEPTH)))
    end
  end
  return sum
end

---@param game engine.Game
---@return string
function state.of(game)
  local root, shape, poses, fields = game.scene._root, 0, 0, 0
  for handle in native.next, root, root do
    local index, parent = native.index(handle), slots.object_at(native.parent(handle))
    shape = mix(mix(shape, of(native.name(handle), 0)), parent and parent._serial or 0)
    shape = mix(shape, native.enabled(handle) and 1 or 0)
    poses = mix_pose(poses, native.pose(handle))
    for _, record in ipairs(slots.components[index] or NONE) do
      shape = mix(mix(shape, of(record.type.name, 0)), record.enabled and 1 or 0)
      fields = mix(fields, of_fields(record))
    end
  end
  return bit.tohex(shape) .. bit.tohex(poses) .. bit.tohex(fields)
end

--- In words, the first part in which two states differ.
---@param a string
---@param b string
---@return string?
function state.difference(a, b)
  for index, part in ipairs(PARTS) do
    if a:sub(index * 8 - 7, index * 8) ~= b:sub(index * 8 - 7, index * 8) then
      return part
    end
  end
end

return state
