-- Runs again the scripts whose files have changed, and those that require them. A version that
-- fails leaves the one before it in place.

local assets = require("engine.assets")
local hooks = require("engine.runtime.scripts.hooks")
local reload_state = require("engine.dev.reload.reload_state")
local scripts = require("engine.runtime.scripts")
local types = require("engine.scene.component_types")
local watchdog = require("engine.dev.watchdog")

---@class engine.ScriptReload
---@field changed table<string, true> The files that are new, edited or gone.
---@field replaced table<string, true> Those of which another version is now in use, or none.
---@field private visited table<string, true>
---@field private undoings fun(failure: engine.Failure)[]
---@field private dropped engine.ComponentType[] Declared by the versions that were replaced.
local Reload = {}
Reload.__index = Reload

---@class engine.Module
---@field state? engine.ReloadState

--- The tables that files have returned.
---@type table<any, true>
local returned = setmetatable({}, { __mode = "k" })

---@param path string
---@param module engine.Module
function scripts.after_run(path, module)
  local tables = {}
  if type(module.value) == "table" and not returned[module.value] then
    tables[""], returned[module.value] = module.value, true
  end
  for _, declared in ipairs(module.types) do
    tables[declared.name] = declared.class
  end
  module.state = reload_state.of(path, tables, returned)
end

---@return table<string, true>
local function changed_paths()
  local before, now, changed = scripts.hashes, {}, {}
  for _, entry in ipairs(assets.list("script")) do
    now[entry.path] = entry.hash or ""
    changed[entry.path] = now[entry.path] ~= before[entry.path] or nil
  end
  for path in pairs(before) do
    changed[path] = changed[path] or not now[path] or nil
  end
  scripts.hashes = now
  return changed
end

---@private
---@param path string
---@param old engine.Module
function Reload:replace(path, old)
  types.withdraw(old.types)
  local new = scripts.execute(path, old.name)
  if new.failure then
    if old.finished then
      old.rejected, old.needs = new.failure, new.needs
      types.restore(old.types)
      scripts.set_module(path, old)
    end
    return
  end

  self.replaced[path] = true
  table.move(old.types, 1, #old.types, #self.dropped + 1, self.dropped)
  if old.state then
    local take_back = reload_state.hand_over(old.state, assert(new.state))
    self.undoings[#self.undoings + 1] = function(failure)
      take_back()
      types.withdraw(new.types)
      types.restore(old.types)
      old.rejected = failure
      scripts.set_module(path, old)
    end
  end
end

--- Brings a file up to date, after those that it requires.
---@private
---@param path string
function Reload:visit(path)
  local module = scripts.modules[path]
  if not module or module.running or self.visited[path] then
    return
  end
  self.visited[path] = true

  -- Another file may have mended an error, but a runaway is too slow to try on the off chance.
  local failure = module.failure or module.rejected
  local stale = self.changed[path] or (failure and not failure.runaway)
  for _, need in ipairs(stale and {} or module.needs) do
    self:visit(need)
    stale = stale or self.replaced[need]
  end
  if stale then
    self:replace(path, module)
  end
end

---@package
function Reload:run()
  -- All go before any comes, so that a behaviour can move from one file to another.
  for path in pairs(self.changed) do
    local old = scripts.modules[path] and scripts.modules[path].types or {}
    types.withdraw(old)
    if not scripts.hashes[path] then
      table.move(old, 1, #old, #self.dropped + 1, self.dropped)
      scripts.set_module(path, nil)
      self.replaced[path] = true
    end
  end

  scripts.before_use = function(path)
    self:visit(path)
  end
  for _, entry in ipairs(assets.list("script")) do
    local path = entry.path
    self:visit(path)
    if self.changed[path] and not scripts.modules[path] then
      self.visited[path] = true
      scripts.consider(path)
    end
  end
  scripts.before_use = nil
end

--- Declares again the behaviours that no file does any more, for a game that is still using them.
function Reload:keep_dropped()
  types.restore(self.dropped)
end

--- Whether any file has a good version to go back to.
---@return boolean
function Reload:can_undo()
  return self.undoings[1] ~= nil
end

--- Goes back to the versions that were replaced, until a script next changes.
---@param failure engine.Failure Why.
function Reload:undo(failure)
  for index = #self.undoings, 1, -1 do
    self.undoings[index](failure)
  end
end

--- Takes up what the last scan of the assets found. Nil if no script has changed.
---@return engine.ScriptReload?
return function()
  local changed = changed_paths()
  if not next(changed) or scripts.disabled then
    return nil
  end

  local self = { changed = changed, replaced = {}, visited = {}, undoings = {}, dropped = {} }
  setmetatable(self, Reload)
  watchdog.interpret(function()
    self:run()
  end)

  scripts.report()
  for path in pairs(changed) do
    local module = scripts.modules[path]
    hooks.warn_of_misspellings(module and not module.rejected and module.types or {})
  end
  return self
end
