-- What a scene or a prefab holds under each id, as rows sorted by order and then by id. A row has
-- what differs from object to object: its name, parent, order and pose. Its other keys are its
-- traits, which a level's thousands of entries have few different sets of.

local buffer = require("string.buffer")
local ffi = require("ffi")
local file = require("engine.scene.file")
local files = require("engine.core.files")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local native = require("engine.native.scene_file")
local new_table = require("table.new")
local slices = require("engine.core.slices")

---@class engine.Entries
---@field path string
---@field text? string The file's, which gives problems their line.
---@field rows engine.EntryRow[] From 1.
---@field count integer
---@field traits engine.StoredObject[] Each with the component ids of one entry that has it.
---@field letters any With a row's offset added, a C string.
---@field private kept_letters string
---@field private indexes? table<string, integer>
local Entries = {}
Entries.__index = Entries

local band = bit.band

local FLAGS, NONE = native.FLAGS, {}

--- Where each part of a pose begins in a row, and what it is by default.
Entries.POSE = {
  { key = "position", flag = FLAGS.position, first = 0, default = { 0, 0, 0 } },
  { key = "rotation", flag = FLAGS.rotation, first = 3, default = { 0, 0, 0, 1 } },
  { key = "scale", flag = FLAGS.scale, first = 7, default = { 1, 1, 1 } },
}

local IN_ROWS =
  { name = true, parent = true, order = true, position = true, rotation = true, scale = true }

---@param stored engine.StoredObject
---@return engine.StoredObject
local function traits_of(stored)
  local traits = {}
  for key, value in pairs(stored) do
    if not IN_ROWS[key] then
      traits[key] = value
    end
  end
  return traits
end

---@param fields table
---@param letters string
---@return engine.Entries
local function new(fields, letters)
  fields.kept_letters, fields.letters = letters, ffi.cast("const char *", letters)
  return setmetatable(fields, Entries)
end

---@param letters string.buffer
---@param text string
---@return integer offset
local function add_text(letters, text)
  local offset = #letters
  letters:put(text, "\0")
  return offset
end

---@param row engine.EntryRow
---@param stored engine.StoredObject
---@param part { key: string, flag: integer, first: integer, default: number[] }
local function write_pose(row, stored, part)
  local numbers, pose, first = stored[part.key] or part.default, row.pose, part.first
  pose[first], pose[first + 1], pose[first + 2] = numbers[1], numbers[2], numbers[3]
  if part.default[4] then
    pose[first + 3] = numbers[4]
  end
  row.flags = row.flags + (stored[part.key] and part.flag or 0)
end

---@param row engine.EntryRow
---@param id string
---@param stored engine.StoredObject
---@param letters string.buffer
local function write_row(row, id, stored, letters)
  row.id, row.id_size, row.order = add_text(letters, id), #id, stored.order or 0
  row.flags = (inherit.instance_of(id) and FLAGS.inner or 0) + (stored.order and FLAGS.order or 0)
  if stored.name then
    row.name, row.flags = add_text(letters, stored.name), row.flags + FLAGS.name
  end
  if stored.parent then
    row.parent_id, row.parent_id_size = add_text(letters, stored.parent), #stored.parent
    row.flags = row.flags + FLAGS.parent
  end
  write_pose(row, stored, Entries.POSE[1])
  write_pose(row, stored, Entries.POSE[2])
  write_pose(row, stored, Entries.POSE[3])
end

local key_buffer = buffer.new()

--- Text that is the same only for entries with equal traits. Adds the ids of the components to
--- `letters`. Those of an override say what it changes, so they are among its traits.
---@param stored engine.StoredObject
---@param is_inner boolean
---@param letters string.buffer
---@return string
local function key_of(stored, is_inner, letters)
  key_buffer:reset():encode(is_inner)
  for key, value in pairs(stored) do
    if not IN_ROWS[key] and key ~= "components" then
      key_buffer:encode(key):encode(value)
    end
  end
  for _, id in ipairs(stored.components and inherit.component_ids(stored) or NONE) do
    add_text(letters, id)
    key_buffer:encode((is_inner or stored.prefab) and id or false):encode(stored.components[id])
  end
  return key_buffer:tostring()
end

