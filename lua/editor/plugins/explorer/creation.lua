-- The menu items that make new files.

local Browser = require("editor.plugins.explorer.browser")
local editor = require("editor")
local engine = require("engine")
local kinds = require("editor.plugins.explorer.kinds")
local looks = require("editor.plugins.common.looks")
local naming = require("editor.plugins.common.naming")
local prompt = require("editor.plugins.common.prompt")

local creation = {}

--- A menu item that asks for a name, and makes a file of that name in a folder.
---@param browser editor.Browser
---@param folder string
---@param new { text: string, kind: string, name: string, make: fun(path: string) }
---@return table
local function asking(browser, folder, new)
  local extension = new.name:match("%.%w+$") or ""

  ---@param name string
  local function create(name)
    new.make(naming.path(name, new.kind, folder, extension))
    browser:reveal(editor.assets.history().touched)
  end

  return {
    text = new.text .. "…",
    icon = kinds.icon(new.kind),
    run = function()
      local name = looks.file_name(editor.assets.free_path(folder .. "/" .. new.name))
      prompt(("New %s in %s"):format(new.kind, folder), name, "Create", create)
    end,
  }
end

---@param browser editor.Browser
---@param folder string
local function choose_imports(browser, folder)
  editor.run("file.import", folder, function(paths)
    browser:reveal(paths)
  end)
end

---@param browser editor.Browser
---@param folder string
---@param kind string
---@param new editor.NewAsset|"-"
---@return table|"-"
local function menu_item(browser, folder, kind, new)
  if type(new) == "string" then
    return new
  elseif not new.items then
    local make = new.make or editor.assets.create_values
    return asking(
      browser,
      folder,
      { text = new.text, kind = new.kind or kind, name = new.name, make = make }
    )
  end
  local items = {}
  for index, inner in ipairs(new.items) do
    items[index] = menu_item(browser, folder, kind, inner)
  end
  return { text = new.text, icon = kinds.icon(kind), items = items }
end

---@param browser editor.Browser
---@param folder string
---@return table[]
function creation.items(browser, folder)
  local new_folder = { text = "New Folder", name = "folder", make = editor.assets.create_folder }
  local items = { menu_item(browser, folder, "folder", new_folder) }
  for _, of in ipairs(editor.assets.types()) do
    for _, new in ipairs(of.create and of.create() or {}) do
      items[#items + 1] = menu_item(browser, folder, of.id, new)
    end
  end
  items[#items + 1] = {
    text = "Import…",
    icon = "file_download",
    run = function()
      choose_imports(browser, folder)
    end,
  }
  return items
end

--- The item that makes an asset which inherits from a document of values; nil for any other.
---@param browser editor.Browser
---@param entry editor.FileEntry
---@return table?
function creation.variant_item(browser, entry)
  if not editor.assets.type(entry.kind).values then
    return nil
  end
  return asking(browser, assert(Browser.parent(entry.path)), {
    text = "New Variant",
    kind = entry.kind,
    name = entry.name:gsub("%.%w+$", "_variant%0"),
    make = function(path)
      editor.assets.create_values(path, { type = engine.asset(entry.path).type, base = entry.path })
    end,
  })
end

return creation
