-- A headless game in a temporary project, stepped by the spec.

local Game = require("engine.runtime.game")
local Saves = require("engine.features.gameplay.saves")
local assets = require("engine.assets")
local folders = require("spec.support.project")
local native = require("engine.native.scene")
local project = require("engine.runtime.project")
local systems = require("engine.runtime.systems")

require("engine")

local support = {}

--- Frames in a second. A spec may change it at any time; each game starts at 60.
support.frame_rate = 60

--- Opens a project of these files (project.json may be left out) and starts a game with an empty
--- scene. `_G.spec` is a table that its scripts share with the spec.
function support.start(contents, width, height)
  contents = contents or {}
  contents["project.json"] = contents["project.json"] or '{"actions": {"jump": ["space"]}}'
  _G.spec, support.frame_rate = {}, 60
  assert(project.open(folders.folder(contents)))
  Saves._folder = project.root .. "/.lluna/saves"
  return Game.start({ mode = "headless", width = width or 320, height = height or 180 }), _G.spec
end

--- Puts a spec's own system into every game, right after the one of that name.
function support.add_system_after(name, system)
  for place, each in ipairs(systems.list) do
    if each.name == name then
      return table.insert(systems.list, place + 1, system)
    end
  end
  error("there is no system " .. name)
end

--- Runs frames at `frame_rate`. The events arrive in the first.
function support.step(frames, events)
  for frame = 1, frames or 1 do
    Game.current:frame(1 / support.frame_rate, frame == 1 and events or {})
  end
end

--- Runs as many frames as come nearest to that many seconds.
function support.pass(seconds)
  support.step(math.floor(seconds * support.frame_rate + 0.5))
end

--- How many native handles are alive once all garbage has gone, which may free more in its turn.
function support.settled_handle_count()
  for _ = 1, 8 do
    collectgarbage()
  end
  return native.handle_count()
end

--- Stops the game and deletes the project. Call it from `after_each`.
function support.stop()
  if Game.current then
    Game.current:stop()
  end
  Saves._folder = nil
  assets.close()
  folders.clean()
end

return support
