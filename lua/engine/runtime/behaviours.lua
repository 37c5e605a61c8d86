-- Calls the hooks of a game's behaviours: class by class, then in the order they were made. One
-- that raises is reported and disabled, and the rest go on.
--
-- What scripts call in every frame is written so that the JIT compiles it into a class's loop:
-- - It has no loop of its own, or else the class's is not compiled.
-- - It makes no tail call to C, but says `return (vec3(x, y, z))`. Otherwise, after enough
--   interpreted calls, the JIT gives up on it and on every caller.
-- - It reads and writes poses in place, since each vector that outlives a call is allocated.
-- Sines (engine.core.math.trig) and the fetcher (engine.runtime.fetcher) serve the same loop.

local Fetcher = require("engine.runtime.fetcher")
local errors = require("engine.runtime.scripts.errors")
local log = require("engine.core.log")
local migrate = require("engine.runtime.migrate")
local new_table = require("table.new")
local prefetch = require("engine.native.prefetch")
local profiler = require("engine.runtime.profiler")
local records = require("engine.scene.records")
local script_monitor = require("engine.core.script_monitor")
local slots = require("engine.scene.slots")
local types = require("engine.scene.component_types")

---@class engine.BehaviourRecord: engine.ComponentRecord
---@field group engine.BehaviourGroup Only in a game.
---@field slot integer Its place in that.
---@field started? boolean|"starting"
---@field turn? integer Its place among those that are waiting to start.
---@field failed? boolean An error has disabled it.
---@field false_start? boolean That was in `start`.
---@field doomed? boolean Its object is to be destroyed at the end of the frame.
---@field instance? table What `draw_gizmos` gets as `self`.
---@field gizmos_failed? boolean

--- The instances of one class.
---@class engine.BehaviourGroup
---@field type engine.ComponentType
---@field records engine.BehaviourRecord[] Removed ones stay until they are a quarter of it.
---@field count integer Of those.
---@field running (table|false)[] The instances that are started and active.
---@field loops table<string, function> By hook.
---@field fetcher engine.Fetcher
---@field blanks table[] For the next instances.
---@field holes integer

---@class engine.Behaviours
---@field private groups engine.BehaviourGroup[]
---@field private group_of table<engine.ComponentType, engine.BehaviourGroup>
---@field private unsorted boolean
---@field private waiting engine.BehaviourRecord[] Active, but not yet started.
---@field private doomed engine.BehaviourRecord[]
--- Is offered each failure first, and gives true to take it.
---@field trial? fun(record: engine.BehaviourRecord, failure: engine.Failure): boolean
local Behaviours = {}
Behaviours.__index = Behaviours

-- Each class and hook loads its own copy, so that the JIT compiles a loop with one callee. A loop
-- shared between classes is about twice as slow, and an xpcall for each instance three times.
local LOOP = [[
local begin_turn = ...
return function(running, hook, dt, first, last, fetch)
  for index = first, last do
    begin_turn(fetch)
    local instance = running[index]
    if instance then
      hook(instance, dt)
    end
  end
end
]]

local MOST_BLANKS = 128

---@return engine.Behaviours
function Behaviours.new()
  local self = { groups = {}, group_of = {}, unsorted = false, waiting = {}, doomed = {} }
  return setmetatable(self, Behaviours)
end

--- Reports what a behaviour's code raised, and disables that instance. Until it is enabled again it
--- is `failed`, and only its `destroy` runs.
---@param record engine.BehaviourRecord
---@param failure engine.Failure
function Behaviours.fail(record, failure)
  failure = errors.failure(failure)
  local trial = record.scene._game.behaviours.trial
  if failure.exit or (trial and trial(record, failure)) then
    return
  end
  local message = errors.placed(failure, record.type.path)
  local name = record.object.alive and record.object.name or "?"
  log.error(("%s (%s on '%s')"):format(message, record.type.name, name), failure.stack)
  record.failed = true
  records.set_enabled(record, false)
end

