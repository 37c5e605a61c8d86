-- The window that both kinds of settings are shown in: pages of rows, with search and undo.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

---@class editor.SettingsRow
---@field text string What search finds it by.
---@field make fun(): editor.ui.Widget

---@class editor.SettingsPage
---@field title string
---@field icon? string
---@field rows fun(): editor.SettingsRow[]
---@field shape? fun(): string Changes when `rows` would give other rows.

local window = {}

local WIDTH, HEIGHT = 820, 580
local PAGES_WIDTH = 148
local LABEL_WIDTH = 172
local FIELD_WIDTH = 260
local LINE = 24

--- A row's head, its editor, and a button at its end.
---@param head string|editor.ui.Widget
---@param body editor.ui.Widget
---@param action? editor.ui.Widget
---@return editor.ui.Widget
function window.line(head, body, action)
  head = type(head) == "string" and ui.label({ text = head, color = "text_dim" }) or head
  return ui.row({
    gap = 8,
    align = "start",
    ui.column({ width = LABEL_WIDTH, height = LINE, justify = "center", head }),
    ui.column({ grow = 1, body }),
    ui.row({ width = LINE, height = LINE, action }),
  })
end

--- Keeps a field to a width that reads well, or less if there is no room for that.
---@param widget editor.ui.Widget
---@return editor.ui.Widget
function window.narrow(widget)
  local holder = ui.column({ min_width = FIELD_WIDTH, max_width = FIELD_WIDTH, widget })
  return ui.column({ align = "start", holder })
end

--- A row that only says something. Search passes it over.
---@param title string?
---@param text? string
---@return editor.SettingsRow
function window.heading(title, text)
  return {
    text = "",
    make = function()
      return ui.column({
        padding = { 0, 4 },
        gap = 2,
        title and ui.label({ text = title, font = "bold" }),
        text and ui.label({ text = text, color = "text_dim", wrap = true }),
      })
    end,
  }
end

---@param id string
---@param is_default fun(): boolean
---@param reset fun()
---@return editor.ui.Widget
function window.reset_button(id, is_default, reset)
  return ui.button({
    id = id .. ".reset",
    icon = "restart_alt",
    color = "text_dim",
    tooltip = "Reset to the default",
    on_click = reset,
    visible = function()
      return not is_default()
    end,
  })
end

--- The row for one setting, with the editor of its kind of field unless `make` gives another.
---@param values editor.SettingsEditor
---@param key string
---@param field engine.Field
---@param make? fun(field: engine.Field, binding: editor.Binding): editor.ui.Widget, boolean?
---@return editor.SettingsRow
function window.field_row(values, key, field, make)
  local label = looks.label(field)
  local function is_default()
    -- A project with no name of its own reads as having its folder's.
    return values:is_default(key) or key == "name"
  end
  local function reset()
    values:edit("Reset " .. label:lower(), { [key] = field:initial() })
  end

  return {
    text = label .. " " .. (field.tooltip or ""),
    make = function()
      local widget, wide = (make or editor.field_widget)(field, values:bind(key))
      local body = ui.column({
        gap = 2,
        enabled = not field.read_only,
        wide and widget or window.narrow(widget),
        field.tooltip
          and ui.label({ text = field.tooltip, color = "text_dim", size = 12, wrap = true }),
      })
      return window.line(label, body, window.reset_button(key, is_default, reset))
    end,
  }
end

---@param text string
---@param query string
---@return boolean
local function matches(text, query)
  for word in query:lower():gmatch("%S+") do
    if not text:lower():find(word, 1, true) then
      return false
    end
  end
  return text ~= ""
end

