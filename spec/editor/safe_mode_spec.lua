local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local templates = require("editor.launcher.templates")
local uv = require("luv")

local CRASH = "require('ffi').cast('int *', 0)[0] = 1 -- before any behaviour"

describe("after a crash at start-up the editor", function()
  local desktop
  after_each(function()
    desktop:close()
    folders.clean()
  end)

  local function await_title(pattern)
    desktop:xdotool("search", "--sync", "--name", pattern, "windowfocus", "--sync")
  end

  for path, doing in pairs({
    ["assets/bad.lua"] = "running assets/bad.lua",
    ["plugins/bad/init.lua"] = "loading the plugin plugins/bad",
  }) do
    it("opens in safe mode, and loads the rest when asked: " .. path, function()
      desktop = Desktop.new()
      local folder = folders.folder()
      assert(templates.create(folder, "default"))
      desktop:trust(folder)
      assert(files.write(folder .. "/plugins/bad/plugin.json", '{"id": "bad", "api": 1}'))
      assert(files.write(folder .. "/plugins/bad/init.lua", "return { activate = type }"))
      assert(files.write(folder .. "/" .. path, CRASH))
      assert.equal(139, program.run({ uv.exepath(), folder }, desktop.env).status)
      assert.equal(doing, files.read(folder .. "/.lluna/starting"))

      desktop.editor = program.start({ uv.exepath(), folder }, desktop.env)
      await_title("safe mode")
      assert(
        files.write(
          folder .. "/" .. path,
          "print('loaded') return { activate = type }" .. " -- before any behaviour"
        )
      )
      desktop:xdotool("key", "Tab", "space")
      await_title("main.scene")
      program.await("the start to be over", function()
        return not files.kind(folder .. "/.lluna/starting") and desktop.editor.out ~= ""
      end)
      assert.same({ "loaded", "" }, { desktop.editor.out:match("%a+"), desktop.editor.err })
    end)
  end
end)
