require("spec.support.graphics")
local driver = require("spec.support.ui")
local highlight = require("editor.ui.code.highlight")
local ui = require("editor.ui")

describe("a code widget", function()
  local user, buffer, code

  local function open(text, props)
    buffer, props = ui.code_buffer(text), props or {}
    props.id, props.buffer = "code", buffer
    code = ui.code(props)
    user = driver.new(ui.column({ code }))
    user:click("code", 1)
  end
  local function keys(...)
    for _, chord in ipairs({ ... }) do
      user:key(chord)
    end
  end

  it("indents a block as it is typed", function()
    open("")
    for _, line in ipairs({ "function f(a)", "if a then", "g()", "else", "h()", "end", "end" }) do
      user:type(line)
      keys("return")
    end
    assert.equal(
      "function f(a)\n  if a then\n    g()\n  else\n    h()\n  end\nend\n",
      buffer:text()
    )
  end)

  it("undoes a run of typing as one step, and redoes it", function()
    open("a\nb")
    user:type("xyz")
    keys("delete", "ctrl+z")
    assert.equal("axyz\nb", buffer:text())
    keys("ctrl+z")
    assert.equal("a\nb", buffer:text())
    keys("ctrl+y", "ctrl+shift+z")
    assert.equal("axyzb", buffer:text())
  end)

  it("cuts and pastes across lines, and takes Windows line ends from the clipboard", function()
    open("one\ntwo\nthree")
    keys("left", "shift+down", "ctrl+x")
    assert.same({ "ono\nthree", "e\ntw" }, { buffer:text(), user.clipboard })
    user.clipboard = "1\r\n2"
    keys("ctrl+v")
    assert.same({ "on1", "2o", "three" }, buffer.lines)
  end)

  it("keeps characters whole, and its column over short lines and tabs", function()
    open("añadiré\nx\n\tabcdef")
    keys("backspace", "down", "down")
    user:type("|")
    assert.same({ "añadir", "x", "\tab|cdef" }, buffer.lines)
  end)

  it("indents and comments the selected lines in the text's own style", function()
    open("do\n\ta()\nend")
    keys("ctrl+a", "tab")
    assert.equal("\tdo\n\t\ta()\n\tend", buffer:text())
    keys("ctrl+/")
    assert.equal("\t-- do\n\t-- \ta()\n\t-- end", buffer:text())
    keys("ctrl+/", "shift+tab")
    assert.equal("do\n\ta()\nend", buffer:text())
  end)

  it("scrolls to the caret, and reports clicks in its gutter", function()
    local clicked
    open(("line\n"):rep(500), {
      on_gutter = function(line)
        clicked = line
      end,
    })
    keys("ctrl+end")
    user:click("code", "gutter 499")
    assert.equal(499, clicked)
  end)

  it("finds round the end, in either case unless the query has a capital", function()
    open("Speed speed\nspeed")
    assert.same({ 3, 3 }, { buffer:find("speed", 1) })
    assert.same({ 1, 3 }, { buffer:find("speed", 1) })
    assert.same({ 3, 3 }, { buffer:find("speed", -1) })
    assert.same({ 1, 1 }, { buffer:find("Speed", 1) })
  end)

  it("returns through every state of a run of random changes", function()
    local function random_text()
      return (
        ("x"):rep(math.random(0, 8)):gsub(".", function()
          return ({ "a", "b", "\n", "\n" })[math.random(4)]
        end)
      )
    end
    math.randomseed(7)
    buffer = ui.code_buffer("")
    local states = { "" }
    for _ = 1, 2000 do
      local text = random_text()
      buffer:set_text(text)
      assert.equal(text, buffer:text())
      states[#states + 1] = text ~= states[#states] and text or nil
    end
    for index = #states - 1, 1, -1 do
      buffer:undo()
      assert.equal(states[index], buffer:text())
    end
  end)
end)

describe("Lua's colours", function()
  local function coloured(line, open)
    local runs, still_open = highlight(line, open)
    local found = {}
    for _, run in ipairs(runs) do
      found[line:sub(run.from + 1, run.to)] = run.color:match("^code_(.*)")
    end
    return found, still_open
  end

  it("tell words, numbers, strings and comments apart", function()
    assert.same({
      ["local"] = "keyword",
      f = "function",
      ["1e-3"] = "constant",
      ['"a\\"--"'] = "string",
      ["-- end"] = "comment",
    }, (coloured('local end2 = f(1e-3, "a\\"--") -- end')))
  end)

  it("carry a long comment to the bracket that closes it", function()
    assert.equal("--[=[", select(2, coloured("x --[=[ a ]]")))
    assert.same(
      { { ["b ]=]"] = "comment", ["if"] = "keyword" } },
      { coloured("b ]=] if", "--[=[") }
    )
  end)
end)
