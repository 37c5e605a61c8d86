-- What `require("engine")` offers of ui.

return {}
