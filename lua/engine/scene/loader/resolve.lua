-- Makes a blueprint of a file's entries: expands its instances, and applies their overrides.
--
-- Until they are arranged, its rows and shapes go by slot, as does each row's parent. Each of the
-- file's own objects has one slot, and an instance has one for each object of its source.

local Blueprint = require("engine.scene.loader.blueprint")
local Entries = require("engine.scene.loader.entries")
local Shapes = require("engine.scene.loader.shapes")
local arrange = require("engine.scene.loader.arrange")
local ffi = require("ffi")
local kinds = require("engine.assets.kinds")
local new_table = require("table.new")
local slices = require("engine.core.slices")

local DEFAULT_NAME = "Object"

--- Gives each entry of the file's own its slots.
---@param self engine.Blueprint
---@param sources table<integer, engine.Blueprint> By traits.
---@return integer slot_count
local function allot_slots(self, sources)
  local entries, count = self.entries, 0
  slices.each(entries.count, function(entry)
    if not entries:has(entry, "inner") then
      local source = sources[entries.rows[entry].traits]
      self.first_slots[entry], self.sources[entry] = count + 1, source
      count = count + (source and source.count or 1)
    end
  end)
  return count
end

--- Fills the slots of an instance from its source.
---@param self engine.Blueprint
---@param instance integer
local function expand(self, instance)
  local source, before = self.sources[instance], self.first_slots[instance] - 1
  for place = 1, source.count do
    local row, from = self.rows[before + place], source.rows[place]
    row.pose, row.name, row.order, row.parent =
      from.pose, from.name, from.order, before + from.parent
    row.instance, row.source_place = instance, place
    self.shapes[before + place] = source.shapes[place]
  end
  self.rows[before + 1].parent, self.rows[before + 1].order = 0, 0
end

--- Leaves out an object of an instance, with all that its source has below it.
---@param self engine.Blueprint
---@param slot integer
local function remove(self, slot)
  local top = self.rows[slot].source_place
  local source, place = self.sources[self.rows[slot].instance], top
  repeat
    self.rows[slot + place - top].parent, place = arrange.REMOVED, place + 1
  until place > source.count or source.rows[place].parent < top
end

--- Gives an entry one part of the pose that it inherits, unless it has that part.
---@param own engine.EntryRow
---@param inherited number[]
---@param part { flag: integer, first: integer, default: number[] }
local function inherit_pose(own, inherited, part)
  if bit.band(own.flags, part.flag) == 0 then
    ffi.copy(own.pose + part.first, inherited + part.first, #part.default * ffi.sizeof("double"))
  end
end

--- Puts what an entry has in its slot, on top of whatever that inherits.
---@param self engine.Blueprint
---@param entry integer
---@param shapes engine.Shapes
local function apply(self, entry, shapes)
  local entries, slot = self.entries, self.first_slots[entry]
  local row, own = self.rows[slot], entries.rows[entry]
  row.entry = entry
  if row.instance == 0 then
    row.name, self.shapes[slot] = DEFAULT_NAME, shapes:of_own(entry)
  elseif entries.traits[own.traits].removed then
    remove(self, slot)
    return
  else
    inherit_pose(own, row.pose, Entries.POSE[1])
    inherit_pose(own, row.pose, Entries.POSE[2])
    inherit_pose(own, row.pose, Entries.POSE[3])
    self.shapes[slot] = shapes:of_overridden(row)
  end

  row.pose = own.pose
  row.name = entries:has(entry, "name") and entries.letters + own.name or row.name
  row.order = entries:has(entry, "order") and own.order or row.order
end

--- The slot of the parent that an entry names.
---@param self engine.Blueprint
---@param entry integer
---@return integer
local function parent_slot(self, entry)
  local parent = self.entries.rows[entry].parent
  local slot = parent > 0 and self.first_slots[parent]
    or self:slot_of(assert(self.entries:parent_id(entry)))
  return slot > 0 and self.rows[slot].parent ~= arrange.REMOVED and slot or arrange.GONE
end

--- Its overrides that match no object are returned too, by their entries.
---@param entries engine.Entries
---@param sources table<integer, engine.Blueprint> By traits: what such entries are instances of.
---@return engine.Blueprint
---@return integer[] unmatched
return function(entries, sources)
  local self = setmetatable({ entries = entries, path = entries.path }, Blueprint)
  self.sources, self.source_paths = new_table(next(sources) and entries.count or 0, 0), {}
  self.first_slots, self.strays, self.reported = ffi.new("int32_t[?]", entries.count + 1), {}, {}
  self.count = allot_slots(self, sources)
  self.rows, self.shapes = Blueprint.new_rows(self.count), new_table(self.count, 0)

  local shapes, inner, unmatched = Shapes.new(self), {}, {}
  slices.each(entries.count, function(entry)
    if self.sources[entry] then
      expand(self, entry)
    end
    if self.first_slots[entry] > 0 then
      apply(self, entry, shapes)
    else
      inner[#inner + 1] = entry
    end
  end)
  slices.each(#inner, function(index)
    local entry = inner[index]
    self.first_slots[entry] = self:slot_of(entries:id(entry))
    if self.first_slots[entry] > 0 then
      apply(self, entry, shapes)
    else
      unmatched[#unmatched + 1] = entry
    end
  end)
  slices.each(entries.count, function(entry)
    local row = self.rows[self.first_slots[entry]]
    if row.entry == entry and row.parent ~= arrange.REMOVED and entries:has(entry, "parent") then
      row.parent = parent_slot(self, entry)
    end
  end)

  arrange.depth_first(self, kinds.at(self.path).one_top == true)
  return self, unmatched
end
