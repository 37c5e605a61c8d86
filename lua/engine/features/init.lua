-- The one list of features. Requiring it defines their components and settings, and puts their
-- systems in order.

local systems = require("engine.runtime.systems")

--- What a feature's init.lua returns, having required the files that define its components.
---@class engine.Feature
---@field systems? engine.System[] In the order that they take each hook.
---@field names? table<string, any> What it adds to `require("engine")`.

--- In every hook, systems take their turns in this order, on which recordings depend: tweens, then
--- clips, then what rides on bodies; the UI takes its events before input sees them; and sound and
--- pictures follow what all the rest have done.
---@type engine.Feature[]
local features = {
  require("engine.features.gameplay"),
  require("engine.features.animation"),
  require("engine.features.physics"),
  require("engine.features.ui"),
  require("engine.features.input"),
  require("engine.features.audio"),
  require("engine.features.rendering"),
}

for _, feature in ipairs(features) do
  for _, system in ipairs(feature.systems or {}) do
    table.insert(systems.list, system)
  end
end

return features
