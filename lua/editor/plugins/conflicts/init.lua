-- Lists the project's merge conflicts. The panel first appears when there is one.

local editor = require("editor")
local panel = require("editor.plugins.conflicts.panel")

local ui = editor.ui

---@return integer
local function count()
  return #editor.conflicts.list()
end

---@return editor.ui.Widget
local function badge()
  return ui.button({
    id = "conflicts.show",
    flat = true,
    icon = "merge_type",
    color = "warning",
    tooltip = "Show the merge conflicts",
    visible = function()
      return count() > 0
    end,
    text = function()
      return count() == 1 and "1 conflict" or count() .. " conflicts"
    end,
    on_click = function()
      editor.show_panel("conflicts")
    end,
  })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:toolbar({ create = badge, side = "right", order = 1 })

    local has_panel, seen = false, {}
    ctx:on("frame", function()
      local list = editor.conflicts.list()
      if list[1] and not has_panel then
        has_panel = true
        ctx:panel({
          id = "conflicts",
          title = "Conflicts",
          icon = "merge_type",
          beside = "assets",
          create = panel,
        })
      end
      if #list > #seen then
        editor.show_panel("conflicts")
      end
      if list ~= seen then
        seen = list
        assert(editor.window()):refresh()
      end
    end)
  end,
}
