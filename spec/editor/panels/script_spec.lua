local App = require("editor.app")
local drafts = require("editor.shell.texts.drafts")
local editor = require("editor")
local files = require("engine.core.files")
local support = require("spec.support.editor")
local texts = require("editor.shell.texts")
local uv = require("luv")

local PATH = "assets/talk.lua"
local TALK = [[
local Talk = require("engine").behaviour("Talk")
function Talk:update()
  print("old")
end
]]

describe("the Script panel", function()
  local user, text

  local function open(contents)
    user = support.open({ [PATH] = contents or TALK }, nil, { width = 800, height = 500 })
    editor.assets.launch(PATH, 3)
    text = editor.texts.list()[1]
  end
  local function on_disk()
    return files.read(user.folder .. "/" .. PATH)
  end
  local function wait_for(condition)
    for _ = 1, 300 do
      user.turn()
      if condition() then
        return
      end
      uv.sleep(10)
    end
    error("it never happened")
  end
  local function change_outside(contents)
    assert(files.write(user.folder .. "/" .. PATH, contents))
  end
  after_each(support.close)

  it("replaces what it finds, and saving reloads the running game", function()
    open()
    user.document:edit("Add", function(scene)
      scene:create("Talker"):add("Talk")
    end)
    user:key("f5")
    editor.run("script.open", PATH)
    user:key("ctrl+f")
    user:type("old")
    assert.equal("1 of 1", user.find("script.matches").props.text)
    user.enter("script.replacement", "new")
    user:click("script.replace_all")
    user:click("script.code", 1)
    user:key("ctrl+s")
    assert.is_true(user.document:modified())
    wait_for(function()
      local rows = user.find("console").props.items
      return rows[#rows].entry.text == "new"
    end)
  end)

  it("marks a syntax error as it is typed, and a game's error at its line", function()
    open()
    user:type("x = = ")
    assert.matches("unexpected symbol", user.find("script.code").props.marks[3].note)
    user:key("ctrl+z")
    assert.same({}, user.find("script.code").props.marks)

    user:type("nothing() ")
    user.document:edit("Add", function(scene)
      scene:create("Talker"):add("Talk")
    end)
    user:key("f5")
    editor.run("play.toggle")
    editor.show_panel("script")
    assert.matches(
      "^Line 3: attempt to call global 'nothing'",
      user.find("script.error").props.text
    )
    assert.matches("talk.lua:3", table.remove(user.problems))
  end)

  it("keeps a file's byte order mark and line ends", function()
    open("\239\187\191-- é\r\n\r\nreturn 1\r\n")
    user:key("return")
    user:key("ctrl+s")
    assert.equal("\239\187\191-- é\r\n\r\n\r\nreturn 1\r\n", on_disk())
  end)

  it("keeps CR line ends", function()
    open("-- é\r\rreturn 1\r")
    assert.equal("-- é\n\nreturn 1\n", text.buffer:text())
    user:key("return")
    user:key("ctrl+s")
    assert.equal("-- é\r\r\rreturn 1\r", on_disk())
  end)

  it("takes an outside change or a move, unless that would lose unsaved text", function()
    open()
    change_outside("-- first\n")
    wait_for(function()
      return text.buffer:text() == "-- first\n"
    end)

    user:type("-- mine")
    change_outside("-- second\n")
    user:key("ctrl+s")
    assert.matches("talk.lua: not saved, as another program", table.remove(user.problems))
    assert.equal("-- second\n", on_disk())
    user:click("script.take_theirs")
    assert.equal("-- second\n", text.buffer:text())
    text.buffer:undo()
    assert.equal("-- first\n-- mine", text.buffer:text())

    editor.assets.move(PATH, "assets/moved.lua")
    wait_for(function()
      return text.path == "assets/moved.lua"
    end)
    editor.assets.delete(text.path)
    wait_for(function()
      return user.find("script.conflict")
    end)
    user:click("script.keep_mine")
    assert.equal("-- first\n-- mine", files.read(user.folder .. "/assets/moved.lua"))
  end)

  it("asks before closing or quitting would lose text", function()
    open()
    user:type("--")
    user:key("ctrl+w")
    user:click("dialog.Cancel")
    assert.same({ text }, editor.texts.list())
    user:key("ctrl+q")
    assert.is_false(App.current.quitting)
    user:click("dialog.Save")
    assert.matches("%-%-print", on_disk())
    assert.is_true(App.current.quitting)
  end)

  it("opens the same scripts next time, with their breakpoints", function()
    open()
    user:key("f9")
    texts.leave()
    assert.same({}, editor.debugger.breakpoints(PATH))
    texts.restore()
    assert.same({ PATH, { 3 } }, { editor.texts.list()[1].path, editor.debugger.breakpoints(PATH) })
  end)

  it("has unsaved text again after a crash, and sees that the file changed meanwhile", function()
    open()
    user:type("--")
    wait_for(function()
      return (drafts.left()[1] or {}).text == text.buffer:text()
    end)
    texts.leave()
    change_outside("-- other\n")
    texts.restore()
    assert.matches("talk.lua: unsaved text was recovered", table.remove(user.problems))
    assert.equal(text.buffer:text(), editor.texts.list()[1].buffer:text())
    assert.equal("changed", editor.texts.list()[1].conflict)

    editor.texts.close(editor.texts.list()[1])
    assert.same({}, files.walk(user.folder .. "/.lluna/drafts"))
  end)
end)
