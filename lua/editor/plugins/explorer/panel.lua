-- The Assets panel: the tree of folders, and the files of one as icons or as a list.

local Browser = require("editor.plugins.explorer.browser")
local actions = require("editor.plugins.explorer.actions")
local creation = require("editor.plugins.explorer.creation")
local editor = require("editor")
local kinds = require("editor.plugins.explorer.kinds")
local toolbar = require("editor.plugins.explorer.toolbar")

local ui = editor.ui

--- A narrower panel has no tree and no slider.
local THIN = 240
local WIDE = 420
local TREE_SHARE, WIDEST_TREE = 0.27, 220

--- The menu for some files, or with none for the folder that shows.
---@param browser editor.Browser
---@param paths string[]
---@param view editor.ui.Widget Renames in place.
---@return table[]
local function menu(browser, paths, view)
  local entry = assert(Browser.entry(paths[1] or browser:folder()))
  local folder = entry.kind == "folder" and entry.path or assert(Browser.parent(entry.path))
  local items = {}

  ---@param text string
  ---@param icon string
  ---@param shortcut? string
  ---@param run function
  ---@param ... any For `run`.
  local function add(text, icon, shortcut, run, ...)
    local arguments = { ... }
    items[#items + 1] = {
      text = text,
      icon = icon,
      shortcut = shortcut,
      run = function()
        run(unpack(arguments))
      end,
    }
  end

  if paths[1] and Browser.parent(entry.path) then
    if #paths == 1 then
      local verb = (editor.assets.type(entry.kind).open_text or "Open"):gsub("^Open .*", "Open")
      add(verb, "open_in_new", "Enter", actions.open, browser, entry.path)
      add("Rename", "edit", "F2", view.rename, view, entry.path)
    end
    add("Duplicate", "content_copy", "Ctrl+D", actions.duplicate, browser, paths)
    add("Move to Trash", "delete", "Delete", actions.delete, browser, paths)
    add("Find References", "search", nil, actions.find_references, browser, paths)
    items[#items + 1] = "-"
    items[#items + 1] = #paths == 1 and creation.variant_item(browser, entry) or nil
  end
  for _, item in ipairs(creation.items(browser, folder)) do
    items[#items + 1] = item
  end
  items[#items + 1] = "-"
  add(
    "Copy Path",
    "link",
    nil,
    view.root.clipboard.set,
    paths[2] and table.concat(paths, "\n") or entry.path
  )
  add("Show in File Manager", "folder_open", nil, editor.assets.launch, folder)
  return items
end

---@param folder? string
---@return string[]
local function subfolders(folder)
  local listing, paths = editor.assets.listing(), {}
  for _, entry in ipairs(folder and (listing.contents[folder] or {}) or listing.tops) do
    if entry.kind ~= "folder" then
      break
    end
    paths[#paths + 1] = entry.path
  end
  return paths
end

---@param browser editor.Browser
---@return editor.ui.Widget
local function folder_tree(browser)
  local tree
  tree = ui.tree({
    id = "assets.folders",
    version = function()
      return tostring(editor.assets.listing())
    end,
    children = subfolders,
    parent = Browser.parent,
    describe = function(path)
      local entry = Browser.entry(path)
      return { text = entry and entry.name, icon = "folder", icon_color = kinds.color("folder") }
    end,
    selection = function()
      return { not browser:searching() and browser:folder() or nil }
    end,
    on_select = function(paths)
      browser:go(paths[1] or browser:folder())
    end,
    on_rename = function(path, name)
      actions.rename(browser, path, name)
    end,
    on_context_menu = function(path)
      return menu(browser, { path }, tree)
    end,
    on_drag = actions.payload,
    accepts = function(payload, path, place)
      return path ~= nil and place == "into" and actions.accepts(payload, path)
    end,
    on_drop = function(payload, path)
      actions.drop(browser, payload, path)
    end,
  })
  tree:expand("assets", true)
  return tree
end

---@param browser editor.Browser
---@param path string
---@param is_tile boolean
---@return editor.ui.Tile
local function describe(browser, path, is_tile)
  local entry = Browser.entry(path) or { name = "", kind = "file" }
  return {
    text = entry.name,
    icon = kinds.icon(entry.kind),
    icon_color = kinds.color(entry.kind),
    color = entry.kind == "file" and "text_dim" or nil,
    detail = browser:searching() and Browser.parent(path) or kinds.title(entry.kind),
    tooltip = browser:searching() and path or nil,
    picture = is_tile and editor.assets.thumbnail(path) or nil,
  }
end

---@param browser editor.Browser
---@param as_icons boolean
---@return editor.ui.Widget
local function file_view(browser, as_icons)
  --- A drop lands in a folder that it is on, or else in the one that shows.
  ---@param path? string
  ---@param place string
  ---@return string?
  local function destination(path, place)
    local entry = place == "into" and Browser.entry(path)
    if entry then
      return entry.kind == "folder" and path or nil
    end
    return browser:folder()
  end

  local view
  view = (as_icons and ui.grid or ui.list)({
    id = "assets",
    multiple = true,
    size = function()
      return editor.settings.get("assets.tile_size")
    end,
    items = function()
      return browser:paths()
    end,
    describe = function(path)
      return describe(browser, path, as_icons)
    end,
    selection = function()
      return browser:selection()
    end,
    on_select = function(paths)
      browser:select(paths)
    end,
    on_activate = function(path)
      actions.open(browser, path)
    end,
    on_rename = function(path, name)
      actions.rename(browser, path, name)
    end,
    on_context_menu = function(path)
      return menu(browser, path and browser:selection() or {}, view)
    end,
    on_drag = actions.payload,
    accepts = function(payload, path, place)
      local folder = destination(path, place)
      return folder ~= nil and actions.accepts(payload, folder)
    end,
    on_drop = function(payload, path, place)
      actions.drop(browser, payload, assert(destination(path, place)))
    end,
    key = function()
      return browser:folder() .. "\0" .. browser.query
    end,
    placeholder = function()
      return browser:searching() and "Nothing matches."
        or "Drop files here, or right-click to make one."
    end,
  })
  return view
end

---@param browser editor.Browser
---@return editor.ui.Widget
local function contents(browser)
  return ui.column({
    grow = 1,
    key = function()
      return editor.settings.get("assets.view")
    end,
    build = function(view)
      return file_view(browser, view == "icons")
    end,
  })
end

---@param browser editor.Browser
---@return editor.ui.Widget
return function(browser)
  local width = WIDE

  ---@return boolean
  local function is_wide()
    return width >= WIDE
  end

  local panel
  panel = ui.custom({
    id = "assets.panel",
    on_resize = function()
      width = panel.rect.width
    end,
    toolbar.new(browser, is_wide, function()
      return width < THIN
    end),
    ui.separator(),
    ui.row({
      grow = 1,
      ui.column({
        visible = is_wide,
        width = function()
          return math.floor(math.min(width * TREE_SHARE, WIDEST_TREE))
        end,
        folder_tree(browser),
      }),
      ui.column({ visible = is_wide, width = 1, background = "border" }),
      contents(browser),
    }),
  })
  return panel
end
