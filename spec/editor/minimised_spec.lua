-- A game and the editor under a real window manager, which minimises and restores them.

local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local templates = require("editor.launcher.templates")
local uv = require("luv")

local SCENE = [[
{ "objects": { "00000000000000a1": { "name": "Eye", "components": {
  "00000000000000c1": { "type": "Camera" }, "00000000000000c2": { "type": "Counter" } } } } }
]]

-- Each frame adds a cube, and says whether the last was drawn.
local COUNTER = [[
local engine = require("engine")
local Counter = engine.behaviour("Counter")
io.stdout:setvbuf("no")
function Counter:update()
  local seen = engine.graphics.stats().objects
  print(seen == self.seen and "undrawn" or "drawn")
  self.seen = seen
  local cube = self.object.scene:create("Cube")
  cube.transform.position = engine.vec3(0, 0, -50)
  cube:add("MeshRenderer")
end
return Counter
]]

describe("while minimised", function()
  local desktop

  before_each(function()
    desktop = Desktop.new()
    desktop.env.XDG_CACHE_HOME = desktop.folder
    local ready = desktop.folder .. "/ready"
    local command = { "openbox", "--sm-disable", "--startup", ("touch '%s'"):format(ready) }
    desktop:serve(command)
    program.await("the window manager", function()
      return files.kind(ready)
    end)
  end)
  after_each(function()
    desktop:close()
    folders.clean()
  end)

  it("a game runs without drawing, and draws again when it is restored", function()
    local root = folders.folder({
      ["project.json"] = '{"name": "Counting", "width": 160, "height": 90, "max_frame_rate": 60}',
      ["assets/main.scene"] = SCENE,
      ["assets/counter.lua"] = COUNTER,
    })
    local game = desktop:serve({ uv.exepath(), "run", root })
    local function await_frames(kind)
      game.out = ""
      program.await(kind .. " frames", function()
        assert(not game.status, game.err)
        return game.out:find(("\n" .. kind):rep(5), 1, true)
      end)
    end

    await_frames("drawn")
    desktop:xdotool("search", "--name", "Counting", "windowminimize")
    await_frames("undrawn")
    desktop:xdotool("search", "--name", "Counting", "windowactivate")
    await_frames("drawn")
  end)

  it("the editor takes up files and journals edits, and draws them when it is restored", function()
    local project = folders.folder()
    assert(templates.create(project, "default"))
    desktop:open(project)
    desktop:xdotool("search", "--name", "Lluna", "windowminimize")
    desktop:await("require('engine.native.display').is_hidden()")

    local function journalled()
      for _, folder in ipairs({ project .. "/.lluna", desktop.folder .. "/lluna" }) do
        for _, name in ipairs(files.walk(folder)) do
          if (files.read(folder .. "/" .. name) or ""):find("Made unseen", 1, true) then
            return true
          end
        end
      end
    end
    local drawn = desktop:ask("root:find('scene').stats.objects")
    desktop:ask([[(function()
      doc:edit("Add", function(scene) scene:create("Made unseen"):add("MeshRenderer") end)
    end)()]])
    program.await("the journal", journalled)
    assert(files.write(project .. "/assets/new.material", "{}"))
    program.await("the new file's id", function()
      return files.kind(project .. "/assets/new.material.meta")
    end)
    assert.equal(drawn, desktop:ask("root:find('scene').stats.objects"))

    desktop:xdotool("search", "--name", "Lluna", "windowactivate")
    desktop:await("root:find('scene').stats.objects == " .. drawn + 1)
  end)
end)
