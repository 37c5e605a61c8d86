-- The title screen: it takes the focus, and quits.

local engine = require("engine")
local field = engine.field

---@class Title: engine.Behaviour
---@field first engine.Object
---@field quit engine.Object
local Title = engine.behaviour("Title", {
  first = field.object({ tooltip = "The button that starts with the focus" }),
  quit = field.object(),
})

function Title:start()
  self.first:get("UIButton"):focus()
  self.quit:get("UIButton").clicked:connect(self, engine.quit)
end

return Title
