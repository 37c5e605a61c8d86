-- A quicker way into a game for a plain scene: one of the current version, with no instances, no
-- mistakes in its shape and no unknown components. It makes just what a blueprint of it would.

local Blueprint = require("engine.scene.blueprint")
local build = require("engine.scene.build")
local native = require("engine.native.scene")
local new_table = require("table.new")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")
local types = require("engine.components.types")

local plain = {}

--- Columns with an item for each object, depth first, and then for each component.
---@class engine.PlainScene
---@field ids string[]
---@field names string[]
---@field parents integer[] Places; 0 at the top level.
---@field poses number[] Ten each: position, rotation and scale.
---@field more (engine.StoredObject|false)[] The whole of one that has keys besides those.
---@field owners integer[] Places.
---@field components engine.StoredComponent[] Equal ones are one table.
---@field component_ids string[]

local POSE_NUMBERS = 10

---@param columns engine.PlainScene
---@return boolean
function plain.knows_every_type(columns)
  for _, stored in ipairs(columns.components) do
    if not types.find(stored.type) then
      return false
    end
  end
  return true
end

---@param read engine.SceneFile
---@param columns engine.PlainScene
---@return table<engine.StoredComponent, engine.DecodedComponent>
local function decode_components(read, columns)
  local decoded, origin = {}, { path = read.path, text = read.text, reported = {} }
  for index, stored in ipairs(columns.components) do
    if not decoded[stored] then
      local owner = columns.ids[columns.owners[index]]
      decoded[stored] = Blueprint.decode(stored, owner, columns.component_ids[index], origin)
    end
  end
  return decoded
end

--- Leads references to the objects that have been made.
---@param ids string[]
---@param made engine.Object[]
---@return engine.FieldContext
local function context_of(ids, made)
  local by_id
  return {
    object_of = function(id)
      if not by_id then
        by_id = new_table(0, #ids)
        for place, object in ipairs(made) do
          by_id[ids[place]] = object
        end
      end
      return by_id[id]
    end,
  }
end

--- Makes the objects of a file that has `columns`.
---@param read engine.SceneFile
---@param scene engine.Scene
---@param parent? engine.Object
---@return engine.Object[] tops
function plain.make(read, scene, parent)
  local columns = assert(read.columns)
  local decoded = decode_components(read, columns)
  local made, tops, poses = new_table(#columns.ids, 0), {}, columns.poses
  for place, above in ipairs(columns.parents) do
    local object = objects.create(scene, columns.names[place], made[above] or parent)
    local handle, at = object._handle, (place - 1) * POSE_NUMBERS
    native.set_position(handle, poses[at + 1], poses[at + 2], poses[at + 3])
    native.set_rotation(handle, poses[at + 4], poses[at + 5], poses[at + 6], poses[at + 7])
    native.set_scale(handle, poses[at + 8], poses[at + 9], poses[at + 10])
    local stored = columns.more[place]
    if stored then
      build.flags(object, stored)
    end
    made[place] = object
    if above == 0 then
      tops[#tops + 1] = object
    end
  end

  local context = context_of(columns.ids, made)
  for index, stored in ipairs(columns.components) do
    local part = decoded[stored]
    local values = Blueprint.values_for(part, context)
    records.attach(made[columns.owners[index]], assert(part.type), values, stored.enabled ~= false)
  end
  return tops
end

return plain
