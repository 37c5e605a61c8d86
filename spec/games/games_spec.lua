-- Each project that has a recorded play is a finished game. `./dev record` remakes the recordings.

local files = require("engine.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")

for _, name in ipairs(files.list("projects")) do
  if files.kind("projects/" .. name .. "/spec/playthrough.recording") then
    describe("the game " .. name, function()
      after_each(folders.clean)

      it("is a template that checks cleanly, and passes its specs and its recorded play", function()
        local folder = folders.folder()
        local made = program.lluna("new", folder, "--template", name)
        assert.same({ 0, "" }, { made.status, made.err })

        local checked = program.lluna("check", folder)
        assert.equal(0, checked.status, checked.out .. checked.err)

        local tested = program.lluna("test", folder, "--output", "TAP")
        local hint = "\nIf only the recording is stale, run ./dev record " .. name
        assert.equal(0, tested.status, tested.out .. tested.err .. hint)
      end)
    end)
  end
end
