-- Runs every Lua sample of the manual, as it is printed, and looks at what it did. A file in
-- samples/ maps a piece of a sample's text to the function that runs it, and has a `stop`.

local pages = require("spec.manual.pages")

local GROUPS = { (require("spec.manual.samples.game")), (require("spec.manual.samples.editor")) }

--- These have specs that follow them step by step.
local TUTORIALS = { ["docs/first-game.md"] = true, ["docs/plugin-tutorial.md"] = true }

local function find_runner(code)
  for _, group in ipairs(GROUPS) do
    for piece, run in pairs(group.samples) do
      if code:find(piece, 1, true) then
        return run, group
      end
    end
  end
end

describe("the sample in", function()
  local used, running = {}, nil

  after_each(function()
    local group = running
    running = nil
    return group and group.stop()
  end)

  for _, page in ipairs(pages) do
    for at, code in (TUTORIALS[page.path] and "" or page.text):gmatch("()```lua\n(.-)```") do
      local line = select(2, page.text:sub(1, at):gsub("\n", "")) + 1
      local run, group = find_runner(code)
      used[run or false] = true

      it(("%s:%d does what the page says"):format(page.path, line), function()
        assert(run, "nothing runs this sample: add it to a file in spec/manual/samples/")
        running = group
        run(code, page.text)
      end)
    end
  end

  it("the manual is still there for each function that runs one", function()
    for _, group in ipairs(GROUPS) do
      for piece, run in pairs(group.samples) do
        assert(used[run], "no sample has " .. piece)
      end
    end
  end)
end)
