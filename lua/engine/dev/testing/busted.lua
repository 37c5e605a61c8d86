-- Run inside busted by `lluna test`: specs get the `require`, `pairs` and `next` of scripts,
-- and tests are counted.

local busted = require("busted") ---@type any The type checker would take it for this file.
local order = require("engine.dev.replay.order")
local scripts = require("engine.runtime.scripts")
local test = require("engine.dev.testing")

busted.subscribe({ "test", "start" }, function()
  test._count = test._count + 1
  return nil, true
end)

-- Exiting would pass over the tests that are left.
local spec_os = setmetatable({
  exit = function()
    error("a spec cannot call os.exit", 2)
  end,
}, { __index = os })

busted.subscribe({ "file", "start" }, function(file)
  file.env = file.env or {}
  file.env.os = spec_os
  file.env.require, file.env.pairs, file.env.next = scripts.require, order.pairs, order.next
  return nil, true
end)
