-- Every scene has the music, so that any can be played alone. The first copy plays on through all.

local engine = require("engine")

---@class Music: engine.Behaviour
local Music = engine.behaviour("Music")

local playing = false

function Music:start()
  if not playing then
    playing = true
    engine.keep(self.object)
    self.object:get("AudioSource"):play()
  end
end

return Music
