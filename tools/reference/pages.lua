-- Lays the API out as the pages of docs/reference.

local markdown = require("tools.reference.markdown")

local NOTICE = "<!-- Made by ./dev reference, from Lluna's schemas and annotations. -->\n"

local OPENINGS = {
  engine = [[
# Engine reference

All that `require("engine")` offers a [behaviour](../behaviours.md), and the types that it uses.
`engine.test` exists only in [specs](../testing.md). A `?` marks what may be left out or nil.
What is here is [kept for good](../faq.md#what-will-keep-working).
]],
  editor = [[
# Editor reference

All that `require("editor")` offers a [plugin or a script](../plugins.md), and the types that it
uses. A plugin's `activate` gets a [Context](#context). Widgets' properties are on
[the toolkit's page](../toolkit.md). What is here is
[kept for good](../faq.md#what-will-keep-working).
]],
  components = [[
# Component reference

Every built-in component, by the name that `object:add` takes. Fields are saved; other members are
not. Each also has what [any component](engine.md#component) has. Angles are
given in radians, though shown here in degrees. The manual explains them under
[rendering](../rendering.md), [animation](../animation.md), [particles and text](../shapes.md),
[physics](../physics.md), [audio](../audio.md) and [game UI](../game-ui.md).
]],
  files = [[
# Settings reference

The keys of [project.json](../formats.md#projectjson), the `values` of a
[material](../materials.md), and the `settings` in a
[.meta file](../assets.md#ids-and-meta-files).
]],
  commands = [[
# Command reference

`lluna PROJECT` is short for `lluna edit PROJECT`. The exit status is 0 for success, 1 for failure
and 2 for bad usage. `print` goes to standard output, and problems go to standard error as
`path:line: message`.
]],
}

---@param gathered reference.Api
---@param page string
---@return reference.Links
local function links_from(gathered, page)
  local links = {}
  for _, class in ipairs(gathered.classes) do
    local home, title = class.name:match("^%l+"), markdown.title(class.name)
    local anchor = title:lower():gsub("%.", "")
    links[class.name] = ("[%s](%s#%s)"):format(title, home == page and "" or home .. ".md", anchor)
  end
  return links
end

--- The text of each page, by its path.
---@param gathered reference.Api
---@return table<string, string>
return function(gathered)
  local pages = {}
  for page, opening in pairs(OPENINGS) do
    local parts, links = { NOTICE, opening }, links_from(gathered, page)

    ---@param sections reference.Section[]
    ---@param level integer
    ---@param prefix string
    local function add(sections, level, prefix)
      for _, section in ipairs(sections) do
        if section.name:sub(1, #prefix) == prefix then
          table.insert(parts, markdown.section(section, level, links))
        end
      end
    end

    if page == "commands" then
      for _, command in ipairs(gathered.commands) do
        local help = command.help:gsub("\n +%-h, %-%-help[^\n]*", ""):gsub("\n+Options:\n*$", "\n")
        table.insert(parts, ("## %s\n\n```text\n%s```\n"):format(command.name, help))
      end
    elseif gathered[page] then
      add(gathered[page], 2, "")
    else
      add(gathered.modules, 2, page)
      table.insert(parts, "## Types\n")
      add(gathered.classes, 3, page)
    end
    pages["docs/reference/" .. page .. ".md"] = table.concat(parts, "\n")
  end
  return pages
end
