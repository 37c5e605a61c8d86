-- Layers and tags. An object is on one of the project's layers, and has any tags it likes.

local Schema = require("engine.core.schema")
local field = require("engine.core.schema.field")
local slots = require("engine.scene.slots")
local suggest = require("engine.core.suggest")

local labels = {}

labels.DEFAULT_LAYER = "default"
labels.MAX_LAYERS = 32

labels.schema = Schema.new("Object", { tags = field.array(field.string()) })

--- The names of the layers, the default one first.
labels.layers = { labels.DEFAULT_LAYER }

local NONE = {}
local numbers = { [labels.DEFAULT_LAYER] = 0 }

---@param names string[] From project.json.
---@param renamed? table<string, string> For a name that a layer once had, the one it has now.
function labels.set_layers(names, renamed)
  labels.layers, numbers = {}, {}
  for _, name in ipairs({ labels.DEFAULT_LAYER, unpack(names) }) do
    if not numbers[name] then
      numbers[name], labels.layers[#labels.layers + 1] = #labels.layers, name
    end
  end
  local former = {}
  for old, new in pairs(renamed or NONE) do
    former[old] = numbers[new]
  end
  setmetatable(numbers, { __index = former })
end

--- What a layer is called now, if the project has it.
---@param name? string
---@return string?
function labels.current_name(name)
  local number = numbers[name]
  return number and labels.layers[number + 1]
end

--- A layer's bit, from 0. Raises if the project has no such layer.
---@param name string
---@return integer
function labels.layer_number(name)
  return numbers[name]
    or error(("project.json has no layer '%s'%s"):format(tostring(name), suggest(name, numbers)), 0)
end

--- An object's layer. One that the project no longer has reads as the default.
---@param object engine.Object
---@return string
function labels.layer_of(object)
  local layer = (slots.labels[slots.index_of(object)] or NONE).layer
  return labels.current_name(layer) or labels.DEFAULT_LAYER
end

--- Do not change the array.
---@param object engine.Object
---@return string[]
function labels.tags_of(object)
  return (slots.labels[slots.index_of(object)] or NONE).tags or NONE
end

--- A layer and tags as they are kept: nil for the default layer, and for no tags.
---@param layer string
---@param tags string[]
---@return string? layer
---@return string[]? tags
function labels.stored(layer, tags)
  return layer ~= labels.DEFAULT_LAYER and layer or nil, tags[1] and tags or nil
end

return labels
