-- Cooking every stale file of the project, several at a time, without holding up the caller.

local asset = require("engine.assets.asset")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local importer = require("engine.assets.importer")
local kinds = require("engine.assets.kinds")
local uv = require("luv")

---@class engine.ImportOptions
---@field on_progress? fun(done: integer, total: integer, path: string) After each file.
---@field workers? integer By default, one a processor.
---@field seen? table<engine.AssetEntry, true> Entries to pass over. It gains the others.
---@field quiet? boolean Leaves a failure to be logged when its file is first used.

---@class engine.ImportBatch
---@field total integer How many files were stale.
---@field done integer
---@field problems string[] One for each file that failed; logged too, unless `quiet`.
---@field private queue engine.AssetEntry[] The next one last.
---@field private cooks engine.Cook[]
---@field private options engine.ImportOptions
---@field private workers integer
---@field private root string?
---@field private ended? boolean
local Batch = {}
Batch.__index = Batch

--- From so many files on, an importer goes on to the next instead of ending.
local SMALLEST_SHARED = 16

--- Finds what is stale. The work gets on while the result's `poll` or `wait` is called.
---@param options? engine.ImportOptions
---@return engine.ImportBatch
function Batch.start(options)
  options = options or {}
  local queue, seen = {}, options.seen or {}
  for index = database.packed and 0 or #database.entries, 1, -1 do
    local entry = database.entries[index]
    if not seen[entry] and kinds.of(entry).importer and not cooking.fresh(entry) then
      queue[#queue + 1] = entry
    end
    seen[entry] = true
  end

  return setmetatable({
    total = #queue,
    done = 0,
    problems = {},
    queue = queue,
    cooks = {},
    options = options,
    workers = math.max(options.workers or #uv.cpu_info(), 1),
    root = database.root,
  }, Batch)
end

---@private
---@param path string
---@param problem string?
function Batch:count(path, problem)
  self.done = self.done + 1
  self.problems[#self.problems + 1] = problem
  if problem and not self.options.quiet then
    asset.report(problem)
  end
  if self.options.on_progress then
    self.options.on_progress(self.done, self.total, path)
  end
end

--- Collects what has ended and starts more. Never waits.
---@return boolean finished
function Batch:poll()
  if self.root ~= database.root then
    self:cancel()
  end

  importer.poll()
  for index = #self.cooks, 1, -1 do
    local cook = self.cooks[index]
    if cook and cooking.is_done(cook) then
      table.remove(self.cooks, index)
      self:count(cook.entry.path, not cook.cancelled and cook.problem or nil)
    end
  end

  while self.queue[1] and #self.cooks < self.workers do
    local queued = table.remove(self.queue)
    local entry = database.by_id[queued.id]
    if entry and not cooking.fresh(entry) then
      self.cooks[#self.cooks + 1] = cooking.start(entry, self.total >= SMALLEST_SHARED)
    else
      self:count(queued.path)
    end
  end
  if not self.queue[1] then
    importer.dismiss()
  end
  if not (self.cooks[1] or self.ended) then
    self.ended = true
    cooking.sweep()
  end
  return not self.cooks[1]
end

--- Blocks until everything is cooked.
---@return string[] problems
function Batch:wait()
  while not self:poll() do
    local ended
    for _, cook in ipairs(self.cooks) do
      ended = cook.import.report and cook or ended
    end
    if ended then
      cooking.wait_for(ended)
    else
      importer.wait()
    end
  end
  return self.problems
end

--- Stops. What is left is cooked when it is first used.
function Batch:cancel()
  for _, cook in ipairs(self.cooks) do
    cooking.cancel(cook)
  end
  self.queue, self.cooks, self.ended = {}, {}, true
  importer.dismiss()
end

return Batch
