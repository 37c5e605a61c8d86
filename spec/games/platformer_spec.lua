-- games_spec.lua replays the last level. With LLUNA_LONG_SPECS=1 a bot plays all three.

local folders = require("spec.support.project")
local program = require("spec.support.program")

if os.getenv("LLUNA_LONG_SPECS") then
  describe("the platformer", function()
    after_each(folders.clean)

    it("can be won from its first level with every gem", function()
      local folder = folders.folder()
      assert.equal(0, program.lluna("new", folder, "--template", "platformer").status)
      local played = program.lluna("test", folder, "spec/whole_game.lua")
      assert.equal(0, played.status, played.out .. played.err)
    end)
  end)
end