--- Calls one hook of one instance, if its class has it.
---@param record engine.BehaviourRecord
---@param name string
---@param ... any
function Behaviours.call(record, name, ...)
  local hook = record.type.class[name]
  if hook and (not record.failed or name == "destroy") then
    local caller = script_monitor.enter(record.type.path)
    local ok, failure = xpcall(hook, errors.capture, record.proxy, ...)
    script_monitor.leave(caller)
    if not ok then
      Behaviours.fail(record, failure)
    end
  end
end

--- Calls a hook, such as "on_collision_enter", on each running behaviour of an object.
---@param object engine.Object
---@param name string
---@param ... any
function Behaviours.send(object, name, ...)
  local list = object.alive and slots.components_of(object) or {}
  for _, record in ipairs({ unpack(list) }) do
    ---@cast record engine.BehaviourRecord
    if record.started and record.active then
      Behaviours.call(record, name, ...)
    end
  end
end

--- Calls `visit` with each running instance whose class has a hook.
---@param name string
---@param visit fun(instance: engine.Behaviour, argument: any)
---@param argument any
function Behaviours:each_with(name, visit, argument)
  for _, group in ipairs(self.groups) do
    for index = 1, group.type.class[name] and #group.running or 0 do
      local instance = group.running[index]
      if instance then
        visit(instance, argument)
      end
    end
  end
end

