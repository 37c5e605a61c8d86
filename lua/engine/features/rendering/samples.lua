-- Samples of what components draw, or may: their own looks, and those of the prefabs, models,
-- meshes and materials that behaviours hold. warm_up.lua has shaders compiled from these.

local Request = require("engine.assets.request")
local assets = require("engine.assets")
local decode = require("engine.scene.loader.decode")
local drawing = require("engine.features.rendering.drawing")
local files = require("engine.core.files")
local kinds = require("engine.assets.kinds")
local native = require("engine.native.scene")
local prefabs = require("engine.scene.loader.prefabs")
local records = require("engine.scene.records")
local scripts = require("engine.runtime.scripts")
local slices = require("engine.core.slices")

---@class engine.Samples
---@field scene integer A native scene, with the renderers and lights.
---@field effects table<engine.Asset, engine.Effect> By shader.
---@field environments table<string, any>[] The values of each Environment.
---@field cameras table<string, any>[] Likewise.
---@field pictures engine.Asset[] The textures that a canvas shows.
---@field has_canvas? boolean
---@field private root number
---@field private seen table<any, true>
---@field private request? engine.AssetRequest Loads their assets in the background, and keeps them.
local Samples = {}
Samples.__index = Samples

local NONE = {}

--- A path that is written out in the call.
local INSTANTIATED = ":%s*instantiate%s*%(?%s*[\"']([^\"'\n]+)[\"']"

--- Those paths in each script, which is read once.
---@type table<engine.Module, string[]>
local named_in = setmetatable({}, { __mode = "k" })

--- Call `destroy` when you are done with them.
---@param ahead? boolean They are gathered in slices, for a scene that is loading in the background.
---@return engine.Samples
function Samples.new(ahead)
  local scene, root = native.create()
  return setmetatable({
    scene = scene,
    root = root,
    effects = {},
    environments = {},
    cameras = {},
    pictures = {},
    seen = setmetatable({}, { __mode = "k" }),
    request = ahead and Request.new() or nil,
  }, Samples)
end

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

--- Has the assets in some values loaded, if that is not to hold up a frame.
---@private
---@param values table<any, any>
function Samples:load(values)
  local request = self.request
  if request then
    for _, value in pairs(values) do
      if assets.is_asset(value) and value.path then
        request:add(value)
      elseif type(value) == "table" and not getmetatable(value) then
        self:load(value)
      end
    end
  end
end

---@private
function Samples:await_assets()
  if self.request then
    slices.await(self.request)
  end
end

---@private
---@param asset engine.Asset
function Samples:add_asset(asset)
  self:load({ asset })
  self:await_assets()
  local kind = kinds.of(asset)
  if kind.placeable then
    self:add_components(decode.parts(prefabs.get(asset)).distinct)
  elseif kind.drawn then
    drawing.sample(self, { [asset.kind] = asset, cast_shadows = true })
  elseif kind.format then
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
  if not named_in[module] then
    named_in[module] = {}
    for named in (files.read(assets.root() .. "/" .. path) or ""):gmatch(INSTANTIATED) do
      table.insert(named_in[module], named)
    end
  end
  for _, named in ipairs(named_in[module]) do
    self:add_value(assets.entry(named) and assets.find(named))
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

---@param components { type: engine.ComponentType, values: table<string, any> }[]
function Samples:add_components(components)
  if self.request then
    slices.each(#components, function(index)
      self:load(components[index].type.sample and components[index].values or NONE)
    end)
    self:await_assets()
  end
  slices.each(#components, function(index)
    self:add_component(components[index].type, components[index].values)
  end)
end

--- Adds the components of an object and its descendants.
---@param top engine.Object
---@param but_drawn? boolean Leaves out the renderers and lights that their scene has already.
function Samples:add_object(top, but_drawn)
  local found = records.below(top)
  slices.each(#found, function(index)
    local record = found[index] --[[@as engine.AttachmentRecord]]
    if not (but_drawn and record.active and record.attachment) then
      self:add_component(record.type, record.values)
    end
  end)
end

function Samples:destroy()
  native.destroy(self.scene)
  if self.request then
    self.request:cancel()
  end
end

return Samples
