-- Offers to register `lluna merge` with git, which each clone has to do for itself.

local editor = require("editor")
local engine = require("engine")

local OFFER_SECONDS = 60

local function register()
  editor.git.register_driver()
  if editor.window() then
    editor.window():toast("Git now merges this project by object and field.", { level = "success" })
  end
end

---@param root editor.ui.Root
---@return boolean settled False until the project is trusted.
local function offer(root)
  local state = editor.settings.get("git.offer_merge_driver") and editor.git.driver_state()
  if state == "unregistered" then
    root:toast("Here git merges Lluna's files line by line. Lluna can do it by object.", {
      seconds = OFFER_SECONDS,
      action = { text = "Register", run = register },
    })
  end
  return state ~= "untrusted"
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:setting({
      id = "git.offer_merge_driver",
      field = engine.field.boolean(true),
      section = "Git",
    })
    ctx:command({ id = "git.register_driver", title = "Register Git Merge Driver", run = register })
    ctx:menu({ menu = "File", order = 900, items = { "git.register_driver" } })

    local offered = false
    ctx:on("frame", function()
      if not offered then
        offered = offer(assert(editor.window()))
      end
    end)
  end,
}
