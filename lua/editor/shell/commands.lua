-- Runs registered commands, by id or by shortcut, and words them for menus.

local registry = require("editor.shell.registries").commands
local suggest = require("engine.suggest")

--- A name, a predicate and a function, which serve menus, the toolbar and keys alike.
---@class editor.CommandDescription
---@field id string
---@field title string|fun(): string
---@field run fun(...: any): any
---@field enabled? fun(): any
---@field checked? fun(): any
---@field shortcut? string|string[] As in "ctrl+shift+z".
---@field icon? string|fun(): string

local commands = {}

---@param id string
---@return editor.CommandDescription
function commands.get(id)
  local command = registry:find("id", id)
  if not command then
    local ids = {}
    for _, each in ipairs(registry.items) do
      ids[each.id] = true
    end
    error(("there is no command '%s'%s"):format(tostring(id), suggest(id, ids)), 0)
  end
  return command
end

---@param command editor.CommandDescription
---@return boolean
local function is_enabled(command)
  return not command.enabled or command.enabled() and true or false
end

--- Runs a command unless it is disabled.
---@param id string
---@param ... any
---@return boolean ran
function commands.run(id, ...)
  local command = commands.get(id)
  local enabled = is_enabled(command)
  if enabled then
    command.run(...)
  end
  return enabled
end

---@param command editor.CommandDescription
---@return string[]
local function shortcuts_of(command)
  local shortcut = command.shortcut
  return type(shortcut) == "table" and shortcut or { shortcut }
end

--- A shortcut with its modifiers in one order, whichever it was written in.
---@param shortcut string
---@return string
local function canonical(shortcut)
  local modifiers, key = shortcut:lower():match("^(.-)([^+]*.)$")
  local text = ""
  for _, name in ipairs({ "ctrl+", "alt+", "shift+" }) do
    text = modifiers:find(name, 1, true) and text .. name or text
  end
  return text .. key
end

--- The enabled command, registered last, that a key press stands for.
---@param event engine.Event
---@return string? id
function commands.for_key(event)
  local pressed = (event.ctrl and "ctrl+" or "")
    .. (event.alt and "alt+" or "")
    .. (event.shift and "shift+" or "")
    .. event.key
  for index = #registry.items, 1, -1 do
    local command = registry.items[index]
    for _, shortcut in ipairs(shortcuts_of(command)) do
      if canonical(shortcut) == pressed and is_enabled(command) then
        return command.id
      end
    end
  end
end

--- A command as the toolkit's menus take it, as it stands now.
---@param id string
---@return table
function commands.menu_item(id)
  local command = commands.get(id)
  local title, icon, shortcut = command.title, command.icon, shortcuts_of(command)[1]
  return {
    text = type(title) == "function" and title() or title,
    icon = type(icon) == "function" and icon() or icon,
    shortcut = shortcut and canonical(shortcut):gsub("%f[%w]%l", string.upper),
    enabled = is_enabled(command),
    checked = command.checked and (command.checked() and true or false),
    run = function()
      commands.run(id)
    end,
  }
end

--- Menu items, with each command id among them replaced by its item. Unknown ids are left out.
---@param items (string|table)[]
---@return table[]
function commands.menu_items(items)
  local worded = {}
  for _, item in ipairs(items) do
    if type(item) == "table" or item == "-" then
      worded[#worded + 1] = item
    elseif registry:find("id", item) then
      worded[#worded + 1] = commands.menu_item(item)
    end
  end
  return worded
end

return commands
