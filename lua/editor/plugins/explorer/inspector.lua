-- What the inspector shows of a file: its name, a preview, and its values or import settings. Of
-- many files, or a folder, it shows the import settings of each kind.

local Browser = require("editor.plugins.explorer.browser")
local actions = require("editor.plugins.explorer.actions")
local editor = require("editor")
local kinds = require("editor.plugins.explorer.kinds")
local previews = require("editor.plugins.explorer.previews")
local sheet_section = require("editor.plugins.explorer.sheet_section")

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

--- How many files of each kind there are among some paths, and in the folders among them.
---@param paths string[]
---@param counts table<string, integer>
---@param seen table<string, true>
---@return table<string, integer> counts
local function count_kinds(paths, counts, seen)
  local listing = editor.assets.listing()
  for _, path in ipairs(paths) do
    local entry = not seen[path] and listing.by_path[path]
    if entry then
      counts[entry.kind], seen[path] = (counts[entry.kind] or 0) + 1, true
    end
    for _, inner in ipairs(entry and listing.contents[path] or {}) do
      count_kinds({ inner.path }, counts, seen)
    end
  end
  return counts
end

--- A section for each kind of file among some paths that has import settings.
---@param paths string[]
---@return editor.ui.Widget
local function shared_settings(paths)
  local listing, counts
  return ui.column({
    gap = 2,
    key = function()
      if listing ~= editor.assets.listing() then
        listing, counts = editor.assets.listing(), count_kinds(paths, {}, {})
      end
      return counts
    end,
    build = function()
      local sections = {}
      for _, of in ipairs(editor.assets.types()) do
        local count = counts[of.id]
        local sheet = count and editor.assets.sheet(paths, of.id)
        if sheet then
          local noun = of.id:gsub("_", " ") .. (count > 1 and "s" or "")
          local title = ("Import settings of %d %s"):format(count, noun)
          sections[#sections + 1] = sheet_section(sheet, title, "assets." .. of.id)
        end
      end
      return sections
    end,
  })
end

---@param browser editor.Browser
---@param subject editor.Subject
---@return (editor.ui.Widget|false)[]
local function parts(browser, subject)
  local entry = Browser.entry(subject.path)
  if not entry then
    return { ui.placeholder({ icon = "help_outline", text = subject.path .. " is gone." }) }
  elseif (subject.count or 1) > 1 then
    local title = ui.label({ id = "asset.name", text = subject.count .. " items", font = "bold" })
    local icon = ui.icon({ icon = "select_all", color = "text_dim", size = 24 })
    return { ui.row({ padding = 8, gap = 8, icon, title }), shared_settings(subject.paths or {}) }
  elseif entry.kind == "folder" then
    return { header(browser, entry), shared_settings({ entry.path }) }
  end

  local sheet = editor.assets.sheet(entry.path)
  local own_title = sheet and editor.assets.type(entry.kind).values_title
  local title = own_title and own_title(entry.path)
    or sheet and sheet.base and "Values"
    or "Import settings"
  return {
    header(browser, entry),
    previews.covers(subject.asset_kind) and previews.new(subject),
    sheet and sheet_section(sheet, title, "asset") or false,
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
