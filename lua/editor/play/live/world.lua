-- The running game as panels see it: it has a document's methods, and no file.

local History = require("editor.document.history")
local Remote = require("editor.play.live.remote")
local Selection = require("editor.document.scene.selection")
local Tweaks = require("editor.play.live.tweaks")
local arguments = require("editor.document.scene.arguments")
local commands = require("editor.document.commands")
local scene_queries = require("editor.ui.scene_queries")
local snapshots = require("editor.play.live.snapshots")
local window = require("engine.native.window")

---@class editor.LiveChange
---@field set fun(value: any)
---@field old any
---@field new any
---@field tweak? editor.Tweak The same change to a document, if it can be made there.

---@class editor.World: editor.History
---@field live true
---@field source? editor.Document The document that is being played.
---@field scene engine.Scene
---@field selection editor.Selection
---@field frames integer Rises with each frame, and with each change from the editor.
---@field package remote editor.Remote
---@field package twins editor.Tweaks
---@field package shape { hash?: number, revision: integer, frames?: integer, due: number }
local World = setmetatable({}, History)
World.__index = World

local SHAPE_INTERVAL = 0.2

local MAKERS = { create = true, instantiate = true, add = true }

---@param remote editor.Remote
---@param source? editor.Document
---@return editor.World
function World.new(remote, source)
  local self = History.new(World, {
    live = true,
    source = source,
    scene = remote:scene(),
    selection = Selection.new(),
    frames = 0,
    remote = remote,
    twins = Tweaks.new(remote),
    shape = { revision = 0, due = 0 },
  })
  remote.on_set = function(...)
    self:assign(...)
  end
  remote.on_call = function(...)
    return self:call(...)
  end

  local selected = {}
  for _, object in ipairs(source and source.selection:objects() or {}) do
    selected[#selected + 1] = self.twins:in_game(object)
  end
  self.selection:set(selected)
  return self
end

---@package
function World:touch()
  if self.remote.send then
    self.remote:ask("settle")
  end
  self.frames, self.shape.due = self.frames + 1, 0
end

---@package
---@param target any
---@param key string
---@param value any
function World:assign(target, key, value)
  if not self._open[1] then
    error("the live world can only be changed inside world:edit(name, function)", 0)
  end
  ---@param to any
  local function set(to)
    self.remote:ask("set", target, key, to)
  end
  local old = target[key]
  set(value)
  local tweak = self.twins:tweak(target, key)
  self:_record({ set = set, old = old, new = value, tweak = tweak })
end

--- Records that the edit under way has made an object or a component.
---@private
---@generic T
---@param made T
---@return T
function World:record_made(made)
  local change = { set = snapshots.switch(self.remote, made), old = false, new = true }
  self:_record(change)
  return made
end

--- Within an edit, the methods that make and destroy things are recorded.
---@package
---@param target any
---@param key string
---@param ... any
---@return any ...
function World:call(target, key, ...)
  local class = self._open[1] and assert(Remote.reference_of(target)).class
  if class == "object" and (key == "destroy" or key == "remove") then
    local gone = key == "destroy" and target or type(...) == "string" and target:get(...) or ...
    if Remote.reference_of(gone) then
      local set = snapshots.switch(self.remote, gone)
      set(false)
      self:_record({ set = set, old = true, new = false })
    end
    return
  elseif (class == "object" or class == "scene") and MAKERS[key] then
    return self:record_made(self.remote:ask("call", target, key, ...))
  end
  return self.remote:ask("call", target, key, ...)
end

--- The game may have destroyed a change's target since, and then there is nothing to do.
---@param step editor.Step
---@param forwards boolean
function World:_apply(step, forwards)
  for change in commands.each(step.changes, forwards) do
    pcall(change.set, change[forwards and "new" or "old"])
  end
end

World._settle = World.touch

---@param forwards boolean
---@return boolean taken
function World:_take(forwards)
  return not self:_is_busy() and History._take(self, forwards)
end

---@param name string
---@return editor.Transaction
function World:begin(name)
  return self:_begin(name)
end

---@generic T
---@param name string
---@param change fun(scene: engine.Scene): T?
---@return T
function World:edit(name, change)
  return History.within(self:_begin(name), change, self.scene)
end

--- Looking the whole game over takes time, so its structure is followed five times a second.
---@return integer any
---@return integer structure
function World:revision()
  local shape = self.shape
  if self.remote.send and shape.frames ~= self.frames and window.clock() >= shape.due then
    local hash = self.remote:ask("shape")
    shape.revision = shape.revision + (hash == shape.hash and 0 or 1)
    shape.hash, shape.frames, shape.due = hash, self.frames, window.clock() + SHAPE_INTERVAL
  end
  return self.frames, shape.revision
end

---@param object engine.Object
---@param parent? engine.Object
---@param before? engine.Object
function World:move(object, parent, before)
  if before == object then
    return
  end
  local old, siblings = { parent = object.parent }, (object.parent or self.scene):children()
  for index, sibling in ipairs(siblings) do
    old.before = sibling == object and siblings[index + 1] or old.before
  end
  ---@param place { parent?: engine.Object, before?: engine.Object }
  local function set(place)
    local next_to = place.before
    local is_there = next_to and next_to.alive and next_to.parent == place.parent
    self.remote:ask("move", object, place.parent, is_there and next_to or nil)
  end

  self:edit("Move " .. object.name, function()
    local new = { parent = parent, before = before }
    set(new)
    self:_record({ set = set, old = old, new = new })
  end)
end

---@param object engine.Object
---@return engine.Object copy
function World:duplicate(object)
  return self:edit("Duplicate " .. object.name, function()
    return self:record_made(self.remote:ask("duplicate", object))
  end)
end

--- Text that `paste` takes, here or in a document.
---@param objects engine.Object[] None inside another.
---@return string
function World:copy(objects)
  self.twins:share_ids()
  return self.remote:ask("copy", objects)
end

---@param text string
---@param parent? engine.Object
---@return engine.Object[] tops
function World:paste(text, parent)
  self.twins:share_ids()
  return self:edit("Paste", function()
    local tops = self.remote:ask("paste", text, parent)
    for _, top in ipairs(tops) do
      self:record_made(top)
    end
    return tops
  end)
end

---@param object engine.Object
---@return engine.Object? instance
---@return string? source
function World:instance_of(object)
  local original, document = self.twins:in_scene(object)
  local instance, path = nil, nil
  if original and document then
    instance, path = document:instance_of(original)
  end
  return instance and self.twins:in_game(instance, object), path
end

---@return nil
function World:moves_since()
  return nil
end

---@return boolean
function World:overrides()
  return false
end

---@return boolean
function World:modified()
  return false
end

---@return boolean
function World:changed_on_disk()
  return false
end

---@param shown engine.Component
---@param name string
---@param value any
---@return fun() restore
function World:preview(shown, name, value)
  local remote, restored = self.remote, false
  local before = remote:ask("swap", shown, name, value)
  self:touch()
  return function()
    if not restored and shown.alive then
      remote:ask("set", shown, name, before)
      self:touch()
    end
    restored = true
  end
end

---@return table[]
function World:missing_components()
  return {}
end

---@param line fun(from: engine.Vec3, to: engine.Vec3, color: engine.Color)
function World:draw_gizmos(line)
  for _, drawn in ipairs(scene_queries.call(self.scene, "gizmos")) do
    line(unpack(drawn))
  end
end

--- The values that the user has changed and documents could take, the latest for each.
---@return editor.Tweak[]
function World:tweaks()
  local changes = {}
  for index = 1, self._position do
    for _, change in ipairs(self._steps[index].changes) do
      changes[#changes + 1] = change.tweak
    end
  end
  return Tweaks.latest(changes)
end

--- The game may destroy anything at any time, so that is left for it to say.
---@type editor.Classify
local function classify(world, value)
  local reference = Remote.reference_of(value)
  return reference and reference.class,
    reference and rawget(value, "__remote") == world.remote,
    true
end

arguments.guard(World, classify, function(world)
  return not world.remote.send and "the game has stopped" or nil
end)

return World
