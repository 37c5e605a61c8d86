-- What `require("engine")` offers of audio.

return {}
