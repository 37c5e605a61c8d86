local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local showcase = require("spec.support.showcase")
local support = require("spec.support.editor")

describe("a file of each kind, saved by another program,", function()
  local shown
  after_each(function()
    shown:close()
    folders.clean()
  end)

  for _, mode in ipairs(showcase.MODES) do
    it("shows on the screen, and stays there when saved with an error: " .. mode, function()
      shown = showcase.open(mode)
      local running = shown.desktop.editor
      for index, file in ipairs(shown.files) do
        shown:change(file, index % 2 == 0)
      end
      assert.equal("", running.err)

      local count = shown:magenta()
      for _, file in ipairs(shown.files) do
        shown:save(file[2], file[1] == "shader" and file[3][1] .. ")" or "{ oops")
        program.await("an error in " .. file[2], function()
          return running.err:find("assets/" .. file[2] .. ":", 1, true)
        end)
      end

      -- One more good change, so that a frame has been drawn since the last error.
      shown:save("bars.lua", (shown.files[1][3][2]:gsub("10 %+ extra", "25 + extra")))
      shown:await_more(count)
    end)
  end
end)

describe("the editor", function()
  after_each(support.close)

  local function await(user, question)
    program.await("the editor to notice", function()
      user.turn()
      return question()
    end)
  end

  local function write(user, path, text)
    assert(files.write(user.folder .. "/" .. path, text, { disposable = true }))
  end

  local function script(fields)
    return ('local engine = require("engine") engine.behaviour("Mine", { %s })'):format(fields)
  end

  it("keeps a behaviour's fields while its script has an error, in a new folder", function()
    local user = support.open()
    write(user, "assets/new/deep/mine.lua", script("a = engine.field.number(1)"))
    await(user, function()
      return pcall(user.document.edit, user.document, "Add", function(scene)
        scene:find("Sun"):add("Mine", { a = 2 })
      end)
    end)

    write(user, "assets/new/deep/mine.lua", script("a = "))
    await(user, function()
      return user.problems[1]
    end)
    assert.matches("^assets/new/deep/mine.lua:1: ", table.remove(user.problems))
    assert.equal(2, user.document.scene:find("Sun"):get("Mine").a)
  end)

  it("reloads a game that is paused", function()
    local user = support.open({ ["assets/mine.lua"] = script("a = engine.field.number(1)") })
    user.document:edit("Add", function(scene)
      scene:find("Sun"):add("Mine")
    end)
    user:key("f5")
    user:key("f6")
    write(user, "assets/mine.lua", script("a = engine.field.number(5)"))
    await(user, function()
      return require("editor.play").world().scene:find("Sun"):get("Mine").a == 5
    end)
    assert.equal("paused", editor.play.state())
  end)

  it("loads a new plugin, reloads it, keeps its last good version and unloads it", function()
    local user = support.open()
    local function plugin(name, rest)
      local text = "return { activate = function(ctx) ctx:command({ id = 'mine.go', title = 'Go', "
        .. "run = function() require('editor').went = %q end }) %s end }"
      write(user, "plugins/mine/init.lua", text:format(name, rest or ""))
    end
    local function goes()
      return pcall(editor.run, "mine.go") and editor.went
    end
    finally(function()
      editor.went = nil
    end)

    write(user, "plugins/mine/plugin.json", '{"id": "mine", "api": 1}')
    for _, name in ipairs({ "first", "second" }) do
      plugin(name)
      await(user, function()
        return goes() == name
      end)
    end

    plugin("third", "error('no')")
    await(user, function()
      return table.remove(user.problems)
    end)
    assert.equal("second", goes())

    files.remove(user.folder .. "/plugins/mine")
    await(user, function()
      return not goes()
    end)
  end)
end)
