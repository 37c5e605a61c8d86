local editor = require("editor")
local files = require("engine.files")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local safe_mode = require("editor.shell.safe_mode")
local support = require("spec.support.editor")
local trust = require("editor.shell.trust")

local LEAVE_A_MARK = 'io.open(require("editor").project().root .. "/%s", "w"):close()\n'

describe("a project from elsewhere", function()
  after_each(function()
    safe_mode.started()
    support.close()
  end)

  it("runs none of its code in the editor until it is trusted, which is remembered", function()
    local user = support.open({
      ["assets/a.lua"] = LEAVE_A_MARK:format("script") .. 'require("engine").behaviour("A", {})',
      ["plugins/p/plugin.json"] = '{"id": "p", "api": 1}',
      ["plugins/p/init.lua"] = LEAVE_A_MARK:format("plugin") .. "return { activate = type }",
    }, function(folder)
      assert.is_true(trust.has(folder))
      files.remove(private.state_home() .. "/trusted.json")
      safe_mode.begin(folder)
    end, { width = 800, height = 500 })
    local function marks()
      return { files.kind(user.folder .. "/script"), files.kind(user.folder .. "/plugin") }
    end

    user:key("return")
    editor.assets.refresh()
    editor.plugins.create("another")
    assert.error_matches(function()
      editor.play.start(editor.open("assets/main.scene"))
    end, "trust it")
    user:click("status.safe_mode")
    assert.same({}, marks())
    assert.is_false(trust.has(user.folder))

    assert.equal(0, program.lluna("check", user.folder).status)
    assert.same({ "file", "file" }, marks())
    files.remove(user.folder .. "/script")
    files.remove(user.folder .. "/plugin")

    user:click("dialog.Trust and Open")
    assert.same({ "file", "file" }, marks())
    assert.is_true(trust.has(user.folder))
  end)
end)