---@param pages editor.SettingsPage[]
---@param query string
---@return editor.ui.Widget[]
local function search(pages, query)
  local widgets = {}
  for _, page in ipairs(pages) do
    local heading = window.heading(page.title) ---@type editor.SettingsRow?
    for _, row in ipairs(page.rows()) do
      if row.text ~= "" and matches(page.title .. " " .. row.text, query) then
        widgets[#widgets + 1], heading = heading and heading.make(), nil
        widgets[#widgets + 1] = row.make()
      end
    end
  end
  return widgets[1] and widgets
    or { ui.placeholder({ icon = "search", title = "No setting matches" }) }
end

---@param values editor.SettingsEditor
---@param verb "undo"|"redo"
---@return editor.ui.Widget
local function history_button(values, verb)
  ---@return string?
  local function step()
    return (select(verb == "undo" and 1 or 2, values:step_names()))
  end
  return ui.button({
    id = "settings." .. verb,
    icon = verb,
    enabled = step,
    tooltip = function()
      return verb:gsub("^%l", string.upper) .. " " .. (step() or "")
    end,
    on_click = function()
      values[verb](values)
    end,
  })
end

--- Whatever keys undo and redo have do that here too.
---@param values editor.SettingsEditor
---@param event engine.Event
---@return boolean
local function take_key(values, event)
  local pressed = editor.shortcut_of(event)
  for _, command in ipairs(editor.commands()) do
    local verb = (command.id == "edit.undo" or command.id == "edit.redo") and command.id:sub(6)
    for _, shortcut in ipairs(verb and command.shortcuts or {}) do
      if shortcut == pressed then
        values[verb](values)
        return true
      end
    end
  end
  return false
end

---@class editor.SettingsView
---@field pages editor.SettingsPage[]
---@field page editor.SettingsPage
---@field query string

---@param view editor.SettingsView
---@return editor.ui.Widget
local function rows_of(view)
  ---@return editor.ui.Widget[]
  local function build()
    if view.query:find("%S") then
      return search(view.pages, view.query)
    end
    local widgets = {}
    for index, row in ipairs(view.page.rows()) do
      widgets[index] = row.make()
    end
    return widgets
  end
  ---@return string[]
  local function shapes()
    local all = {}
    for index, page in ipairs(view.pages) do
      all[index] = page.shape and page.shape() or ""
    end
    return all
  end

  -- Another page starts at its top, but one that gains a row stays where it is.
  return ui.column({
    grow = 1,
    background = "panel",
    radius = 4,
    key = function()
      return { view.page, view.query }
    end,
    build = function()
      return ui.scroll({ id = "settings.rows", padding = 12, gap = 8, key = shapes, build = build })
    end,
  })
end

---@param view editor.SettingsView
---@return editor.ui.Widget
local function sidebar(view)
  return ui.column({
    width = PAGES_WIDTH,
    gap = 4,
    ui.text_field({
      id = "settings.search",
      icon = "search",
      placeholder = "Search",
      value = function()
        return view.query
      end,
      on_change = function(text)
        view.query = text
      end,
    }),
    ui.list({
      id = "settings.pages",
      items = view.pages,
      row_height = 28,
      describe = function(page)
        return { text = page.title, icon = page.icon or "tune" }
      end,
      selection = function()
        return { view.query == "" and view.page or nil }
      end,
      on_select = function(selected)
        view.page, view.query = selected[1] or view.page, ""
      end,
    }),
  })
end

---@class editor.SettingsWindow
---@field title string
---@field note string Where they are kept.
---@field values editor.SettingsEditor
---@field pages editor.SettingsPage[]
---@field page? string The title of the one to show first.

---@param options editor.SettingsWindow
function window.open(options)
  local view, values =
    { pages = options.pages, page = options.pages[1], query = "" }, options.values
  for _, page in ipairs(options.pages) do
    view.page = page.title == options.page and page or view.page
  end

  local layer = assert(editor.window()):dialog({
    title = options.title,
    width = WIDTH,
    height = HEIGHT,
    content = ui.row({ grow = 1, gap = 8, sidebar(view), rows_of(view) }),
    aside = ui.row({
      grow = 1,
      gap = 4,
      history_button(values, "undo"),
      history_button(values, "redo"),
      ui.label({ text = options.note, color = "text_dim", grow = 1 }),
    }),
    buttons = { { text = "Close" } },
  })
  layer.widget:set({
    on_key = function(event)
      return take_key(values, event)
    end,
  })
end

return window
