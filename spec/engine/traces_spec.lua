local folders = require("spec.support.project")
local files = require("engine.files")
local program = require("spec.support.program")

-- Holds so many values around two loops that the results of `next` get each other's registers.
-- Debian 12's `luajit` dies of it with a segmentation fault.
local CROWDED = [==[
local SOURCE = [[
  local lists, keys = ...
  local sum = 0
  for i = 1, 200 do
    local t = lists[i % 2 + 1]
    local a, b, c, d, e, f = t[1], t[2], t[3], t[4], t[5], t[6]
    for key, value in pairs(keys) do
      e[key] = value
      a = t[value]
      sum = sum + value
      for inner, same in pairs(b) do b[inner] = same end
    end
  end
  return sum
]]
local total = 0
for round = 1, 300 do
  local list = {}
  for index = 1, 6 do list[index] = { x = 1 } end
  jit.flush()
  total = total + loadstring(SOURCE, "=round " .. round)({ list, list }, { x = 1 })
end
print(total)
]==]

describe("the JIT", function()
  after_each(folders.clean)

  it("keeps both results of `next` whole when it has to exchange their registers", function()
    local path = folders.folder() .. "/crowded.lua"
    assert(files.write(path, CROWDED))
    local run = program.lluna("--lua", path)
    assert.same({ 0, "60000\n", "" }, { run.status, run.out, run.err })
  end)
end)