--- Tables that are made together lie together in memory, where the class's loop reads them faster.
---@param group engine.BehaviourGroup
---@param size integer
---@return table
local function take_blank(group, size)
  local blanks = group.blanks
  if not blanks[1] then
    for index = math.min(group.count, MOST_BLANKS), 1, -1 do
      blanks[index] = new_table(0, size)
    end
  end
  local blank = blanks[#blanks]
  blanks[#blanks] = nil
  return blank
end

---@param record engine.BehaviourRecord
---@param size integer How many keys its instance will have.
---@return table instance Empty, for the caller to fill.
function Behaviours:add(record, size)
  local group = self.group_of[record.type]
  if not group then
    group = {
      type = record.type,
      records = {},
      count = 0,
      running = {},
      blanks = {},
      loops = {},
      fetcher = Fetcher.new(),
      holes = 0,
    }
    self.group_of[record.type], self.groups[#self.groups + 1] = group, group
    self.unsorted = true
  end

  group.count = group.count + 1
  record.group, record.slot = group, group.count
  group.records[record.slot], group.running[record.slot] = record, false
  return take_blank(group, size)
end

---@param record engine.BehaviourRecord
---@param active boolean
function Behaviours:activate(record, active)
  record.failed = not active and record.failed or nil
  if record.started == true then
    record.group.running[record.slot] = active and not record.doomed and record.proxy
    Behaviours.call(record, active and "on_enable" or "on_disable")
  elseif active then
    self.waiting[#self.waiting + 1] = record
  end
end

--- Gives no more updates to an instance whose object is about to be destroyed.
---@param record engine.ComponentRecord Of any type.
function Behaviours:doom(record)
  ---@cast record engine.BehaviourRecord
  if record.group then
    record.doomed, record.group.running[record.slot] = true, false
    self.doomed[#self.doomed + 1] = record
  end
end

--- Lets an instance go on if its object was moved out of a destroyed one in time.
function Behaviours:spare_survivors()
  for index = 1, #self.doomed do
    local record = self.doomed[index]
    self.doomed[index], record.doomed = nil, nil
    if record.active and record.started then
      record.group.running[record.slot] = record.proxy
    elseif record.active then
      self.waiting[#self.waiting + 1] = record
    end
  end
end

---@param record engine.BehaviourRecord
function Behaviours:remove(record)
  if record.started then
    Behaviours.call(record, "destroy")
  end
  record.group.holes = record.group.holes + 1
end

---@param first engine.BehaviourGroup
---@param second engine.BehaviourGroup
---@return boolean
local function class_precedes(first, second)
  local a, b = first.type, second.type
  return a.order < b.order or (a.order == b.order and a.name < b.name)
end

---@param waiting engine.BehaviourRecord[]
local function sort_by_order(waiting)
  local ordered = false
  for index, record in ipairs(waiting) do
    record.turn, ordered = index, ordered or record.type.order ~= 0
  end
  if ordered then
    table.sort(waiting, function(a, b)
      return a.type.order < b.type.order or (a.type.order == b.type.order and a.turn < b.turn)
    end)
  end
end

--- Starts every instance that is waiting to, and those that they make.
function Behaviours:start_waiting()
  while self.waiting[1] do
    local waiting = self.waiting
    self.waiting = {}
    sort_by_order(waiting)
    -- Instances that make more without end are one runaway, though each returns.
    local caller = script_monitor.enter(waiting[1].type.path)
    for _, record in ipairs(waiting) do
      if record.active and not record.started and not record.doomed then
        -- Disabling itself in `start` must not call `on_disable` before any `on_enable`.
        record.started = "starting"
        local start = profiler.on and profiler.clock()
        Behaviours.call(record, "start")
        if start then
          profiler.add("behaviour", record.type.name, "start", start)
        end
        record.started, record.false_start = true, record.failed
        if record.active then
          self:activate(record, true)
        end
      end
    end
    script_monitor.leave(caller)
  end
end

---@param group engine.BehaviourGroup
local function close_holes(group)
  local count = 0
  for index = 1, group.count do
    local record, running = group.records[index], group.running[index]
    group.records[index], group.running[index] = nil, nil
    if record.active ~= nil then
      count = count + 1
      record.slot, group.records[count], group.running[count] = count, record, running
    end
  end
  group.count, group.holes = count, 0
  group.fetcher:forget()
end

--- Moves every instance to the version of its class that is declared now.
---@return engine.BehaviourRecord[] moved
function Behaviours:follow_types()
  local moved = {}
  for _, group in ipairs(self.groups) do
    local new = types.find(group.type.name)
    if new and new.class and new ~= group.type then
      close_holes(group)
      for _, record in ipairs(group.records) do
        migrate.class(record, new)
        moved[#moved + 1] = record
      end
      self.group_of[group.type], self.group_of[new] = nil, group
      group.type, group.loops, self.unsorted = new, {}, true
    end
  end
  return moved
end

--- Enables the instances that an error has disabled. One that failed in `start` starts again.
---@param paths table<string, true>
---@return boolean any Whether any is declared in one of those scripts.
function Behaviours:revive(paths)
  local any = false
  for _, group in ipairs(self.groups) do
    for _, record in ipairs(group.records) do
      if record.failed and record.active ~= nil then
        any = any or paths[record.type.path] == true
        record.started = record.started and not record.false_start
        records.set_enabled(record, true)
      end
    end
  end
  return any
end

---@return function
local function new_loop()
  return assert(load(LOOP, "=behaviours"))(prefetch.begin_turn)
end

---@param group engine.BehaviourGroup
---@param name string
---@param dt number
local function run_group(group, name, dt)
  local loop, fetcher, first = group.loops[name], group.fetcher, 1
  if not loop then
    -- A first pass fills caches and takes other branches than later ones, and the JIT would build
    -- the loop around those. So that pass has a copy of its own.
    loop, group.loops[name] = new_loop(), new_loop()
  end

  local hook, running = group.type.class[name], group.running
  while first <= group.count do
    local fetch, last = fetcher:begin_batch(group, first)
    local caller = script_monitor.enter(group.type.path)
    local ok, failure = xpcall(loop, errors.capture, running, hook, dt, first, last, fetch)
    script_monitor.leave(caller)

    first = fetch.turn + 1
    if not ok then
      Behaviours.fail(group.records[first - 1], failure)
    end
  end
end

--- Calls "update", "fixed_update" or "late_update" on every running instance.
---@param name string
---@param dt number
function Behaviours:run(name, dt)
  local groups = self.groups
  if self.unsorted then
    table.sort(groups, class_precedes)
    self.unsorted = false
  end

  for index = 1, #groups do
    local group = groups[index]
    if group.holes * 4 > group.count then
      close_holes(group)
    end
    if group.type.class[name] then
      local start = profiler.on and profiler.clock()
      run_group(group, name, dt)
      if start then
        profiler.add("behaviour", group.type.name, name, start)
      end
    end
  end
end

return Behaviours
