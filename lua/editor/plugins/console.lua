-- The Console panel: what scripts print, and every warning and error.

local editor = require("editor")

local ui = editor.ui

local LEVELS = {
  { name = "info", icon = "chat_bubble_outline", tooltip = "Show messages" },
  { name = "warning", icon = "warning", color = "warning", tooltip = "Show warnings" },
  { name = "error", icon = "error", color = "error", tooltip = "Show errors" },
}
for index = 1, #LEVELS do
  LEVELS[LEVELS[index].name] = LEVELS[index]
end

---@class editor.ConsoleRow
---@field entry engine.LogEntry
---@field count integer How many times in a row it came.

---@class editor.Console
---@field rows editor.ConsoleRow[]
---@field shown editor.ConsoleRow[]
---@field counts table<string, integer>
---@field hidden table<string, boolean>
---@field query string
---@field selected? editor.ConsoleRow
local Console = {}
Console.__index = Console

function Console:clear()
  self.rows, self.shown, self.selected = {}, {}, nil
  self.counts = { info = 0, warning = 0, error = 0 }
end

---@param row editor.ConsoleRow
function Console:offer(row)
  local entry = row.entry
  if not self.hidden[entry.level] and entry.text:lower():find(self.query, 1, true) then
    self.shown[#self.shown + 1] = row
  end
end

function Console:filter()
  self.shown = {}
  for _, row in ipairs(self.rows) do
    self:offer(row)
  end
end

---@param entry engine.LogEntry
function Console:add(entry)
  local last = self.rows[#self.rows]
  self.counts[entry.level] = self.counts[entry.level] + 1
  if last and last.entry.text == entry.text and last.entry.level == entry.level then
    last.count = last.count + 1
  else
    self.rows[#self.rows + 1] = { entry = entry, count = 1 }
    self:offer(self.rows[#self.rows])
  end
end

---@return editor.ui.Widget
function Console:toolbar()
  local row = ui.row({
    padding = 4,
    gap = 2,
    ui.text_field({
      id = "console.search",
      width = 200,
      icon = "search",
      placeholder = "Search",
      on_change = function(text)
        self.query = text:lower()
        self:filter()
      end,
    }),
    ui.spacer(),
  })
  for _, level in ipairs(LEVELS) do
    row:append(ui.button({
      id = "console." .. level.name,
      flat = true,
      icon = level.icon,
      tooltip = level.tooltip,
      color = function()
        local lit = not self.hidden[level.name] and self.counts[level.name] > 0
        return lit and (level.color or "text")
          or self.hidden[level.name] and "text_faint"
          or "text_dim"
      end,
      text = function()
        return self.hidden[level.name] and "off" or tostring(self.counts[level.name])
      end,
      on_click = function()
        self.hidden[level.name] = not self.hidden[level.name]
        self:filter()
      end,
    }))
  end
  row:append(ui.button({
    id = "console.clear",
    flat = true,
    icon = "delete_sweep",
    tooltip = "Clear",
    on_click = function()
      self:clear()
    end,
  }))
  return row
end

---@param row editor.ConsoleRow
---@return table
local function describe(row)
  local level = LEVELS[row.entry.level]
  return {
    text = row.entry.text:match("[^\n]*"):gsub("\t", "    "),
    icon = level.icon,
    icon_color = level.color,
    detail = row.count > 1 and "×" .. row.count or nil,
  }
end

---@return editor.ui.Widget
function Console:panel()
  local list = ui.list({
    id = "console",
    follow = true,
    items = function()
      return self.shown
    end,
    describe = describe,
    on_select = function(rows)
      self.selected = rows[1]
    end,
    on_activate = function(row)
      if row.entry.path then
        editor.assets.launch(row.entry.path)
      end
    end,
  })
  local details = ui.scroll({
    padding = 8,
    background = "section",
    visible = function()
      return self.selected
    end,
    ui.label({
      id = "console.details",
      font = "mono",
      wrap = true,
      text = function()
        local entry = self.selected.entry
        return entry.text .. (entry.stack and "\n\n" .. entry.stack or "")
      end,
    }),
  })
  return ui.column({ self:toolbar(), ui.row({ grow = 1, align = "stretch", list, details }) })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local console = setmetatable({ hidden = {}, query = "" }, Console)
    console:clear()
    ctx:on("log", function(entry)
      console:add(entry)
    end)

    -- The game loads the scripts again, so whatever is still wrong comes back.
    local was_stopped = true
    ctx:on("play", function(state)
      if was_stopped then
        console:clear()
      end
      was_stopped = state == "stopped"
    end)
    ctx:panel({
      id = "console",
      title = "Console",
      icon = "subject",
      create = function()
        return console:panel()
      end,
    })
  end,
}
