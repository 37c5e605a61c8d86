-- Dropping on an object what then becomes the material of its renderers.

---@param object engine.Object
---@return engine.Component[]
local function renderers_of(object)
  local own = object:components("MeshRenderer")
  return own[1] and own or object:components_in_children("MeshRenderer")
end

---@param saved fun(path: string): string The path of the material that a file stands for.
---@param shown fun(path: string): engine.AssetReference One like it, for which no file is made.
---@return editor.AssetDrop
return function(saved, shown)
  return {
    accepts = function(_, object)
      return object:get_in_children("MeshRenderer") ~= nil
    end,
    change = function(path)
      local material = saved(path)
      return function(object)
        for _, renderer in ipairs(renderers_of(object)) do
          renderer.material = material
        end
      end
    end,
    preview = function(path, object, document)
      local material, restores = shown(path), {}
      for index, renderer in ipairs(renderers_of(object)) do
        restores[index] = document:preview(renderer, "material", material)
      end
      return function()
        for _, restore in ipairs(restores) do
          restore()
        end
      end
    end,
  }
end
