-- What `require("engine")` offers of scripting.

return {}
