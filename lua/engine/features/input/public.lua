-- What `require("engine")` offers of the window, beside `engine.input`.

return { window = require("engine.features.input.window") }
