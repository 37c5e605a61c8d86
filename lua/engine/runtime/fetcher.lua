-- Has the processor load what a class's next few instances will use, while it runs this one.
--
-- An instance, its vectors, its object and its components lie all over memory, and a hook would
-- wait for each in turn. So now and then their cache lines are listed, and the class's loop asks
-- for a share of the list before each call. A list that is out of date costs only time.

local native = require("engine.native.scene")
local prefetch = require("engine.native.prefetch")
local slots = require("engine.scene.slots")

---@class engine.FetchBatch
---@field lines engine.CacheLines
---@field listed integer How many instances it had when they were listed.
---@field passes integer

---@class engine.Fetcher
---@field private batches engine.FetchBatch[]
---@field private fetch engine.Fetch
local Fetcher = {}
Fetcher.__index = Fetcher

-- In instances: a batch, and how many must have joined one for it to be listed soon.
local BATCH, FEWEST = 256, 16

-- In passes. Listing an instance costs several calls of a small hook, so batches take turns.
local SOON, REFRESH = 16, 1024

local MOST_VALUES = 24 -- For one instance.

--- What the batch that is being listed uses. All false between listings.
local values, count, limit = {}, 0, 0

---@return engine.Fetcher
function Fetcher.new()
  return setmetatable({ batches = {}, fetch = prefetch.new_fetch() }, Fetcher)
end

---@param value any
local function note(value)
  if count < limit then
    count = count + 1
    values[count] = value
  end
end

--- Notes the components that `get` has been asked for.
---@param list engine.ComponentList
local function note_components(list)
  for _, record in ipairs(list) do
    if record.proxy and list[record.type] == record.proxy then
      note(list)
      note(record.proxy)
      -- A behaviour holds its own values.
      if not record.type.class then
        note(record)
        note(record.values)
      end
    end
  end
end

---@param instance table
---@param index integer Its object's.
local function note_instance(instance, index)
  local front, back = native.addresses(index)
  limit = count + MOST_VALUES
  note(instance)
  note(front)
  note(back)
  note(slots.transforms[index])
  note_components(slots.components[index] --[[@as engine.ComponentList]])

  local keys = 0
  for _, value in next, instance do
    keys = keys + 1
    if keys > MOST_VALUES then
      break
    elseif type(value) == "cdata" then
      note(value)
    end
  end
end

---@param batch engine.FetchBatch
---@param group engine.BehaviourGroup
---@param first integer
---@param last integer
local function list_batch(batch, group, first, last)
  for index = first, last do
    local instance = group.running[index]
    if instance then
      note_instance(instance, group.records[index].object._index)
    end
  end
  batch.listed = last - first + 1
  prefetch.list(batch.lines, values, count, batch.listed, BATCH)

  for index = 1, count do
    values[index] = false
  end
  count = 0
end

--- Call it when instances have changed places.
function Fetcher:forget()
  for _, batch in ipairs(self.batches) do
    batch.lines.width, batch.listed = 0, 0
  end
end

--- Readies a loop from one instance to the end of its batch.
---@param group engine.BehaviourGroup
---@param from integer
---@return engine.Fetch fetch Its turns are places in the group.
---@return integer last
function Fetcher:begin_batch(group, from)
  local number = math.ceil(from / BATCH)
  local first, last = (number - 1) * BATCH + 1, math.min(number * BATCH, group.count)
  local batch = self.batches[number]
  if not batch then
    batch = { lines = prefetch.new_lines(), listed = 0, passes = number }
    self.batches[number] = batch
  end

  batch.passes = batch.passes + 1
  local has_grown = last - first + 1 - batch.listed >= FEWEST
  if (has_grown or batch.listed > 0) and batch.passes % (has_grown and SOON or REFRESH) == 0 then
    list_batch(batch, group, first, last)
  end
  prefetch.start(self.fetch, batch.lines, from - first, from)
  return self.fetch, last
end

return Fetcher
