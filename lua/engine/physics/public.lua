-- What `require("engine")` offers of physics.

return {}
