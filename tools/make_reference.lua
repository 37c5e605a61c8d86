-- Writes docs/reference, and adds any new public name to the list that holds them: ./dev reference

package.path = "./?.lua;" .. package.path

local api = require("tools.reference.api")
local files = require("engine.core.files")
local pages = require("tools.reference.pages")

local gathered = api.gather()
for path, text in pairs(pages(gathered)) do
  assert(files.write(path, text))
end

-- A name never leaves the list by itself, so that one which has left the API fails the spec.
local names, sorted = api.names(gathered), {}
for name in io.lines(api.NAMES_FILE) do
  names[name] = true
end
for name in pairs(names) do
  sorted[#sorted + 1] = name
end
table.sort(sorted)
assert(files.write(api.NAMES_FILE, table.concat(sorted, "\n") .. "\n"))
