-- Scripts in the editor.

local editor = require("editor")
local script_from = require("editor.asset_types.script_template")

local BEHAVIOUR = [[
local engine = require("engine")
local vec3, field = engine.vec3, engine.field

local NAME = engine.behaviour("NAME", {
  speed = field.number(1, { unit = "rad/s" }),
})

function NAME:update(dt)
  self.object.transform:rotate(vec3(0, 1, 0), self.speed * dt)
end

return NAME
]]

---@param path string
---@return string? name The first behaviour that a script declares.
local function behaviour_in(path)
  for _, each in ipairs(editor.component_types()) do
    if each.path == path then
      return each.name
    end
  end
end

--- Two scripts cannot declare one name, so the copy's names take the number of its file.
---@param text string
---@param path string
---@return string
local function rename_declarations(text, path)
  local number = path:match("_(%d+)%.%w+$")
  for _, call in ipairs({ "behaviour", "data_type" }) do
    text = text:gsub("(" .. call .. "%s*%(?%s*[\"'][^\"'\n]-)%d*([\"'])", "%1" .. number .. "%2")
  end
  return text
end

---@type editor.AssetType
return {
  id = "script",
  icon = "code",
  color = 0x5cb566ff,
  create = function()
    return { { text = "New Script", name = "spin.lua", make = script_from(BEHAVIOUR) } }
  end,
  duplicate = rename_declarations,
  drop = {
    accepts = behaviour_in,
    change = function(path)
      return function(object)
        object:add(behaviour_in(path) --[[@as string]])
      end
    end,
    on_instance = true,
  },
}
