local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")

describe("the Script panel in a real window", function()
  local desktop

  after_each(function()
    desktop:close()
    folders.clean()
  end)

  it("takes a typed script, stops in it and answers the prompt", function()
    desktop = Desktop.new()
    local project = folders.folder({ ["assets/count.lua"] = "" })
    assert.equal(0, program.lluna("new", project).status)
    desktop:open(project)

    desktop:xdotool("key", "ctrl+shift+o")
    desktop:await('root:find("pick.search")')
    desktop:enter("count")
    desktop:await('root:find("script.code")')
    for _, line in ipairs({
      'require("engine").behaviour("Count")',
      "do",
      "local n = 20",
      "n = n + 1",
    }) do
      desktop:enter(line)
    end
    desktop:enter("end")
    desktop:click("script.code", "gutter 4")
    desktop:xdotool("key", "F5")
    desktop:await("editor.debugger.halt()")
    assert.matches(
      "\ndo\n  local n = 20\n  n = n %+ 1\nend\n$",
      (files.read(project .. "/assets/count.lua"))
    )

    desktop:click("console.prompt")
    desktop:enter("n * 2")
    desktop:await('(root:find("console").props.items[2] or { entry = {} }).entry.text == "40"')
    desktop:xdotool("key", "F8")
    desktop:await('editor.play.state() == "playing" and root:find("game")')
  end)
end)
