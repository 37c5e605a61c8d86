-- What the three menus share.

local menu = {}

--- Has each button of a name below the owner's object call its function.
---@param owner engine.Behaviour
---@param actions table<string, function>
function menu.connect(owner, actions)
  for name, action in pairs(actions) do
    owner.object:find(name):get("UIButton").clicked:connect(owner, action)
  end
end

return menu
