local documents = require("spec.support.documents")
local files = require("engine.core.files")
local program = require("spec.support.program")
local replay = require("editor.document.journal.replay")
local support = require("spec.support.editor")

local function crash_in(folder)
  files.write(
    folder .. "/tool.lua",
    [[require("editor").open("assets/main.scene"):edit("Add lamp", function(scene)
      scene:create("Lamp")
    end)
    os.exit(1)]]
  )
  program.lluna("script", folder, folder .. "/tool.lua")
end

local function rename_sun(folder)
  local path = folder .. "/assets/main.scene"
  files.write(path, (files.read(path):gsub('"Sun"', '"Moon"')))
end

local function await(user, question)
  program.await("the editor to notice", function()
    user.turn()
    return question()
  end)
end

describe("the editor", function()
  after_each(support.close)

  it("offers work back after a crash, with its undo history", function()
    local user = support.open(nil, crash_in)
    user:click("dialog.Later")
    require("editor").run("file.recover")
    user:click("dialog.Recover")
    assert.equal("Camera Sun Lamp", documents.outline(user.document.scene))
    user:key("ctrl+z")
    assert.equal("Camera Sun", documents.outline(user.document.scene))
    assert.is_false(user.document:modified())
  end)

  it("journals a drag while the button is still down, and forgets it on Escape", function()
    local user = support.open()
    local folder, sun = user.folder .. "/.lluna/journal/", user.document.scene:find("Sun")
    local function journalled_x()
      local name = files.list(folder)[1]
      local work = name and replay(files.read(folder .. name), name)
      for _, stored in pairs(work and work.data.objects or {}) do
        if stored.name == "Sun" then
          return stored.position[1]
        end
      end
    end
    local start = sun.transform.position.x
    user:click("hierarchy", "Sun")
    user:grab("Transform.position.x")
    user:move(user.x + 30, user.y)
    assert.is_true(sun.transform.position.x > start)
    await(user, function()
      return math.abs((journalled_x() or math.huge) - sun.transform.position.x) < 1e-5
    end)
    user:key("escape")
    user:release()
    assert.same({}, files.list(folder))
  end)

  it("offers to merge that work if the scene has changed since", function()
    local user = support.open(nil, function(folder)
      crash_in(folder)
      rename_sun(folder)
    end)
    user:click("dialog.Merge")
    assert.equal("Camera Moon Lamp", documents.outline(user.document.scene))
  end)

  it("discards it on request, one crash at a time", function()
    local user = support.open(nil, function(folder)
      crash_in(folder)
      crash_in(folder)
    end)
    user:click("dialog.Discard")
    assert.is_nil(user.find("dialog"))
    assert.equal(1, #files.list(user.folder .. "/.lluna/journal"))
  end)

  it("reloads a scene that changes on disk", function()
    local user = support.open()
    rename_sun(user.folder)
    await(user, function()
      return user.document.scene:find("Moon")
    end)
    assert.is_nil(user.find("dialog"))
  end)

  it("asks first if it has unsaved edits, and again on saving", function()
    local user = support.open()
    documents.make(user.document, "Mine")
    rename_sun(user.folder)
    await(user, function()
      return user.find("dialog.Merge")
    end)
    user:key("space")
    user:key("escape")
    user:key("ctrl+s")
    assert.matches("another program has changed it", table.remove(user.problems))
    user:click("dialog.Merge")
    assert.equal("Camera Moon Mine", documents.outline(user.document.scene))
  end)

  it("says when another has the project open", function()
    local other
    finally(function()
      program.stop(other)
    end)
    local user = support.open(nil, function(folder)
      files.write(folder .. "/tool.lua", 'print("open") require("luv").sleep(60000)')
      other = program.start({ require("luv").exepath(), "script", folder, folder .. "/tool.lua" })
      program.await("the other editor", function()
        return other.out ~= ""
      end)
    end)
    assert.matches("another Lluna editor", table.remove(user.problems))
    user:click("dialog.Open Anyway")
    assert.is_nil(user.find("dialog"))
  end)
end)
