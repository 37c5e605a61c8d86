-- The Conflicts panel: each file's conflicts, with both sides and a button for each.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

local SIDES = { "yours", "theirs" }
local TITLES = { yours = "Yours", theirs = "Theirs" }

--- The rest come into view as these are settled.
local MOST_SHOWN = 50

--- More of a value than a card has room for.
local VALUE_BYTES = 300

--- In a panel narrower than this, the sides go one above the other, and buttons below text.
local SIDE_BY_SIDE_WIDTH = 440

---@param text string
---@return string
local function capitalized(text)
  return (text:gsub("^%l", string.upper))
end

---@param text string
---@return string
local function shortened(text)
  return #text <= VALUE_BYTES and text
    or text:sub(1, VALUE_BYTES):gsub("[\194-\244][\128-\191]*$", "") .. "…"
end

---@param path string
---@return boolean
local function is_document(path)
  return editor.assets.type(path).objects
end

--- Selects the object or the asset that a conflict is about.
---@param conflict editor.Conflict
local function reveal(conflict)
  if not is_document(conflict.path) then
    editor.run("assets.reveal", (conflict.path:gsub("%.meta$", "")))
    editor.show_panel("conflicts")
    return
  end

  local document = editor.open(conflict.path)
  for _, each in ipairs(editor.conflicts.list()) do
    if each.object and each.path == conflict.path and each.subject == conflict.subject then
      conflict = conflict.object and conflict or each
    end
  end
  if conflict.object then
    document.selection:set({ conflict.object })
    editor.run("scene.focus")
  end
end

--- A stored colour is only numbers, so this goes by the field's name.
---@param subject string
---@param value string
---@return editor.ui.Widget|false
local function swatch(subject, value)
  local name = subject:match("^%S*")
  local red, green, blue = value:match("^%[([%d.]+), ([%d.]+), ([%d.]+)")
  if not (red and (name:find("colou?r$") or name:find("tint$") or name == "emissive")) then
    return false
  end
  local color = { red, green, blue, 1 }
  for index, amount in ipairs(color) do
    color[index] = math.min(tonumber(amount) or 0, 1)
  end
  return ui.row({ width = 16, height = 16, radius = 4, background = color })
end

---@param conflict editor.Conflict
---@param name "yours"|"theirs"
---@param id string
---@param is_wide boolean
---@return editor.ui.Widget
local function side_card(conflict, name, id, is_wide)
  local side = conflict[name] ---@type editor.ConflictSide
  local value = ui.row({
    grow = is_wide and 1 or nil,
    gap = 4,
    ui.row({ width = 2 }),
    swatch(conflict.subject, side.value),
    ui.label({
      id = id .. ".value",
      text = shortened(side.value),
      color = side.problem and "text_faint" or nil,
      wrap = true,
      grow = 1,
    }),
    side.current and ui.icon({
      icon = "visibility",
      size = 14,
      color = "accent",
      tooltip = "The file has this now",
    }),
  })
  return (is_wide and ui.row or ui.column)({
    grow = is_wide and 1 or nil,
    gap = 4,
    padding = 2,
    radius = 4,
    background = "field",
    value,
    ui.button({
      id = id,
      text = "Keep " .. TITLES[name],
      min_width = 96,
      enabled = not side.problem,
      tooltip = capitalized(side.problem or ("as in " .. side.from)),
      on_click = function()
        editor.conflicts.settle(conflict, name)
      end,
    }),
  })
end

--- Says where the sides of the conflicts below it came from.
---@param conflict editor.Conflict
---@param is_wide boolean
---@return editor.ui.Widget
local function heading(conflict, is_wide)
  local line = { gap = is_wide and 4 or 0 }
  for index, name in ipairs(SIDES) do
    local text = is_wide and capitalized(conflict[name].from)
      or TITLES[name] .. ": " .. conflict[name].from
    local label = ui.label({ text = text, color = "text_dim", grow = 1 })
    line[index] = ui.row({ grow = 1, padding = { 4, 0 }, label })
  end
  return (is_wide and ui.row or ui.column)(line)
end

