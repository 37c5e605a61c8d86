-- The `path` and `text` of each page of the manual.

local files = require("engine.core.files")

local pages = { { path = "README.md" }, { path = "CHANGELOG.md" } }
for _, name in ipairs(files.walk("docs")) do
  pages[#pages + 1] = name:find("%.md$") and { path = "docs/" .. name } or nil
end
for _, page in ipairs(pages) do
  page.text = assert(files.read(page.path))
end
return pages
