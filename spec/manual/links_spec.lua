local files = require("engine.core.files")
local pages = require("spec.manual.pages")

local function prose(text)
  return (text:gsub("```.-```", ""))
end

local function anchors_of(text)
  local anchors = {}
  for heading in ("\n" .. prose(text)):gmatch("\n#+ ([^\n]+)") do
    anchors[heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

--- The path that a page's link leads to.
local function resolve(page, link)
  local path = link == "" and page.path or page.path:gsub("[^/]*$", "") .. link
  return (path:gsub("[^/.]+/%.%./", ""))
end

describe("the manual", function()
  it("links only to files and headings that exist, and from the site only into the site", function()
    local anchors, broken = {}, {}
    for _, page in ipairs(pages) do
      anchors[page.path] = anchors_of(page.text)
    end

    for _, page in ipairs(pages) do
      for link, anchor in prose(page.text):gmatch("%]%(([^#:)]*)#?([^:)]*)%)") do
        local path = resolve(page, link)
        local found = files.kind(path) and (anchor == "" or anchors[path][anchor])
        if not found or page.path:find("^docs/") and not path:find("^docs/") then
          table.insert(broken, ("%s: %s#%s"):format(page.path, link, anchor))
        end
      end
    end
    assert.equal("", table.concat(broken, "\n"))
  end)

  it("has each page in the site's menu and in the README's table", function()
    local menu, readme = files.read("mkdocs.yml"), files.read("README.md")
    for _, page in ipairs(pages) do
      local name = page.path:match("^docs/(.*)")
      assert(not name or menu:find(" " .. name, 1, true), "mkdocs.yml lacks " .. page.path)
      local listed = not name or name == "index.md" or readme:find(page.path, 1, true)
      assert(listed, "README.md lacks " .. page.path)
    end
  end)
end)
