-- Runs registered commands, by id or by shortcut, and words them for menus.

local History = require("editor.document.history")
local errors = require("engine.runtime.scripts.errors")
local field = require("engine.core.schema.field")
local keys = require("editor.core.registries").keys
local registry = require("editor.core.registries").commands
local settings = require("editor.shell.settings")
local suggest = require("engine.core.suggest")
local watchdog = require("engine.dev.watchdog")

--- A name, a predicate and a function, which serve menus, the toolbar and keys alike.
---@class editor.CommandDescription
---@field id string
---@field title string|fun(): string
---@field run fun(...: any): any
---@field enabled? fun(): any
---@field checked? fun(): any
---@field shortcut? string|string[] As in "ctrl+shift+z".
---@field icon? string|fun(): string
---@field blame? string The file of its plugin.
---@field rank? integer Of its plugin, if that is built in.

local commands = {}

--- By command id, the shortcuts that the user has put in place of its own.
local KEYS = "editor.keys"
settings.built_in({ id = KEYS, field = field.map(field.array(field.string())) })

local READABLE = {
  __tostring = function(failure)
    return failure.message
  end,
}

local MODIFIER_KEYS = { ctrl = true, shift = true, alt = true, gui = true }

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

--- Runs a plugin's command. If that raises, the plugin is named, and a transaction that it began is
--- taken back: while one is open, no later edit would become a step.
---@param command editor.CommandDescription
---@param ... any
local function run_contained(command, ...)
  local take_back = History.checkpoint()
  local ok, failure = errors.call(command.run, ...)
  if ok then
    return
  end
  take_back()
  failure.message = errors.placed(failure, command.blame)
  error(setmetatable(failure, READABLE))
end

--- Runs a command unless it is disabled.
---@param id string
---@param ... any
---@return boolean ran
function commands.run(id, ...)
  local command = commands.get(id)
  local enabled = is_enabled(command)
  if enabled then
    watchdog.beat_between_scripts()
    if command.rank then
      command.run(...)
    else
      run_contained(command, ...)
    end
  end
  return enabled
end

--- A shortcut with its modifiers in one order, whichever it was written in.
---@param shortcut string
---@return string
local function canonical(shortcut)
  local modifiers, key = shortcut:lower():match("^(.-)([^+]*.?)$")
  local text = ""
  for _, name in ipairs({ "ctrl+", "alt+", "shift+" }) do
    text = modifiers:find(name, 1, true) and text .. name or text
  end
  return text .. key
end

---@param command editor.CommandDescription
---@param own? boolean Those that it was registered with, whatever the user has chosen.
---@return string[]
local function shortcuts_of(command, own)
  local chosen = not own and settings.get(KEYS)[command.id]
  local given, shortcuts = chosen or command.shortcut, {}
  for index, shortcut in ipairs(type(given) == "table" and given or { given }) do
    shortcuts[index] = canonical(shortcut --[[@as string]])
  end
  for _, key in ipairs(keys.items) do
    if key.command == command.id and not chosen then
      shortcuts[#shortcuts + 1] = canonical(key.shortcut)
    end
  end
  return shortcuts
end

--- The shortcut that a key press is; nil for a modifier by itself. On a layout without Latin
--- letters, the key's position counts.
---@param event engine.Event
---@return string?
function commands.shortcut_of(event)
  local key = event.key or ""
  key = key:find("[\128-\255]") and event.position or key
  if key == "" or MODIFIER_KEYS[key:match("^left_(.*)") or key:match("^right_(.*)")] then
    return nil
  end
  return (event.ctrl and "ctrl+" or "")
    .. (event.alt and "alt+" or "")
    .. (event.shift and "shift+" or "")
    .. key
end

--- "ctrl+keypad_1" as "Ctrl+Keypad 1".
---@param shortcut string
---@return string
function commands.shortcut_text(shortcut)
  return (canonical(shortcut):gsub("_(.)", " %1"):gsub("%f[%w]%l", string.upper))
end

--- The enabled command, registered last, that a key press stands for.
---@param event engine.Event
---@return string? id
function commands.for_key(event)
  local pressed = commands.shortcut_of(event)
  for index = #registry.items, 1, -1 do
    local command = registry.items[index]
    for _, shortcut in ipairs(shortcuts_of(command)) do
      if shortcut == pressed and is_enabled(command) then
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
    shortcut = shortcut and commands.shortcut_text(shortcut),
    enabled = is_enabled(command),
    checked = command.checked and (command.checked() and true or false),
    run = function()
      commands.run(id)
    end,
  }
end

---@class editor.CommandState
---@field id string
---@field title string
---@field icon? string
---@field enabled boolean
---@field checked? boolean
---@field shortcuts string[]
---@field default_shortcuts string[]

--- Every command as it stands now, in the order registered.
---@return editor.CommandState[]
function commands.list()
  local listed = {}
  for index, command in ipairs(registry.items) do
    local item = commands.menu_item(command.id)
    listed[index] = {
      id = command.id,
      title = item.text,
      icon = item.icon,
      enabled = item.enabled,
      checked = item.checked,
      shortcuts = shortcuts_of(command),
      default_shortcuts = shortcuts_of(command, true),
    }
  end
  return listed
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