--- Those of data that has been checked. They keep nothing of it, so it may change afterwards.
---@param objects table<string, engine.StoredObject>
---@param path string
---@param text? string
---@return engine.Entries
function Entries.of(objects, path, text)
  local ids = {}
  for id in pairs(objects) do
    ids[#ids + 1] = id
  end
  inherit.sort(ids, objects)

  local rows, indexes, letters = native.new_rows(#ids), new_table(0, #ids), buffer.new()
  local traits, known = {}, {}
  for index, id in ipairs(ids) do
    indexes[id] = index
  end
  slices.each(#ids, function(index)
    local row, stored = rows[index], objects[ids[index]]
    write_row(row, ids[index], stored, letters)
    row.parent, row.component_ids = indexes[stored.parent] or 0, #letters
    local key = key_of(stored, band(row.flags, FLAGS.inner) ~= 0, letters)
    if not known[key] then
      known[key], traits[#traits + 1] = #traits + 1, json.copy(traits_of(stored))
    end
    row.traits = known[key]
  end)

  local fields = { path = path, text = text, rows = rows, count = #ids, traits = traits }
  fields.indexes = indexes
  return new(fields, letters:tostring())
end

--- Nil if the text is of another version, or has anything that Lluna would not write.
---@param text string
---@param path string
---@return engine.Entries?
local function read_natively(text, path)
  local format = file.format_of(path)
  local job = native.read(text, "lluna." .. format.name, format:version())
  slices.await_job(job)
  local taken = native.take(job)
  if not taken then
    return nil
  end

  local fields = { path = path, text = text, rows = taken.rows, count = taken.count, traits = {} }
  local self, is_sound = new(fields, taken.letters), true
  slices.each(#taken.examples, function(index)
    local example = json.decode(ffi.string(self.letters + taken.examples[index]), path)
    is_sound = is_sound and not file.check_object(example)
    self.traits[index] = traits_of(example)
  end)
  return is_sound and self or nil
end

--- Reads and checks the file `root`/`path`.
---@param root string
---@param path string
---@return engine.Entries? entries
---@return string? problem
function Entries.read(root, path)
  local text, cause =
    files.read(root .. "/" .. path, slices.has_deadline() and slices.await_job or nil)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local self = read_natively(text, path)
  if self then
    return self
  end

  -- The format migrates the file, or says where the mistake is.
  local data, problem = file.format_of(path):decode(text, path)
  return data and Entries.of(data.objects, path, text), problem
end

---@param index integer
---@param key "name"|"parent"|"order"|"position"|"rotation"|"scale"|"inner"
---@return boolean
function Entries:has(index, key)
  return band(self.rows[index].flags, FLAGS[key]) ~= 0
end

---@param index integer
---@return string
function Entries:id(index)
  return (ffi.string(self.letters + self.rows[index].id, self.rows[index].id_size))
end

---@param index integer
---@return string?
function Entries:parent_id(index)
  local row = self.rows[index]
  return self:has(index, "parent") and ffi.string(self.letters + row.parent_id, row.parent_id_size)
    or nil
end

---@param id string
---@return integer?
function Entries:index_of(id)
  if not self.indexes then
    local indexes = new_table(0, self.count)
    slices.each(self.count, function(index)
      indexes[self:id(index)] = index
    end)
    self.indexes = indexes
  end
  return self.indexes[id]
end

--- The ids of an entry's components, in order.
---@param index integer
---@return string[]
function Entries:component_ids(index)
  local row, ids = self.rows[index], {}
  local offset = row.component_ids
  for _ in pairs(self.traits[row.traits].components or NONE) do
    ids[#ids + 1] = ffi.string(self.letters + offset)
    offset = offset + #ids[#ids] + 1
  end
  return ids
end

--- An entry as its file stores it. The result shares tables with others: do not change those.
---@param index integer
---@return engine.StoredObject
function Entries:stored(index)
  local row = self.rows[index]
  local traits = self.traits[row.traits]
  local stored = inherit.overlay(traits)
  stored.name = self:has(index, "name") and ffi.string(self.letters + row.name) or nil
  stored.parent, stored.order = self:parent_id(index), self:has(index, "order") and row.order or nil

  for _, part in ipairs(Entries.POSE) do
    if band(row.flags, part.flag) ~= 0 then
      stored[part.key] = {}
      for item = 1, #part.default do
        stored[part.key][item] = row.pose[part.first + item - 1]
      end
    end
  end

  if traits.components then
    local ids = self:component_ids(index)
    stored.components = {}
    for place, example_id in ipairs(inherit.component_ids(traits)) do
      stored.components[ids[place]] = traits.components[example_id]
    end
  end
  return stored
end

return Entries
