local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")

local SLOW_IMPORTER = [[
return { activate = function(ctx)
  ctx:asset_type({ id = "lyrics", extensions = { "lyrics" }, import = function(source)
    while not io.open(require("editor").project().root .. "/go") do
      source:progress(0)
    end
    source:write("txt", source:read())
  end })
end }
]]

describe("the editor in a real window", function()
  local desktop

  after_each(function()
    desktop:close()
    folders.clean()
  end)

  it("opens a project while a plugin's import is still under way", function()
    desktop = Desktop.new()
    local project = folders.folder({ ["assets/song.lyrics"] = "la la" })
    assert.equal(0, program.lluna("new", project).status)
    assert(files.write(project .. "/plugins/songs/plugin.json", '{ "id": "songs", "api": 1 }'))
    assert(files.write(project .. "/plugins/songs/init.lua", SLOW_IMPORTER))
    desktop:open(project)
    desktop:await('root:find("hierarchy")')

    local made = project .. "/assets/song.lyrics.txt"
    assert.is_nil(files.read(made))
    assert(files.write(project .. "/go", ""))
    assert.equal(
      "la la",
      program.await("the import", function()
        return files.read(made)
      end)
    )
  end)
end)
