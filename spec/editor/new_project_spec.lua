local Saves = require("engine.features.gameplay.saves")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local project = require("engine.runtime.project")
local templates = require("editor.launcher.templates")

local function saves_of(folder)
  return files.name(Saves._folder_of(assert(project.read_settings(folder))))
end

describe("the folder of a project's saves", function()
  after_each(folders.clean)

  for _, template in ipairs(templates.names()) do
    it(
      "is a new " .. template .. " project's own, whatever its folder comes to be called",
      function()
        local first, second = folders.folder() .. "/My Game", folders.folder() .. "/My Game"
        assert(templates.create(first, template))
        assert(templates.create(second, template))
        local before = saves_of(first)
        assert.matches("^my%-game%-%x+$", before)
        assert.not_equal(before, saves_of(second))

        assert(os.rename(first, first .. "-main"))
        assert.equal(before, saves_of(first .. "-main"))
      end
    )
  end

  it("goes by the name, or else the folder's, in a project with no game_id", function()
    local root = folders.folder({
      ["old/project.json"] = "{}",
      ["named/project.json"] = '{"name": "Quest"}',
      ["renamed/project.json"] = '{"name": "Quest II", "game_id": "../q"}',
    })
    assert.equal("old", saves_of(root .. "/old"))
    assert.equal("Quest", saves_of(root .. "/named"))
    assert.equal("%2E.%2Fq", saves_of(root .. "/renamed"))
  end)
end)
