local api = require("tools.reference.api")
local files = require("engine.core.files")
local members = require("engine.core.members")
local pages = require("tools.reference.pages")

describe("the public API", function()
  local gathered, names

  setup(function()
    gathered = api.gather()
    names = api.names(gathered)
  end)

  it("is all in docs/reference, as it is today", function()
    local stale = {}
    for path, text in pairs(pages(gathered)) do
      stale[#stale + 1] = files.read(path) ~= text and path or nil
    end
    assert(
      not stale[1],
      table.concat(stale, ", ")
        .. " no longer match the code. Run ./dev reference, read the difference, and commit it."
        .. " What it adds is kept for good: lua/editor/stubs/surface.lua can keep a member out."
    )
  end)

  it("keeps every name that it has had, and has no other", function()
    local listed, gone = {}, {}
    for name in io.lines(api.NAMES_FILE) do
      listed[name] = true
      gone[#gone + 1] = not names[name] and name or nil
    end
    assert(
      not gone[1],
      ("Programs may use %s. Bring that back or, if no release had it, take it out of %s."):format(
        table.concat(gone, ", "),
        api.NAMES_FILE
      )
    )
    for name in pairs(names) do
      assert(listed[name], name .. " is new. Run ./dev reference, and commit what changes.")
    end
  end)

  it("declares each member that objects, transforms and the like really have", function()
    local classes = {
      ["a bus"] = "engine.Bus",
      ["a transform"] = "engine.Transform",
      ["an object"] = "engine.Object",
    }
    assert.is_table(members.by_noun["an object"])
    for noun, tables in pairs(members.by_noun) do
      for _, held in ipairs(tables) do
        for name in pairs(held) do
          local whole = (classes[noun] or noun) .. "." .. name
          assert(names[whole] or name:find("^_"), whole .. " has no annotation")
        end
      end
    end
  end)
end)
