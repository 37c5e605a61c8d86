-- How finely curved lines are drawn, which the level of quality decides.

local curves = {}

--- By listed component type, what makes its curved lines again when the stride changes.
---@type table<string, fun(record: engine.ComponentRecord)>
curves.makers = {}

--- How many of a curved line's segments to draw as one.
---@param scene engine.Scene
---@return integer
function curves.stride(scene)
  local state = scene._game and scene._game.quality
  return state and state.stride or 1
end

return curves
