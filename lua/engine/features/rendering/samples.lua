-- Samples of what a game's scene is not drawing but may: its disabled parts, and the prefabs,
-- models, meshes and materials that its behaviours hold. Their shaders are compiled from these.

local assets = require("engine.assets")
local decode = require("engine.scene.loader.decode")
local drawing = require("engine.features.rendering.drawing")
local files = require("engine.core.files")
local native = require("engine.native.scene")
local prefabs = require("engine.scene.loader.prefabs")
local records = require("engine.scene.records")
local scripts = require("engine.runtime.scripts")

---@class engine.Samples
---@field scene integer A native scene, with the renderers and lights.
---@field effects engine.Effect[]
---@field environments table<string, any>[] The values of each Environment.
---@field has_canvas? boolean
---@field private root number
---@field private seen table<any, true>
local Samples = {}
Samples.__index = Samples

local NONE = {}

--- A path that is written out in the call.
local INSTANTIATED = ":%s*instantiate%s*%(?%s*[\"']([^\"'\n]+)[\"']"

--- A native object to attach one sample to.
---@return number
function Samples:object()
  return native.create_object(self.root, "")
end

--- False after the first time.
---@private
---@param key any
---@return boolean
function Samples:is_new(key)
  local is_new = not self.seen[key]
  self.seen[key] = true
  return is_new
end

---@private
---@param asset engine.Asset
function Samples:add_asset(asset)
  if asset.kind == "prefab" or asset.kind == "model" then
    for _, part in ipairs(decode.parts(prefabs.get(asset)).distinct) do
      self:add_component(part.type, part.values)
    end
  elseif asset.kind == "material" or asset.kind == "mesh" then
    drawing.sample(self, { [asset.kind] = asset, cast_shadows = true })
  elseif asset.kind == "data" then
    self:add_value(asset.values)
  end
end

--- Adds the assets in a field's value.
---@private
---@param value any
function Samples:add_value(value)
  if assets.is_asset(value) then
    if self:is_new(value) then
      self:add_asset(value)
    end
  elseif type(value) == "table" and not getmetatable(value) then
    for _, item in pairs(value) do
      self:add_value(item)
    end
  end
end

--- Adds what a script, or one that it requires, instantiates by name.
---@private
---@param path string
function Samples:add_script(path)
  local module = scripts.modules[path]
  if not module or not self:is_new(module) then
    return
  end
  for named in (files.read(assets.root() .. "/" .. path) or ""):gmatch(INSTANTIATED) do
    self:add_value(assets.entry(named) and assets.get(named))
  end
  for _, required in ipairs(module.needs) do
    self:add_script(required)
  end
end

---@private
---@param of engine.ComponentType
---@param values table<string, any>
function Samples:add_component(of, values)
  if of.sample and self:is_new(values) then
    of.sample(values, self)
  elseif of.path then
    if self:is_new(of) then
      self:add_script(of.path)
    end
    for _, field in ipairs(of.schema.refers and of.schema.fields or NONE) do
      self:add_value(field.refers and values[field.name])
    end
  end
end

--- Call `destroy` when you are done with them.
---@param scene engine.Scene
---@return engine.Samples
function Samples.of(scene)
  local handle, root = native.create()
  local self = setmetatable({ scene = handle, root = root, seen = {} }, Samples)
  self.effects, self.environments = {}, {}
  for _, record in
    ipairs(records.below({ _handle = scene._root } --[[@as any]]))
  do
    ---@cast record engine.AttachmentRecord
    if not (record.active and record.attachment) then
      self:add_component(record.type, record.values)
    end
  end
  return self
end

--- An Environment's values for each way that the sky is drawn. Those with fog are first, since the
--- shaders for the rest must have it too.
---@param current table<string, any>
---@return table<string, any>[]
function Samples:skies(current)
  local skies, seen = {}, {}
  for _, values in ipairs({ current, unpack(self.environments) }) do
    local foggy = values.fog_density > 0
    local way = ("%s %s %s %s"):format(
      values.sky,
      not values.panorama,
      values.fog_covers_sky,
      foggy
    )
    if not seen[way] then
      table.insert(skies, foggy and 1 or #skies + 1, values)
    end
    seen[way] = true
  end
  return skies
end

function Samples:destroy()
  native.destroy(self.scene)
end

return Samples
