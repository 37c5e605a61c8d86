local editor = require("editor")
local support = require("spec.support.editor")

describe("the console's prompt", function()
  local user

  before_each(function()
    user = support.open({
      ["assets/score.lua"] = 'require("engine").behaviour("Score") points = 7',
    }, nil, { width = 900, height = 560 })
    user:click("console.prompt")
  end)
  after_each(support.close)

  local function enter(line)
    user:send("text", { text = line })
    user:key("return")
    local rows = user.find("console").props.items
    return rows[#rows].entry.text
  end
  local function typed()
    return table.concat({ user.find("console.prompt"):halves() })
  end

  it("shows values and errors, and remembers names and lines", function()
    enter("list = { 1, 'a', near = engine.vec3(1, 2, 3) } list.all = list")
    assert.matches(
      '^{ 1, "a", all = { 1, "a", all = {…}, near = vec3%(1, 2, 3%) }',
      enter("list")
    )
    assert.equal("3, nil", enter("1 + 2, nothing"))
    assert.matches("attempt to call global 'nothing'", enter("nothing()"))
    assert.matches("^'=' expected", enter("two words"))

    user:type("half")
    user:key("up")
    user:key("up")
    assert.equal("nothing()", typed())
    user:key("down")
    user:key("down")
    assert.equal("half", typed())
  end)

  it("makes a line's changes one undo step, or none if it fails", function()
    enter("scene:create('One') scene:create('Two')")
    enter("scene:create('Three') error('no')")
    assert.truthy(user.document.scene:find("Two"))
    assert.is_nil(user.document.scene:find("Three"))
    assert.equal("true", enter("doc:undo()"))
    assert.is_nil(user.document.scene:find("One"))
  end)

  it("completes names, members and methods", function()
    user.document.selection:set({ user.document.scene:objects()[1] })
    for _, start in ipairs({ "print(selecte", ".tra", ":rotat" }) do
      user:type(start)
      user:key("tab")
    end
    assert.equal("print(selected.transform:rotate", typed())
    user:type(", engine.ve")
    user:key("tab")
    assert.matches("engine.vec$", typed())
    assert.equal("vec2  vec3  vec4", user.find("console.choices").props.text)
  end)

  it("runs in the game while there is one, unless it is told not to", function()
    user:key("f5")
    editor.shown().selection:set({ editor.shown().scene:objects()[1] })
    user:click("console.prompt")
    user:type("poi")
    user:key("tab")
    enter(" = points + 1 selected.name = 'Live'")
    assert.equal("8", enter("points"))
    assert.truthy(editor.shown().scene:find("Live"))
    assert.is_nil(user.document.scene:find("Live"))
    user:click("console.target")
    user:click("console.prompt")
    assert.equal("7", enter("points"))
  end)
end)
