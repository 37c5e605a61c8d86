-- MeshDeformer: the bones and morph weights of its object's mesh. A model's nodes come with it.

local animation = require("engine.native.animation")
local expect = require("engine.core.expect")
local field = require("engine.scene.field")
local suggest = require("engine.core.suggest")
local types = require("engine.scene.component_types")

---@class engine.DeformerRecord: engine.ComponentRecord
---@field deformer? integer

---@param record engine.DeformerRecord
local function refresh(record)
  if record.active then
    local values = record.values
    record.deformer =
      animation.put_deformer(record.deformer, record.object._handle, values.bones, values.weights)
  elseif record.deformer then
    animation.destroy_deformer(record.deformer)
    record.deformer = nil
  end
end

local methods = {}

---@param record engine.DeformerRecord
---@param which string|integer A morph target's name, or its place.
---@param weight number
function methods.set_weight(record, which, weight)
  local weights, places = {}, {}
  for index, each in ipairs(record.values.weights) do
    weights[index], places[record.values.morph_names[index] or ""] = each, index
  end
  local place = places[which] or which
  if not weights[place] then
    error(
      ("the mesh has no morph target '%s'%s"):format(tostring(which), suggest(which, places)),
      0
    )
  end
  weights[place] = expect("the weight", "number", weight)
  record.scene._writer.set_field(record, record.type.schema.by_name.weights, weights)
end

types.define({
  name = "MeshDeformer",
  icon = "accessibility",
  only_one = "deformers",
  fields = {
    weights = field.array(
      field.number(0, { step = 0.01 }),
      nil,
      { tooltip = "Of the morph targets" }
    ),
    morph_names = field.array(field.string(), nil, { advanced = true }),
    bones = field.array(field.object(), nil, { advanced = true }),
  },
  methods = methods,
  activate = refresh,
  changed = refresh,
  -- An undo brings bones back as new native objects, which the deformer must be told of.
  preview = refresh,
})
