-- What happens on the board, for whoever keeps the score.

local engine = require("engine")

return {
  scored = engine.signal(), -- With the points.
  dropped = engine.signal(),
  lost = engine.signal(),
}
