-- Builds and drives one of the workloads in assets/workloads/.

local engine = require("engine")
local field = engine.field

---@class bench.Workload
---@field defaults table<string, number> Its parameters.
---@field draws boolean
---@field prepare? string An editor script to run first, which is given `n`.
---@field build fun(scene: engine.Scene, params: table<string, number>)
---@field step? fun(scene: engine.Scene, params: table<string, number>): boolean|string? False: not
--- timed. A string names the case that `passes=1` files the frame under.
---@field checks? fun(params: table<string, number>): table Evidence that the work was done.

---@class Bench: engine.Behaviour
---@field workload string
---@field params table<string, number>
local Bench = engine.behaviour("Bench", {
  workload = field.string("lights"),
  params = field.map(field.number(), {}, { tooltip = "In place of the workload's defaults" }),
})

function Bench:start()
  self.module = require("workloads." .. self.workload)
  self.values = setmetatable(self.params, { __index = self.module.defaults })
  self.module.build(self.object.scene, self.values)
end

function Bench:update()
  self.timed = not self.module.step or self.module.step(self.object.scene, self.values) ~= false
end

return Bench
