-- ModelVariant: which of a model's material variants the meshes below it show. Their renderers keep
-- the model's own meshes in their fields, and draw others in place of those.

local asset = require("engine.assets.asset")
local assets = require("engine.assets")
local field = require("engine.assets.field")
local loading = require("engine.assets.loading")
local native = require("engine.native.scene")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")
local suggest = require("engine.core.suggest")
local systems = require("engine.runtime.systems")
local types = require("engine.scene.component_types")

---@class engine.VariantRecord: engine.ComponentRecord
---@field renderers? engine.VariedRenderer[] In a document: those below it when it last looked.
---@field contents? table The model's, when it last looked.
---@field commits? integer
---@field hierarchy? integer

---@class engine.VariedRenderer: engine.ComponentRecord
---@field variant? string What it last showed.

local model_variant = {}

local NONE = {}

--- A broken model is reported by itself.
---@param values table<string, any>
---@return engine.FieldProblem[]
local function validate(values)
  local model, names = values.model, {}
  if values.variant == "" or model and (assets.is_standing_in(model) or model.error) then
    return {}
  end
  for _, name in ipairs(model and model.variants or NONE) do
    names[name] = true
  end
  if names[values.variant] then
    return {}
  end
  local owner = model and model.path or "a ModelVariant without a model"
  local message = ("%s has no variant '%s'"):format(owner, values.variant)
  return { { key = "variant", message = message .. suggest(values.variant, names) } }
end

--- Has the renderers below it choose their meshes again.
---@param record engine.VariantRecord
local function refresh(record)
  if not native.alive(record.object._handle) then
    return
  end
  local renderer, renderers = types.get("MeshRenderer"), {}
  for _, each in ipairs(records.below(record.object)) do
    renderers[#renderers + 1] = each.type == renderer and each or nil
  end
  for _, list in ipairs({ record.renderers or NONE, renderers }) do
    for _, each in ipairs(list) do
      each.variant = nil
      renderer.changed(each, "mesh")
    end
  end
  record.renderers = not record.scene._game and renderers or nil
end

---@param record engine.VariantRecord
local function apply(record)
  record.contents = record.values.model and rawget(record.values.model, "contents")
  for _, problem in ipairs(record.scene._game and validate(record.values) or NONE) do
    asset.report(problem.message)
  end
  refresh(record)
end

---@param record engine.VariantRecord
local function apply_if_chosen(record)
  if record.values.variant ~= "" then
    apply(record)
  end
end

--- A string for which the inspector offers a list, besides "".
---@class engine.ChoiceField: engine.Field
---@field choices_of fun(owner: any): string[]
local chosen = field.string("", { tooltip = "With none, the model's usual materials" })
chosen.choices_of = function(owner)
  -- In Play the editor holds a stand-in for the game's model.
  local model = owner.model and assets.find(owner.model.path, "model")
  return model and not assets.is_standing_in(model) and model.variants or NONE
end

local ModelVariant = types.define({
  name = "ModelVariant",
  icon = "style",
  fields = { variant = chosen, model = field.asset("model", { advanced = true }) },
  shares_values = true,
  validate = validate,
  activate = apply_if_chosen,
  detach = apply_if_chosen,
  changed = apply,
  ---@param record engine.VariantRecord
  preview = function(record)
    local hierarchy = record.scene._hierarchy
    if record.commits ~= loading.commits or record.hierarchy ~= hierarchy then
      apply_if_chosen(record)
      record.commits, record.hierarchy = loading.commits, hierarchy
    end
  end,
  sample = function(values, samples)
    for _, mesh in ipairs(values.model and values.model.variant_meshes or NONE) do
      samples:add_value(assets.find(mesh, "mesh"))
    end
  end,
})

--- The variant that is chosen for a model at an object or above it: "" if none, nil if no one says.
---@param object engine.Object?
---@param model_id string
---@return string?
local function chosen_at(object, model_id)
  while object do
    for _, record in ipairs(slots.components_of(object)) do
      local model = record.type == ModelVariant and record.values.model
      if model and model.id == model_id then
        return record.enabled and not record.leaving and record.values.variant or ""
      end
    end
    object = object.parent
  end
end

--- What a MeshRenderer draws in place of its mesh, if anything. In a game, a part that has been
--- taken off its model keeps its look.
---@param renderer engine.VariedRenderer
---@return engine.Asset?
function model_variant.mesh_for(renderer)
  local mesh = renderer.values.mesh
  local variants = mesh and mesh.handle and rawget(mesh, "variant_meshes")
  if variants then
    renderer.variant = chosen_at(renderer.object, mesh.id)
      or renderer.scene._game and renderer.variant
      or nil
    return variants[renderer.variant]
  end
end

local commits

---@param record engine.VariantRecord
local function follow_model(record)
  if record.values.model and record.contents ~= rawget(record.values.model, "contents") then
    apply_if_chosen(record)
  end
end

--- A model that is reloaded may have other variants.
---@type engine.System
model_variant.system = {
  name = "model variants",
  end_frame = function(game)
    if commits ~= loading.commits then
      commits = loading.commits
      systems.each_active(game, "ModelVariant", follow_model)
    end
  end,
}

return model_variant
