-- What the inspector shows of a file: its name, a preview, and its values or import settings.

local Browser = require("editor.plugins.explorer.browser")
local actions = require("editor.plugins.explorer.actions")
local editor = require("editor")
local field_row = require("editor.plugins.common.field_row")
local kinds = require("editor.plugins.explorer.kinds")
local looks = require("editor.plugins.common.looks")
local previews = require("editor.plugins.explorer.previews")

local ui = editor.ui

---@param browser editor.Browser
---@param entry editor.FileEntry
---@return editor.ui.Widget
local function header(browser, entry)
  local above, is_asset = Browser.parent(entry.path), kinds.of_asset(entry.kind) ~= nil
  return ui.row({
    padding = 8,
    gap = 8,
    ui.icon({ icon = kinds.icon(entry.kind), color = kinds.color(entry.kind), size = 24 }),
    ui.column({
      grow = 1,
      ui.label({ id = "asset.name", text = entry.name, font = "bold" }),
      ui.label({
        text = kinds.title(entry.kind) .. (above and " in " .. above or ""),
        color = "text_dim",
        size = 12,
      }),
    }),
    is_asset and ui.button({
      id = "asset.references",
      icon = "search",
      flat = true,
      tooltip = "Find references",
      on_click = function()
        actions.find_references(browser, { entry.path })
      end,
    }),
  })
end

--- With a base, a field that the asset sets itself is marked, and has a button that reverts it.
---@param sheet editor.Sheet
---@param field engine.Field
---@return editor.ui.Widget
local function value_row(sheet, field)
  local id = "asset." .. field.name
  if field.kind == "object" then
    return ui.label({
      text = looks.label(field) .. ": only scenes hold objects",
      color = "text_faint",
    })
  end

  ---@return boolean
  local function inherits()
    return sheet.base ~= nil and sheet:is_set(sheet.base)
  end
  ---@return boolean
  local function overrides()
    return field ~= sheet.base and inherits() and sheet:is_set(field)
  end

  local mark = ui.column({
    width = 2,
    radius = 1,
    background = function()
      return overrides() and "accent" or nil
    end,
  })
  local revert = ui.button({
    id = id .. ".revert",
    icon = "undo",
    flat = true,
    color = "accent",
    tooltip = "Revert to the base's value",
    visible = overrides,
    on_click = function()
      sheet:revert(field)
    end,
  })
  return ui.row({
    gap = 4,
    mark,
    ui.column({ grow = 1, field_row(field, sheet:bind(field, id)) }),
    ui.column({
      width = function()
        return inherits() and 24 or 0
      end,
      revert,
    }),
  })
end

---@param sheet editor.Sheet
---@param title string
---@return editor.ui.Widget
local function values(sheet, title)
  local rows = ui.column({
    gap = 4,
    key = function()
      return tostring(sheet:fields())
    end,
    build = function()
      local widgets = { sheet.base and value_row(sheet, sheet.base) }
      widgets[2] = sheet.base and ui.separator({ height = 5 })
      local advanced =
        { id = "asset.advanced", title = "Advanced", flat = true, open = false, padding = { 0, 4 } }
      for _, field in ipairs(sheet:fields() or {}) do
        local group = field.advanced and advanced or widgets
        group[#group + 1] = not field.hidden and value_row(sheet, field) or nil
      end
      widgets[#widgets + 1] = advanced[1] and ui.section(advanced)
      return widgets
    end,
  })
  return ui.section({ id = "asset.values", title = title, icon = "tune", rows })
end

---@param browser editor.Browser
---@param entry editor.FileEntry
---@return editor.ui.Widget|false
local function open_button(browser, entry)
  local text = entry.kind == "file" and "Open" or editor.assets.type(entry.kind).open_text
  local button = ui.button({
    id = "asset.open",
    text = text,
    on_click = function()
      actions.open(browser, entry.path)
    end,
  })
  return text ~= nil and ui.column({ padding = { 8, 0 }, button })
end

---@param browser editor.Browser
---@param subject editor.Subject
---@return (editor.ui.Widget|false)[]
local function parts(browser, subject)
  local entry = Browser.entry(subject.path)
  if not entry then
    return { ui.placeholder({ icon = "help_outline", text = subject.path .. " is gone." }) }
  elseif (subject.count or 1) > 1 then
    return { ui.placeholder({ icon = "folder", text = subject.count .. " items are selected." }) }
  end

  local sheet = editor.assets.sheet(entry.path)
  local own_title = sheet and editor.assets.type(entry.kind).values_title
  local title = own_title and own_title(entry.path)
    or sheet and sheet.base and "Values"
    or "Import settings"
  return {
    header(browser, entry),
    previews.covers(subject.asset_kind) and previews.new(subject),
    sheet and values(sheet, title) or false,
    open_button(browser, entry),
  }
end

---@param browser editor.Browser
---@param subject editor.Subject
---@return editor.ui.Widget
return function(browser, subject)
  return ui.column({
    gap = 8,
    key = function()
      return { Browser.entry(subject.path) ~= nil, editor.assets.id(subject.path) }
    end,
    build = function()
      return parts(browser, subject)
    end,
  })
end
