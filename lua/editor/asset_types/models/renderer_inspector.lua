-- The inspector of a MeshRenderer: its fields, and the materials that its mesh comes with.

local assets = require("engine.assets")
local component = require("engine.scene.component")
local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

local MOST_LISTED = 16

--- Those of its mesh, in the variant that shows. A mesh that is being imported has none yet.
---@param renderer engine.Component
---@return engine.Asset[]
local function own_materials(renderer)
  ---@type any
  local mesh = renderer.alive and not renderer.material and renderer.mesh
  if not (assets.is_asset(mesh) and mesh.id) or assets.is_standing_in(mesh) then
    return {}
  end
  local record = component.record_of(renderer) --[[@as engine.VariedRenderer]]
  return ((mesh.variant_meshes or {})[record.variant] or mesh).materials or {}
end

--- Each once.
---@param renderers engine.Component[]
---@return engine.Asset[]
local function materials_of(renderers)
  local found, seen = {}, {}
  for _, renderer in ipairs(renderers) do
    for _, material in ipairs(own_materials(renderer)) do
      found[#found + 1], seen[material] = not seen[material] and material or nil, true
    end
  end
  return found
end

---@param materials engine.Asset[]
---@return editor.ui.Widget[]
local function rows(materials)
  local widgets = { materials[1] and ui.label({ text = "Drawn with", color = "text_dim" }) }
  for index = 1, math.min(#materials, MOST_LISTED) do
    local material = materials[index]
    widgets[index + 1] = ui.button({
      id = "MeshRenderer.materials." .. index,
      text = looks.asset_name(material),
      icon = looks.asset_icon(material.kind),
      align = "left",
      flat = true,
      tooltip = material.part and "Show the model, to replace or extract it" or "Show the material",
      on_click = function()
        editor.run("assets.reveal", material.path)
      end,
    })
  end
  if #materials > MOST_LISTED then
    local text = ("and %d more"):format(#materials - MOST_LISTED)
    widgets[#widgets + 1] = ui.label({ text = text, color = "text_faint" })
  end
  return widgets
end

---@type editor.InspectorDescription
return {
  kind = "component",
  matches = function(subject)
    return subject.type == "MeshRenderer"
  end,
  create = function(subject)
    local materials = {}
    local list = ui.column({
      gap = 2,
      key = function()
        local names = {}
        materials = materials_of(subject.components)
        for index, material in ipairs(materials) do
          names[index] = ("%s %s"):format(material.path, material.part)
        end
        return table.concat(names, "\0")
      end,
      build = function()
        return rows(materials)
      end,
    })
    return ui.column({ gap = 4, subject.default(), list })
  end,
}
