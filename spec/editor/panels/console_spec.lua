local editor = require("editor")
local files = require("engine.core.files")
local log = require("engine.core.log")
local support = require("spec.support.editor")

local FAILING = [[
local Bad = require("engine").behaviour("Bad", {})
local function deeper() error("no luck") end
function Bad:start()
  deeper()
end
return Bad]]

describe("the console", function()
  local user

  before_each(function()
    user = support.open({ ["assets/bad.lua"] = FAILING })
    editor.show_panel("console")
  end)
  after_each(function()
    support.problems = {}
    support.close()
  end)

  local function rows()
    local list, texts = user.find("console"), {}
    for index, row in ipairs(list.items) do
      local look = list:describe(row)
      texts[index] = look.text .. (look.detail and " " .. look.detail or "")
    end
    return texts
  end

  it("filters by level and by search, and collapses repeats", function()
    for _, text in ipairs({ "Apple", "pear", "Apple" }) do
      log.print(text)
    end
    log.warning("Apple")
    assert.same({ "Apple", "pear", "Apple", "Apple" }, rows())
    user:click("console.collapse")
    log.print("Apple")
    assert.same({ "Apple ×3", "pear", "Apple" }, rows())
    user:click("console.warning")
    user:click("console.search")
    user:type("aPP")
    assert.same({ "Apple ×3" }, rows())
    assert.equal("4", user.find("console.info").props.text)
  end)

  it("is cleared by Play unless that is switched off", function()
    log.print("before")
    user:click("console.clear_on_play")
    editor.play.start(user.document)
    assert.equal("before", rows()[1])
    editor.play.stop()
    user:click("console.clear_on_play")
    editor.play.start(user.document)
    assert.are_not.equal("before", rows()[1])
  end)

  it("leads from a behaviour's error to its object and to each line of its stack", function()
    local launch = stub(editor.assets, "launch")
    finally(function()
      launch:revert()
    end)
    user.document:edit("Add", function(scene)
      scene:find("Sun"):add("Bad")
    end)
    editor.play.start(user.document)
    user.turn()
    user:click("console", "assets/bad.lua:2: no luck (Bad on 'Sun')")
    user:click("console.object")
    assert.equal("Sun", editor.shown().selection:primary().name)
    user:click("console.frame.2")
    assert.stub(launch).was_called_with("assets/bad.lua", 4)
    user:double_click("console", "assets/bad.lua:2: no luck (Bad on 'Sun')")
    assert.stub(launch).was_called_with("assets/bad.lua", 2)
  end)

  it("keeps a syntax error, once, until the script is mended", function()
    local path = user.folder .. "/assets/bad.lua"
    assert(files.write(path, FAILING .. " end"))
    editor.assets.create("assets/never_required.lua", "\nlocal = 1")
    assert.equal(2, #rows())
    user:click("console.clear")
    assert.matches("^assets/bad.lua:6: ", rows()[1])
    assert.matches("^assets/never_required.lua:2: ", rows()[2])
    assert(files.write(path, FAILING))
    editor.assets.refresh()
    assert.same({ editor.syntax_errors()[1].text }, rows())
  end)

  it("follows 100,000 messages, and describes only those in view", function()
    for number = 1, 100000 do
      log.print("message", number)
    end
    local list = user.find("console")
    local first, last = list:visible_range()
    assert.equal(100000, last)
    assert.is_true(last - first < 40 and list.looks[first - 1] == nil)
    user:click("console.search")
    user:type("\t99999")
    assert.same({ "message    99999" }, rows())
  end)
end)
