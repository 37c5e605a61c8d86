-- Makes a blueprint a step at a time, where no script can find its objects or feel them.

local Builder = require("engine.scene.loader.builder")
local native = require("engine.native.scene")
local records = require("engine.scene.records")

---@class engine.HiddenBuild
---@field made engine.Instance
---@field tops engine.Object[] Those of them that are at the top.
---@field total integer How many objects and components there are to make.
---@field done integer
---@field private scene engine.Scene
---@field private waiting engine.ComponentRecord[] Those to activate as they are shown.
local HiddenBuild = {}
HiddenBuild.__index = HiddenBuild

local NONE = {}

--- The component types must not change until it is shown.
---@param blueprint engine.Blueprint
---@param scene engine.Scene
---@return engine.HiddenBuild
function HiddenBuild.new(blueprint, scene)
  local made, total = Builder.begin(blueprint)
  return setmetatable(
    { made = made, total = total, done = 0, tops = {}, scene = scene, waiting = {} },
    HiddenBuild
  )
end

--- Whether an object and all above it in a blueprint are enabled.
---@param blueprint engine.Blueprint
---@param place integer
---@return boolean
local function is_enabled(blueprint, place)
  return place == 0
    or blueprint.shapes[place].enabled and is_enabled(blueprint, blueprint.rows[place].parent)
end

---@param value any
---@return integer
local function count_leaves(value)
  local count = type(value) == "table" and 0 or 1
  for _, item in pairs(type(value) == "table" and value or NONE) do
    count = count + count_leaves(item)
  end
  return count
end

--- What making a component costs, in objects. Each value that it must decode again, such as a bone
--- of a skin, takes about as long as one.
---@param component engine.BlueprintComponent
---@return integer
local function weight_of(component)
  local weight, stored = 1, component.stored.fields or NONE
  for _, field in ipairs(component.type.schema.unshared) do
    weight = weight + count_leaves(stored[field.name] or NONE)
  end
  return weight
end

--- Where a step ends. An object's components come in one, since one may look for another.
---@param blueprint engine.Blueprint
---@param done integer
---@param budget integer
---@return integer last
local function step_end(blueprint, done, budget)
  local count, parts = blueprint.count, assert(blueprint.parts)
  local last = math.max(done, math.min(done + budget, count))
  local part, left = last - count, budget - (last - done)
  while part >= 0 and part < parts.count do
    if left <= 0 and parts.owners[part + 1] ~= parts.owners[part] then
      break
    end
    part = part + 1
    left = left - weight_of(parts.components[part])
  end
  return count + part
end

---@param budget integer How many objects to make, or what takes as long.
function HiddenBuild:step(budget)
  local blueprint, first, attached = self.made[0], self.done + 1, {}
  local last, owners = step_end(blueprint, self.done, budget), blueprint.parts.owners
  self.done = last
  Builder.make_range(self.made, first, last, self.scene, self.scene._hidden, { records = attached })
  for place = first, math.min(last, blueprint.count) do
    self.tops[#self.tops + 1] = blueprint.rows[place].parent == 0 and self.made[place] or nil
  end
  for index, record in ipairs(attached) do
    if not record.type.passive then
      self.waiting[#self.waiting + 1] = record
    elseif
      record.enabled and is_enabled(blueprint, owners[last - blueprint.count - #attached + index])
    then
      records.activate_ahead(record)
    end
  end
end

--- Puts all that it has made into the scene, and gives the top objects.
---@param parent? engine.Object
---@return engine.Object[]
function HiddenBuild:show(parent)
  local tops, scene = self.tops, self.scene
  for _, top in ipairs(tops) do
    native.set_parent(top._handle, parent and parent._handle or scene._root)
  end
  scene._hierarchy = (scene._hierarchy or 0) + 1
  for _, top in ipairs(parent and not parent.active and tops or NONE) do
    records.refresh_below(top)
  end
  for _, record in ipairs(self.waiting) do
    records.refresh(record)
  end
  return tops
end

return HiddenBuild
