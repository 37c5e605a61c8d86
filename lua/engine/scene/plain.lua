-- A quicker way into a game for a plain scene: one of the current version, with no instances, no
-- mistakes in its shape and no unknown components. It makes just what a blueprint of it would.

local Blueprint = require("engine.scene.blueprint")
local build = require("engine.scene.build")
local native = require("engine.native.scene")
local new_table = require("table.new")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")
local types = require("engine.scene.component_types")

local plain = {}

---@param rows engine.PlainScene
---@return boolean
function plain.knows_every_type(rows)
  for _, stored in ipairs(rows.components) do
    if not types.find(stored.type) then
      return false
    end
  end
  return true
end

--- Decodes each of the components that differ. A problem is reported where it first comes.
---@param read engine.SceneFile
---@param rows engine.PlainScene
---@return engine.DecodedComponent[]
local function decode_components(read, rows)
  local decoded = new_table(#rows.components, 0)
  local origin = { path = read.path, text = read.text, reported = {} }
  for index = 0, rows.part_count - 1 do
    local part = rows.parts[index]
    if not decoded[part.component] then
      local owner, id = rows:text_at(rows.objects[part.owner - 1].id), rows:text_at(part.id)
      decoded[part.component] = Blueprint.decode(rows.components[part.component], owner, id, origin)
    end
  end
  return decoded
end

--- Leads references to the objects that have been made.
---@param rows engine.PlainScene
---@param made engine.Object[]
---@return engine.FieldContext
local function context_of(rows, made)
  local by_id
  return {
    object_of = function(id)
      if not by_id then
        by_id = new_table(0, #made)
        for place, object in ipairs(made) do
          by_id[rows:text_at(rows.objects[place - 1].id)] = object
        end
      end
      return by_id[id]
    end,
  }
end

--- Makes the objects of a file that has `rows`.
---@param read engine.SceneFile
---@param scene engine.Scene
---@param parent? engine.Object
---@return engine.Object[] tops
---@return engine.Object[] made Depth first.
function plain.make(read, scene, parent)
  local rows = assert(read.rows)
  local decoded = decode_components(read, rows)
  local made, tops = new_table(rows.object_count, 0), {}
  for place = 1, rows.object_count do
    local row = rows.objects[place - 1]
    local object = objects.create(scene, rows.letters + row.name, made[row.parent] or parent)
    local handle, pose = object._handle, row.pose
    native.set_position(handle, pose[0], pose[1], pose[2])
    native.set_rotation(handle, pose[3], pose[4], pose[5], pose[6])
    native.set_scale(handle, pose[7], pose[8], pose[9])
    if rows.more[place] then
      build.flags(object, rows.more[place])
    end
    made[place] = object
    if row.parent == 0 then
      tops[#tops + 1] = object
    end
  end

  local context = context_of(rows, made)
  for index = 0, rows.part_count - 1 do
    local owner, part = made[rows.parts[index].owner], decoded[rows.parts[index].component]
    local values = Blueprint.values_for(part, context)
    records.attach(owner, assert(part.type), values, part.stored.enabled ~= false)
  end
  return tops, made
end

return plain
