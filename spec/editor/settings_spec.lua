local editor = require("editor")
local files = require("engine.core.files")
local json = require("engine.core.json")
local settings = require("editor.shell.settings")
local support = require("spec.support.editor")

local PLUGIN = {
  ["plugins/mine/plugin.json"] = '{"id": "mine", "api": 1}',
  ["plugins/mine/init.lua"] = [[
local field = require("engine").field
return { activate = function(ctx)
  ctx:setting({ id = "mine.step", field = field.number(0.5, { min = 0 }), section = "Mine" })
  ctx:setting({ id = "mine.on", field = field.boolean(true), section = "Mine" })
end }]],
}

local function open(text)
  if text then
    assert(files.write(settings.path(), text))
  end
  return support.open(PLUGIN)
end

local function saved()
  return (json.decode(assert(files.read(settings.path())), ""))
end

describe("an editor setting", function()
  after_each(support.close)

  it("is read from the user's file, which keeps what no plugin declares", function()
    local user = open('{"mine.on": false, "gone.key": [1, 2]}')
    assert.is_false(editor.settings.get("mine.on"))
    assert.equal(0.5, editor.settings.get("mine.step"))
    editor.settings.set("mine.step", 2)
    editor.settings.set("mine.on", true)
    user.turn()
    assert.same(
      { format = "lluna.settings", version = 1, ["mine.step"] = 2, ["gone.key"] = { 1, 2 } },
      saved()
    )
  end)

  it("keeps what another editor saved meanwhile", function()
    local user = open()
    assert(files.write(settings.path(), '{"mine.on": false}'))
    editor.settings.set("mine.step", 2)
    user.turn()
    assert.is_false(saved()["mine.on"])
  end)

  it("refuses a wrong value or id", function()
    open()
    assert.error_matches(function()
      editor.settings.set("mine.step", -1)
    end, "'mine.step' must be at least 0")
    assert.error_matches(function()
      editor.settings.get("mine.stepp")
    end, "'mine.step'")
  end)

  it("reads as its default if the stored value is wrong", function()
    local user = open('{"mine.step": "far"}')
    assert.equal(0.5, editor.settings.get("mine.step"))
    assert.matches("settings.json: 'mine.step' must be a finite", table.remove(user.problems))
  end)

  it("never overwrites a file that is broken or from a newer Lluna", function()
    local user = open('{"version": 9}')
    editor.settings.set("mine.step", 2)
    user.turn()
    assert.equal(2, editor.settings.get("mine.step"))
    assert.same({ version = 9 }, saved())
    assert.matches("settings.json:1: saved by a newer Lluna", table.remove(user.problems))
  end)
end)
