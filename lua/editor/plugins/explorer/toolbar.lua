-- The row above the explorer: up, the breadcrumb, search, the view's size, and New.

local Browser = require("editor.plugins.explorer.browser")
local actions = require("editor.plugins.explorer.actions")
local creation = require("editor.plugins.explorer.creation")
local editor = require("editor")

local ui = editor.ui

local toolbar = { SMALLEST_TILE = 32, LARGEST_TILE = 128 }

local SIZE_STEP = 8
local KNOB = 6

--- Makes a button take drops into a folder.
---@param browser editor.Browser
---@param folder fun(): string?
---@param props table
---@return editor.ui.Widget
local function folder_button(browser, folder, props)
  props.flat = true
  props.on_click = function()
    browser:go(assert(folder()))
  end
  props.accepts = function(payload)
    return actions.accepts(payload, assert(folder()))
  end
  props.on_drop = function(payload)
    actions.drop(browser, payload, assert(folder()))
  end
  return ui.button(props)
end

--- The last few folders on the way to the one that shows.
---@param browser editor.Browser
---@param most integer
---@return editor.ui.Widget[]
local function crumbs(browser, most)
  if browser:searching() then
    local function found()
      return #browser:paths() .. " found"
    end
    return { ui.row({ padding = { 8, 0 }, ui.label({ text = found, color = "text_dim" }) }) }
  end

  local widgets, folder = {}, browser:folder() ---@type editor.ui.Widget[], string?
  while folder and #widgets < 2 * most - 1 do
    local path, is_last = folder, not widgets[1]
    if not is_last then
      table.insert(widgets, 1, ui.icon({ icon = "chevron_right", color = "text_faint", width = 8 }))
    end
    local button = folder_button(browser, function()
      return path
    end, {
      id = "assets.crumb." .. path,
      text = assert(Browser.entry(path)).name,
      tooltip = path,
      color = is_last and "text" or "text_dim",
    })
    table.insert(widgets, 1, button)
    folder = Browser.parent(path)
  end
  return widgets
end

---@return integer
local function tile_size()
  return editor.settings.get("assets.tile_size")
end

---@param size number
local function set_tile_size(size)
  size = math.floor(size / SIZE_STEP + 0.5) * SIZE_STEP
  size = math.max(toolbar.SMALLEST_TILE, math.min(size, toolbar.LARGEST_TILE))
  editor.settings.set("assets.tile_size", size)
  editor.settings.set("assets.view", "icons")
end

---@param visible fun(): boolean
---@return editor.ui.Widget
local function size_slider(visible)
  local range, held = toolbar.LARGEST_TILE - toolbar.SMALLEST_TILE, false
  return ui.custom({
    id = "assets.size",
    tooltip = "Icon size",
    visible = visible,
    grow = 0,
    width = 64,
    height = 24,
    value = tile_size,
    on_paint = function(painter, width, height)
      local x = KNOB + (width - 2 * KNOB) * (tile_size() - toolbar.SMALLEST_TILE) / range
      painter:fill(ui.rect(KNOB, height / 2 - 2, width - 2 * KNOB, 4), "control", 2)
      painter:fill(ui.rect(KNOB, height / 2 - 2, x - KNOB, 4), "accent_fill", 2)
      painter:circle(x, height / 2, KNOB - 1, "text")
    end,
    on_event = function(event, widget)
      local step = event.type == "key_down" and ({ left = -1, right = 1 })[event.key]
      held = event.type == "mouse_down"
        or held and event.type ~= "mouse_up" and event.type ~= "capture_lost"
      if held and event.type:find("^mouse") then
        set_tile_size(
          toolbar.SMALLEST_TILE + range * (event.x - KNOB) / (widget.rect.width - 2 * KNOB)
        )
      elseif step then
        set_tile_size(tile_size() + step * SIZE_STEP)
      end
      return held or step
    end,
  })
end

---@return editor.ui.Widget
local function view_button()
  ---@return boolean
  local function is_list()
    return editor.settings.get("assets.view") == "list"
  end
  return ui.button({
    id = "assets.view",
    flat = true,
    icon = function()
      return is_list() and "apps" or "view_list"
    end,
    tooltip = function()
      return is_list() and "Show as icons" or "Show as a list"
    end,
    on_click = function()
      editor.settings.set("assets.view", is_list() and "icons" or "list")
    end,
  })
end

---@param browser editor.Browser
---@param is_wide fun(): boolean
---@param is_thin fun(): boolean Then the search field has a line of its own.
---@return editor.ui.Widget
function toolbar.new(browser, is_wide, is_thin)
  ---@return string?
  local function above()
    return Browser.parent(browser:folder())
  end

  local place = ui.row({
    grow = 1,
    gap = 4,
    folder_button(browser, above, {
      id = "assets.up",
      icon = "arrow_upward",
      tooltip = "Up one folder",
      shortcut = "Backspace",
      enabled = above,
    }),
    ui.row({
      grow = 1,
      key = function()
        return { browser:folder(), browser:searching(), is_wide() }
      end,
      build = function()
        return crumbs(browser, is_wide() and 3 or 1)
      end,
    }),
  })
  local search = ui.text_field({
    id = "assets.search",
    icon = "search",
    placeholder = "Search",
    width = function()
      return not is_thin() and (is_wide() and 128 or 88) or nil
    end,
    value = function()
      return browser.query
    end,
    on_change = function(text)
      browser.query = text
    end,
  })
  local buttons = ui.row({
    gap = 4,
    size_slider(is_wide),
    view_button(),
    ui.button({
      id = "assets.new",
      flat = true,
      icon = "add",
      tooltip = "New asset",
      on_click = function(button)
        button.root:menu(creation.items(browser, browser:folder()), { anchor = button.rect })
      end,
    }),
  })
  buttons.shrinks = false

  return ui.column({
    padding = 4,
    gap = 4,
    key = is_thin,
    build = function(thin)
      return thin and { ui.row({ place, buttons }), search }
        or ui.row({ gap = 4, place, search, buttons })
    end,
  })
end

return toolbar
