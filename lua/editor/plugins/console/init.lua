-- The Console panel: what scripts print, and every warning and error.

local Messages = require("editor.plugins.console.messages")
local Prompt = require("editor.plugins.console.prompt")
local details = require("editor.plugins.console.details")
local editor = require("editor")
local engine = require("engine")

local ui = editor.ui

local COLLAPSE, CLEAR_ON_PLAY = "console.collapse", "console.clear_on_play"

--- More of a message than a row has room for.
local ROW_BYTES = 400

--- In a panel narrower than this, a message's details go below the list.
local SIDE_BY_SIDE_WIDTH = 640

--- In one narrower than this, the toolbar leaves out what the settings window has too.
local ROOMY_WIDTH = 300

--- In one lower than this, the prompt shows only when its command asks for it.
local PROMPT_HEIGHT = 108

local LEVELS = {
  { name = "info", icon = "chat_bubble_outline", tooltip = "Show messages" },
  { name = "warning", icon = "warning", color = "warning", tooltip = "Show warnings" },
  { name = "error", icon = "error", color = "error", tooltip = "Show errors" },
}
for index = 1, #LEVELS do
  LEVELS[LEVELS[index].name] = LEVELS[index]
end

---@param messages editor.ConsoleMessages
---@param level table
---@return editor.ui.Widget
local function level_button(messages, level)
  ---@return integer
  local function count()
    return messages.counts[level.name] + (level.name == "error" and #messages.pinned or 0)
  end
  return ui.button({
    id = "console." .. level.name,
    flat = true,
    icon = level.icon,
    tooltip = level.tooltip,
    radius = 4,
    background = function()
      return not messages.hidden[level.name] and "section" or nil
    end,
    color = function()
      return messages.hidden[level.name] and "text_faint"
        or count() > 0 and (level.color or "text")
        or "text_dim"
    end,
    text = function()
      return tostring(count())
    end,
    on_click = function()
      messages.hidden[level.name] = not messages.hidden[level.name]
      messages:filter()
    end,
  })
end

---@param id string A setting's.
---@param icon string
---@param tooltip string
---@return editor.ui.Widget
local function setting_button(id, icon, tooltip)
  return ui.button({
    id = id,
    icon = icon,
    tooltip = tooltip,
    toggled = function()
      return editor.settings.get(id)
    end,
    on_click = function()
      editor.settings.set(id, not editor.settings.get(id))
    end,
  })
end

---@param messages editor.ConsoleMessages
---@return editor.ui.Widget
local function toolbar(messages)
  local bar ---@type editor.ui.Widget
  ---@return boolean
  local function is_roomy()
    return bar.rect.width == 0 or bar.rect.width >= ROOMY_WIDTH
  end
  bar = ui.row({
    padding = 4,
    gap = 2,
    ui.text_field({
      id = "console.search",
      grow = 1,
      min_width = 48,
      icon = "search",
      placeholder = "Search",
      on_change = function(text)
        messages.query = text:lower()
        messages:filter()
      end,
    }),
    ui.column({ width = 4 }),
    ui.row({
      gap = 2,
      level_button(messages, LEVELS[1]),
      level_button(messages, LEVELS[2]),
      level_button(messages, LEVELS[3]),
    }),
    ui.row({
      gap = 2,
      visible = is_roomy,
      ui.separator(),
      setting_button(COLLAPSE, "unfold_less", "Collapse repeats"),
      setting_button(CLEAR_ON_PLAY, "playlist_play", "Clear on play"),
    }),
    ui.button({
      id = "console.clear",
      icon = "delete_sweep",
      tooltip = "Clear",
      on_click = function()
        messages:clear()
      end,
    }),
  })
  return bar
end

---@param row editor.ConsoleRow
---@return editor.ui.Row
local function describe(row)
  local level = LEVELS[row.entry.level]
  return {
    text = row.entry.text:sub(1, ROW_BYTES):match("[^\n]*"):gsub("\t", "    "),
    icon = row.pinned and "push_pin" or row.entry.icon or level.icon,
    icon_color = level.color,
    detail = row.count > 1 and "×" .. row.count or nil,
  }
end

---@param messages editor.ConsoleMessages
---@param prompt editor.ConsolePrompt
---@return editor.ui.Widget
local function panel(messages, prompt)
  -- The selection lasts as long as the rows that it was made among.
  local chosen, among
  ---@return editor.ConsoleRow?
  local function selected()
    return among == messages.shown and chosen or nil
  end

  local list ---@type editor.ui.Widget
  list = ui.list({
    id = "console",
    follow = true,
    describe = describe,
    placeholder = function()
      local counts = messages.counts
      return counts.info + counts.warning + counts.error + #messages.pinned > 0
          and "Nothing passes the filters"
        or "What scripts print shows here"
    end,
    items = function()
      return messages.shown
    end,
    selection = function()
      return { selected() }
    end,
    on_select = function(rows)
      chosen, among = rows[1], messages.shown
      list:reveal(chosen)
    end,
    on_activate = function(row)
      details.follow(row.entry)
    end,
    on_context_menu = function(row)
      return row and details.menu_items(row.entry) or editor.menu_items({ "console.clear" })
    end,
    on_key = function(event)
      local row = editor.shortcut_of(event) == "ctrl+c" and selected()
      if row then
        details.copy(row.entry)
      end
      return row
    end,
  })
  local pane = ui.scroll({
    padding = 4,
    background = "section",
    visible = selected,
    key = function()
      return { selected() }
    end,
    build = function(rows)
      return details.widgets(rows[1])
    end,
  })
  local top = toolbar(messages)
  local body = ui.column({
    grow = 1,
    key = function()
      return top.rect.width >= SIDE_BY_SIDE_WIDTH
    end,
    build = function(wide)
      return (wide and ui.row or ui.column)({ grow = 1, align = "stretch", list, pane })
    end,
  })
  local whole ---@type editor.ui.Widget
  whole = ui.custom({
    top,
    body,
    prompt:widget(function()
      return whole.rect.height == 0 or whole.rect.height >= PROMPT_HEIGHT
    end),
  })
  return whole
end

---@param ctx editor.Context
---@param messages editor.ConsoleMessages
local function listen(ctx, messages)
  ctx:on("log", function(entry)
    messages:add(entry)
  end)
  local plugins_seen
  ctx:on("frame", function()
    if plugins_seen ~= editor.plugins.revision() then
      plugins_seen = editor.plugins.revision()
      messages:filter()
    end
    if messages:pin(editor.syntax_errors()) then
      assert(editor.window()):refresh()
    end
  end)
  ctx:on("setting", function(id, value)
    if id == COLLAPSE then
      messages.collapsed = value
      messages:filter()
    end
  end)

  local was_stopped = true
  ctx:on("play", function(state)
    if was_stopped and editor.settings.get(CLEAR_ON_PLAY) then
      messages:clear()
    end
    was_stopped = state == "stopped"
  end)
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local boolean, messages = engine.field.boolean, Messages.new()
    ctx:setting({
      id = COLLAPSE,
      section = "Console",
      field = boolean(false, { label = "Collapse repeats" }),
    })
    ctx:setting({ id = CLEAR_ON_PLAY, section = "Console", field = boolean(true) })
    messages.collapsed = editor.settings.get(COLLAPSE)
    listen(ctx, messages)

    ctx:command({
      id = "console.clear",
      title = "Clear Console",
      icon = "delete_sweep",
      run = function()
        messages:clear()
      end,
    })
    local prompt = Prompt.new(messages)
    ctx:setting({ id = Prompt.HISTORY, field = engine.field.array(engine.field.string()) })
    ctx:command({
      id = "console.prompt",
      title = "Lua Prompt",
      shortcut = "ctrl+shift+l",
      enabled = editor.window,
      run = function()
        prompt:focus()
      end,
    })
    ctx:panel({
      id = "console",
      title = "Console",
      icon = "subject",
      create = function()
        return panel(messages, prompt)
      end,
    })
  end,
}
