-- The plugin that says what the editor does with each built-in kind of asset. A kind has a module
-- of its name in this folder, unless the defaults serve it.

local kinds = require("engine.assets.kinds")

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for _, name in ipairs(kinds.MODULES) do
      if package.searchpath("editor.asset_types." .. name, package.path) then
        ctx:asset_type(require("editor.asset_types." .. name))
      end
    end
    ctx:field_editor(require("editor.asset_types.models.materials_editor"))
    ctx:field_editor(require("editor.asset_types.models.source_editor"))
    ctx:inspector(require("editor.asset_types.models.renderer_inspector"))
  end,
}
