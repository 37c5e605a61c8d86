-- Reads ahead what one class's hook is about to use, when its objects lie far apart in memory.
--
-- The hook would wait for each piece in turn. In these short loops the processor waits for many at
-- once. Nothing is changed, and the sums are only there to keep the JIT from dropping the reads.

local native = require("engine.native.scene")
local slots = require("engine.scene.slots")

---@class engine.Fetcher
---@field private asked table<engine.ComponentType, boolean> What the last batch used `get` for.
---@field private watched engine.ComponentRecord[] Those of this batch's first object.
local Fetcher = {}
Fetcher.__index = Fetcher

--- So many objects fit in the processor's cache until they are used.
Fetcher.BATCH = 512

-- Fewer objects than this, or objects nearer together, are not worth it.
local FEWEST, WIDEST_STRIDE = 32, 2
local MOST_FIELDS = 4

local NONE = {}

--- Proxies, then their records, then those records' values. Empty between calls.
---@type any[]
local held = {}

---@return engine.Fetcher
function Fetcher.new()
  return setmetatable({ asked = setmetatable({}, { __mode = "k" }), watched = NONE }, Fetcher)
end

---@param indices integer[]
---@param first integer
---@param last integer
---@return number
local function fetch_objects(indices, first, last)
  local objects, transforms, sum = slots.objects, slots.transforms, 0
  for place = first, last do
    local index = indices[place]
    if objects[index] then
      sum = sum + objects[index]._index + transforms[index]._index + native.touch(index)
    end
  end
  return sum
end

---@param of engine.ComponentType
---@param count integer Of the records that are held.
---@return number
local function fetch_values(of, count)
  local fields, sum = of.schema.fields, 0
  for place = 1, count do
    local record = held[place]
    sum = sum + (record.active and record.type and record.scene and record.attachment and 1 or 0)
    held[place] = record.values
  end
  for number = 1, math.min(#fields, MOST_FIELDS) do
    local name = fields[number].name
    for place = 1, count do
      sum = sum + (held[place][name] and 1 or 0)
    end
  end
  return sum
end

---@param of engine.ComponentType
---@param indices integer[]
---@param first integer
---@param last integer
local function fetch_components(of, indices, first, last)
  local objects, found, count = slots.objects, of.found, 0
  for place = first, last do
    local proxy = found[objects[indices[place]]]
    if proxy then
      count = count + 1
      held[count] = proxy
    end
  end
  for place = 1, count do
    held[place] = rawget(held[place], "__record")
  end
  -- A behaviour holds its own values.
  if not of.class then
    fetch_values(of, count)
  end
  for place = 1, count do
    held[place] = false
  end
end

--- Call it before the hook runs for a batch.
---@param indices integer[] The slots of a class's objects, some of which may have been destroyed.
---@param first integer
---@param last integer
function Fetcher:before(indices, first, last)
  local span = last - first
  if span < FEWEST or math.abs(indices[last] - indices[first]) <= WIDEST_STRIDE * span then
    return
  end
  fetch_objects(indices, first, last)

  local watched = slots.components[indices[first]] or NONE
  for number = 1, #watched do
    local of = watched[number].type
    if self.asked[of] then
      fetch_components(of, indices, first, last)
    end
    of.asked = false
  end
  self.watched = watched
end

--- Call it afterwards.
function Fetcher:after()
  local watched = self.watched
  for number = 1, #watched do
    self.asked[watched[number].type] = watched[number].type.asked
  end
  self.watched = NONE
end

return Fetcher
