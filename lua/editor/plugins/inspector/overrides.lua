-- The inspector's marks and menu items for what an instance overrides.

local editor = require("editor")

---@class editor.OverrideControls
---@field is_set fun(): boolean
---@field items fun(): table[] None if nothing is overridden.

---@param document editor.Document
---@param owner engine.Object The first target's object.
---@param targets any[]
---@param key? string Without one, the targets are components that an instance may have added.
---@return editor.OverrideControls
return function(document, owner, targets, key)
  ---@return boolean
  local function is_set()
    for _, target in ipairs(targets) do
      if document:overrides(target, key) then
        return true
      end
    end
    return false
  end
  local function revert()
    document:edit("Revert " .. (key or tostring(targets[1])), function()
      for _, target in ipairs(targets) do
        document:revert(target, key)
      end
    end)
  end
  local function apply()
    editor.apply_override(document, targets[1], key)
  end

  return {
    is_set = is_set,
    items = function()
      local source = select(2, document:instance_of(owner)) or ""
      local can_apply = #targets == 1 and editor.assets.type(source).objects
      return is_set()
          and {
            "-",
            { text = "Revert", icon = "undo", run = revert },
            { text = "Apply to Prefab", icon = "widgets", enabled = can_apply, run = apply },
          }
        or {}
    end,
  }
end
