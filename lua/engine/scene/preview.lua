-- What runs while editing. Systems run only in a game, so a component that has work to do in any
-- other scene declares `preview`, or `preview_overlay` to draw over the picture.

local types = require("engine.scene.component_types")

local preview = {}

--- Calls `preview` for each active component, before a scene that no game runs is drawn. A hook
--- changes what its record holds, and never the document.
---@param scene engine.Scene
function preview.update(scene)
  for _, each in ipairs(types.previewed) do
    if each.preview and not scene._game then
      for _, record in ipairs(scene:_active(each.name)) do
        each.preview(record)
      end
    end
  end
end

--- Calls `preview_overlay` once for each type that is active, over the editor's picture of a scene.
---@param scene engine.Scene
---@param target integer
---@param width integer
---@param height integer
function preview.overlay(scene, target, width, height)
  for _, each in ipairs(types.previewed) do
    if each.preview_overlay and scene:_active(each.name)[1] then
      each.preview_overlay(scene, target, width, height)
    end
  end
end

return preview
