-- Puts a blueprint's rows in hierarchy order. An object whose parent is gone, or is below it, gets
-- another: a merge or a change to a prefab may leave either, and nothing must be lost.

local Blueprint = require("engine.scene.loader.blueprint")
local ffi = require("ffi")
local inherit = require("engine.scene.inherit")
local new_table = require("table.new")
local slices = require("engine.core.slices")

local arrange = {}

--- What a row's parent is if it names one that there is not, and if the row itself is left out.
arrange.GONE, arrange.REMOVED = -1, -2

--- By slot, with 0 for the top level.
---@alias engine.Links { first: integer, last: integer, next: integer }[]

local Links = ffi.typeof("struct { int32_t first, last, next; }[?]")

--- Whether two siblings are known to be in order, with no need to compare their ids. Entries are
--- sorted, as are the objects of a source.
---@param earlier engine.BlueprintRow
---@param later engine.BlueprintRow
---@return boolean
local function is_in_order(earlier, later)
  if earlier.order ~= later.order then
    return earlier.order < later.order
  elseif earlier.source_place <= 1 then
    return later.source_place <= 1
  end
  return earlier.instance == later.instance and earlier.entry == 0 and later.entry == 0
end

---@param links engine.Links
---@param parent integer
---@param slot integer
local function append(links, parent, slot)
  local above = links[parent]
  if above.first == 0 then
    above.first = slot
  else
    links[above.last].next = slot
  end
  above.last, links[slot].next = slot, 0
end

---@param self engine.Blueprint
---@param links engine.Links
---@param parent integer
local function sort_children(self, links, parent)
  local ids, by_id, slot = {}, {}, links[parent].first
  while slot > 0 do
    ids[#ids + 1] = self:id_of_row(self.rows[slot])
    by_id[ids[#ids]], slot = { order = self.rows[slot].order, slot = slot }, links[slot].next
  end
  links[parent].first = 0
  for _, id in ipairs(inherit.sort(ids, by_id)) do
    append(links, parent, by_id[id].slot)
  end
end

--- Gives each slot its children, in order.
---@param self engine.Blueprint
---@return engine.Links
---@return integer present How many objects are not left out.
local function link(self)
  local rows, links, present, unsorted = self.rows, Links(self.count + 1), 0, {}
  ---@cast links any
  slices.each(self.count, function(slot)
    local parent = rows[slot].parent
    present = present + (parent ~= arrange.REMOVED and 1 or 0)
    if parent >= 0 then
      local last = links[parent].last
      if last > 0 and not is_in_order(rows[last], rows[slot]) then
        unsorted[parent] = true
      end
      append(links, parent, slot)
    end
  end)
  for parent in pairs(unsorted) do
    sort_children(self, links, parent)
    slices.pause()
  end
  return links, present
end

--- Gives a place to each slot that can be reached from the top level.
---@param self engine.Blueprint
---@param links engine.Links
---@return integer count
local function number(self, links)
  local rows, places = self.rows, ffi.new("int32_t[?]", self.count + 1) --[[@as any]]
  local slot, count = links[0].first, 0
  while slot > 0 do
    count = count + 1
    places[slot] = count
    if links[slot].first > 0 then
      slot = links[slot].first
    else
      while slot > 0 and links[slot].next == 0 do
        slot = rows[slot].parent
      end
      slot = links[slot].next
    end
  end
  self.places = places
  return count
end

--- The file's own object with the lowest id in the loop that is above `slot`.
---@param self engine.Blueprint
---@param slot integer
---@return integer
local function weakest_link(self, slot)
  local visits, lowest, lowest_id = {}, nil, nil
  while visits[slot] ~= 2 do
    visits[slot] = (visits[slot] or 0) + 1
    local id = visits[slot] == 2 and self:id_of_row(self.rows[slot])
    if id and not inherit.instance_of(id) and (not lowest or id < lowest_id) then
      lowest, lowest_id = slot, id
    end
    slot = self.rows[slot].parent
  end
  return lowest or slot
end

--- The slots to give another parent next: all whose own is gone, or else one of a loop.
---@param self engine.Blueprint
---@return integer[]
local function find_strays(self)
  local strays, unreached = {}, 0
  for slot = 1, self.count do
    local parent = self.rows[slot].parent
    strays[#strays + 1] = parent == arrange.GONE and slot or nil
    unreached = parent > 0 and self.places[slot] == 0 and slot or unreached
  end
  return strays[1] and strays or { weakest_link(self, unreached) }
end

---@param self engine.Blueprint
---@param slot integer
---@param top integer The slot that takes an object with no nearer home.
local function rehome(self, slot, top)
  ---@param id string
  ---@return integer?
  local function slot_of(id)
    local found = self:slot_of(id)
    return found > 0 and self.rows[found].parent ~= arrange.REMOVED and found or nil
  end

  local row = self.rows[slot]
  local named = row.parent > 0 and self:id_of_row(self.rows[row.parent])
    or assert(self.entries:parent_id(row.entry))
  local id, home = self:id_of_row(row), inherit.nearest_home(named, slot_of)
  self.strays[id], row.parent = self.strays[id] or named, home and slot_of(home) or top
end

--- Moves the rows and shapes from their slots to their places.
---@param self engine.Blueprint
---@param is_prefab boolean
function arrange.depth_first(self, is_prefab)
  local links, present = link(self)
  while number(self, links) < present do
    for _, slot in ipairs(find_strays(self)) do
      rehome(self, slot, is_prefab and links[0].first or 0)
    end
    links = link(self)
  end

  local rows, shapes, places = Blueprint.new_rows(present), new_table(present, 0), self.places
  slices.each(self.count, function(slot)
    local place = places[slot]
    if place > 0 then
      rows[place], shapes[place] = self.rows[slot], self.shapes[slot]
      rows[place].parent = places[self.rows[slot].parent]
    end
  end)
  self.rows, self.shapes, self.count = rows, shapes, present
end

return arrange
