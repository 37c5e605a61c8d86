-- One offscreen graphics context, shared by every spec that draws.

local window = require("engine.native.window")

assert(window.open({ title = "specs", width = 64, height = 64, offscreen = true }))