---@param conflict editor.Conflict
---@param id string
---@param is_wide boolean
---@return editor.ui.Widget
local function conflict_card(conflict, id, is_wide)
  local is_whole = conflict.subject == "the file"
  local has_markers = conflict.cause:find("conflict markers$")
  local can_stay = not (conflict.yours.current or conflict.theirs.current or has_markers)
  local subject = ui.label({
    id = id,
    text = capitalized(conflict.subject),
    font = "bold",
    wrap = not is_wide,
    grow = not is_wide and 1 or nil,
  })
  local cause =
    ui.label({ text = conflict.cause, color = "text_dim", wrap = not is_wide, grow = 1 })
  local keep_as_is = can_stay
    and ui.button({
      id = id .. ".current",
      text = "Keep As Is",
      flat = is_wide,
      tooltip = "Settle it with what the file has now",
      on_click = function()
        editor.conflicts.settle(conflict, "current")
      end,
    })
  local select_it = not is_whole
    and conflict.path:find("^assets/") ~= nil
    and ui.button({
      id = id .. ".reveal",
      icon = "my_location",
      tooltip = "Select it",
      on_click = function()
        reveal(conflict)
      end,
    })
  local yours = side_card(conflict, "yours", id .. ".yours", is_wide)
  local theirs = side_card(conflict, "theirs", id .. ".theirs", is_wide)

  if is_wide then
    return ui.column({
      ui.row({ gap = 4, height = 24, padding = { 4, 0 }, subject, cause, keep_as_is, select_it }),
      ui.row({ gap = 4, align = "stretch", yours, theirs }),
    })
  end
  return ui.column({
    gap = 4,
    ui.column({ padding = { 4, 0 }, ui.row({ gap = 4, subject, select_it }), ui.row({ cause }) }),
    yours,
    theirs,
    keep_as_is,
  })
end

--- The buttons that settle all of a file's conflicts that one side can.
---@param group editor.Conflict[]
---@param is_wide boolean
---@return editor.ui.Widget[]
local function bulk_buttons(group, is_wide)
  local buttons = {}
  for index, name in ipairs(group[2] and SIDES or {}) do
    local possible = {}
    for _, conflict in ipairs(group) do
      possible[#possible + 1] = not conflict[name].problem and conflict or nil
    end
    buttons[index] = ui.button({
      id = ("conflicts.%s.%s"):format(group[1].path, name),
      text = "All " .. TITLES[name],
      flat = is_wide,
      enabled = possible[1] ~= nil,
      tooltip = ("Keep %s throughout this file"):format(name),
      on_click = function()
        editor.conflicts.settle(possible, name)
      end,
    })
  end
  return buttons
end

---@param list editor.Conflict[]
---@param is_wide boolean
---@param folded table<string, boolean> By path.
---@return editor.ui.Widget[]
local function sections(list, is_wide, folded)
  local groups, widgets, number = {}, {}, 0
  for index, conflict in ipairs(list) do
    groups[#groups + 1] = (index == 1 or conflict.path ~= list[index - 1].path) and {} or nil
    table.insert(groups[#groups], conflict)
  end

  for index, group in ipairs(groups) do
    local path = group[1].path
    local name, buttons = is_wide and path or looks.file_name(path), bulk_buttons(group, is_wide)
    local section = {
      title = group[2] and ("%s (%d)"):format(name, #group) or name,
      icon = looks.asset_icon(path:match("[^.]*$"):lower()),
      open = not folded[path],
      padding = { 0, 4 },
      actions = is_wide and buttons or nil,
      on_toggle = function(open)
        folded[path] = not open
      end,
    }
    if buttons[1] and not is_wide then
      section[1] = ui.flow({ gap = 4, unpack(buttons) })
    end
    local last_sides
    for place = 1, math.min(#group, MOST_SHOWN) do
      local conflict = group[place]
      local sides = conflict.yours.from .. "\0" .. conflict.theirs.from
      section[#section + 1] = sides ~= last_sides and heading(conflict, is_wide) or nil
      table.insert(section, conflict_card(conflict, "conflicts." .. number + place, is_wide))
      last_sides = sides
    end
    if #group > MOST_SHOWN then
      local text = ("%d more follow as these are settled."):format(#group - MOST_SHOWN)
      table.insert(section, ui.label({ text = text, color = "text_dim", align = "center" }))
    end
    widgets[index], number = ui.section(section), number + #group
  end
  return widgets
end

---@return string
local function next_step()
  for _, document in ipairs(editor.documents()) do
    if document:modified() then
      return ("Save %s, which has unsaved changes."):format(looks.file_name(document.path))
    end
  end
  return "If git stopped for them, add the files and carry on."
end

---@return editor.ui.Widget
return function()
  local folded, whole = {}, nil
  whole = ui.custom({
    ui.scroll({
      id = "conflicts",
      padding = 4,
      gap = 4,
      visible = function()
        return editor.conflicts.list()[1]
      end,
      key = function()
        local width = whole and whole.rect.width or 0
        return { editor.conflicts.list(), width == 0 or width >= SIDE_BY_SIDE_WIDTH }
      end,
      build = function(key)
        return sections(key[1], key[2], folded)
      end,
    }),
    ui.placeholder({
      id = "conflicts.none",
      icon = "done_all",
      title = "Every conflict is settled",
      text = next_step,
      visible = function()
        return not editor.conflicts.list()[1]
      end,
    }),
  })
  return whole
end
