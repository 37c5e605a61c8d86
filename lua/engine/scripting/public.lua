-- What `require("engine")` offers of scripting.

return {
  signal = require("engine.scripting.signal").new,
}
