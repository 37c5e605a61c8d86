-- A model's material variants. Each is another mesh for the nodes whose materials it changes.

local part_of = require("engine.assets.models.part_of")

local variants = {}

--- A variant is chosen by its name, so each gets one of its own.
---@param described string[]
---@return string[]
local function distinct_names(described)
  local names, taken = {}, {}
  for index, given in ipairs(described) do
    given = given ~= "" and given or "Variant"
    local name, count = given, 1
    while taken[name] do
      count = count + 1
      name = ("%s %d"):format(given, count)
    end
    names[index], taken[name] = name, true
  end
  return names
end

--- Adds the variants' meshes to a model's, and lists them by name in those that they vary.
---@param entry engine.AssetEntry
---@param description table
---@param nodes engine.ModelNode[]
---@param sections table<string, table> The model's meshes, by part.
---@return string[] names
---@return engine.StoredReference[] meshes Each once.
function variants.read(entry, description, nodes, sections)
  local names, meshes, by_section = distinct_names(description.variants or {}), {}, {}
  for index, node in ipairs(description.nodes) do
    if node.variants and node.mesh then
      local part, by_name = "mesh/" .. nodes[index].id, {}
      for place, variant in ipairs(node.variants) do
        if variant.mesh ~= node.mesh then
          local own_part = part .. "/" .. names[place]
          sections[own_part] = { mesh = variant.mesh, deformation = node.deformation }
          if not by_section[variant.mesh] then
            by_section[variant.mesh] = part_of(entry, own_part)
            table.insert(meshes, by_section[variant.mesh])
          end
          by_name[names[place]] = by_section[variant.mesh]
        end
      end
      sections[part].variants = by_name
    end
  end
  return names, meshes
end

return variants
