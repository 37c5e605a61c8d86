-- The Keys page: the shortcuts of every command.

local chips = require("editor.plugins.settings.chips")
local editor = require("editor")
local listen = require("editor.plugins.settings.listen")
local looks = require("editor.plugins.common.looks")
local window = require("editor.plugins.settings.window")

local KEYS = "editor.keys"

---@param values editor.SettingsEditor
---@param command editor.CommandState
---@return string[]
local function shortcuts_of(values, command)
  return values:get(KEYS)[command.id] or command.default_shortcuts
end

--- Stores only what differs from the defaults, so that the rest follows later releases.
---@param values editor.SettingsEditor
---@param changes table<editor.CommandState, string[]>
local function rebind(values, changes)
  local keys = values:get(KEYS)
  for command, shortcuts in pairs(changes) do
    local same = table.concat(shortcuts, " ") == table.concat(command.default_shortcuts, " ")
    keys[command.id] = not same and shortcuts or nil
  end
  values:edit("Change shortcut", { [KEYS] = keys })
end

---@param shortcuts string[]
---@param unwanted string
---@return string[]
local function without(shortcuts, unwanted)
  local kept = {}
  for _, each in ipairs(shortcuts) do
    kept[#kept + 1] = each ~= unwanted and each or nil
  end
  return kept
end

--- Asks before taking a shortcut from other commands.
---@param values editor.SettingsEditor
---@param command editor.CommandState
---@param shortcut string
local function add(values, command, shortcut)
  local changes, titles = { [command] = without(shortcuts_of(values, command), shortcut) }, {}
  table.insert(changes[command], shortcut)
  for _, other in ipairs(editor.commands()) do
    local kept = without(other.shortcuts, shortcut)
    if other.id ~= command.id and #kept < #other.shortcuts then
      changes[other], titles[#titles + 1] = kept, "“" .. other.title .. "”"
    end
  end

  local function apply()
    rebind(values, changes)
  end
  if not titles[1] then
    apply()
    return
  end
  assert(editor.window()):dialog({
    title = editor.shortcut_text(shortcut) .. " is taken",
    text = ("It runs %s now."):format(table.concat(titles, " and ")),
    buttons = { { text = "Cancel" }, { text = "Reassign", primary = true, on_click = apply } },
  })
end

---@param values editor.SettingsEditor
---@param command editor.CommandState
---@return editor.ui.Widget
local function command_line(values, command)
  local id = "keys." .. command.id
  local shortcuts = chips({
    id = id,
    text = editor.shortcut_text,
    add_tooltip = "Add a shortcut",
    names = function()
      return shortcuts_of(values, command)
    end,
    on_change = function(kept)
      rebind(values, { [command] = kept })
    end,
    on_add = function()
      listen({
        title = "Shortcut for " .. command.title:gsub("…$", ""),
        text = "Press the keys. Escape cancels.",
        name_of = function(event)
          local pressed = event.type == "key_down" and editor.shortcut_of(event)
          return pressed ~= "escape" and pressed or nil
        end,
        on_press = function(shortcut)
          add(values, command, shortcut)
        end,
      })
    end,
  })
  local reset = window.reset_button(id, function()
    return values:get(KEYS)[command.id] == nil
  end, function()
    rebind(values, { [command] = command.default_shortcuts })
  end)
  return window.line(command.title, shortcuts, reset)
end

---@param values editor.SettingsEditor
---@return editor.SettingsPage
return function(values)
  ---@return editor.SettingsRow[]
  local function rows()
    local groups, all = {}, {}
    for _, command in ipairs(editor.commands()) do
      local name = looks.command_group(command.id)
      if not groups[name] then
        groups[name] = { window.heading(name) }
        groups[#groups + 1] = groups[name]
      end
      table.insert(groups[name], {
        text = table.concat({ name, command.title, unpack(command.shortcuts) }, " "),
        make = function()
          return command_line(values, command)
        end,
      })
    end
    for _, group in ipairs(groups) do
      table.move(group, 1, #group, #all + 1, all)
    end
    return all
  end
  return { title = "Keys", icon = "keyboard", rows = rows }
end
