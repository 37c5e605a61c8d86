-- The explorer: the Assets panel, its commands and settings, and the inspector of assets.

local Browser = require("editor.plugins.explorer.browser")
local actions = require("editor.plugins.explorer.actions")
local editor = require("editor")
local engine = require("engine")
local inspector = require("editor.plugins.explorer.inspector")
local panel = require("editor.plugins.explorer.panel")
local previews = require("editor.plugins.explorer.previews")
local toolbar = require("editor.plugins.explorer.toolbar")

local field = engine.field

---@return boolean
local function has_focus()
  local root = editor.window()
  local widget = root and root.focused
  while widget and widget.props.id ~= "assets.panel" do
    widget = widget.parent
  end
  return widget ~= nil
end

---@param ctx editor.Context
local function add_settings(ctx)
  ctx:setting({ id = "assets.view", field = field.enum("icons", { "icons", "list" }) })
  ctx:setting({
    id = "assets.tile_size",
    field = field.integer(48, { min = toolbar.SMALLEST_TILE, max = toolbar.LARGEST_TILE }),
  })
  ctx:setting({
    id = "files.text_editor",
    section = "Files",
    field = field.string("", {
      tooltip = "A program such as code, or a command with {file}, {line} and {project} in it. "
        .. "If empty, the Script panel is used",
    }),
  })
  ctx:setting({
    id = "files.blender",
    section = "Files",
    field = field.string("", {
      tooltip = "The path of the Blender that imports .blend files. If empty, the installed one",
    }),
  })
end

---@param ctx editor.Context
---@param browser editor.Browser
local function add_commands(ctx, browser)
  ---@param name "duplicate"|"delete"|"find_references"
  ---@param command table
  local function on_selection(name, command)
    command.id = "assets." .. name
    command.enabled = function()
      return browser:selection()[1] and (editor.inspected() or has_focus())
    end
    command.run = function()
      actions[name](browser, browser:selection())
    end
    ctx:command(command)
  end
  on_selection(
    "duplicate",
    { title = "Duplicate Asset", icon = "content_copy", shortcut = "ctrl+d" }
  )
  on_selection("delete", { title = "Move Asset to Trash", icon = "delete", shortcut = "delete" })
  on_selection("find_references", { title = "Find References to Asset", icon = "search" })

  ctx:command({
    id = "assets.up",
    title = "Up One Folder",
    icon = "arrow_upward",
    shortcut = { "backspace", "alt+up" },
    enabled = function()
      return has_focus() and Browser.parent(browser:folder())
    end,
    run = function()
      browser:highlight(browser:find({ browser:folder() }))
    end,
  })
  ctx:command({
    id = "assets.reveal",
    title = "Show in Assets",
    icon = "folder",
    enabled = editor.window,
    run = function(path)
      editor.show_panel("assets")
      path = path or editor.active() and editor.active().path
      browser:reveal(type(path) == "table" and path or { path })
    end,
  })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local browser = Browser.new()
    add_settings(ctx)
    add_commands(ctx, browser)
    ctx:panel({
      id = "assets",
      title = "Assets",
      icon = "folder",
      create = function()
        return panel(browser)
      end,
    })
    ctx:inspector({
      kind = "asset",
      create = function(subject)
        return inspector(browser, subject)
      end,
    })
    ctx:on("frame", previews.tend)
    ctx:defer(previews.close)
  end,
}
