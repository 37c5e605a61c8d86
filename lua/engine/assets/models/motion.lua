-- What moves in a model: its clips, and the bones and morph targets of its nodes.

local animation = require("engine.native.animation")
local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")

local motion = {}

---@class engine.Clip
---@field name string Unique in its model.
---@field duration number
---@field handle integer Of its keys, which the clips that are cut from one source share.
---@field start number Where among those it begins, in seconds.
---@field loop boolean
---@field model? engine.Asset
---@field nodes? engine.ModelNode[] Those that its keys are for: the model's, until it reloads.

---@param clips? engine.Clip[]
function motion.free_clips(clips)
  for _, clip in ipairs(clips or {}) do
    animation.destroy_clip(clip.handle)
  end
end

--- Fills `clips`, which the caller is to free even if that fails or is cancelled.
---@param load engine.AssetLoad
---@param described { name: string, duration: number, section: integer }[]
---@param nodes engine.ModelNode[]
---@param clips engine.Clip[]
---@return string? problem
function motion.read_clips(load, described, nodes, clips)
  local taken = {}
  for index, clip in ipairs(described) do
    local handle, problem = cooking.read_more(load, function(file)
      local job, cause = load:wait(cooked.read_clip(file, clip.section))
      if not job then
        return nil, cause
      end
      return cooked.commit_clip(job)
    end)
    if not handle then
      return problem
    end

    local name = (clip.name == "" or taken[clip.name])
        and ("%s %d"):format(clip.name == "" and "Clip" or clip.name, index)
      or clip.name
    taken[name] = true
    clips[index] = {
      name = name,
      handle = handle,
      start = 0,
      duration = clip.duration,
      loop = true,
      model = load.asset,
      nodes = nodes,
    }
  end
end

--- Gives nodes their `deformer`: the stored fields of a MeshDeformer.
---@param nodes engine.ModelNode[]
---@param described { node: integer, bones: integer[], morphs: table[] }[]
function motion.add_deformers(nodes, described)
  for _, deformer in ipairs(described) do
    local fields = { bones = {}, weights = {}, morph_names = {} }
    for index, bone in ipairs(deformer.bones) do
      fields.bones[index] = nodes[bone] and { ["$object"] = nodes[bone].id } or false
    end
    for index, morph in ipairs(deformer.morphs) do
      fields.weights[index], fields.morph_names[index] = morph.weight, morph.name
    end
    nodes[deformer.node].deformer = fields
  end
end

return motion
