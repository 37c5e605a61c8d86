-- The project's actions and axes.

local chips = require("editor.plugins.settings.chips")
local editor = require("editor")
local listen = require("editor.plugins.settings.listen")
local names = require("editor.plugins.settings.names")
local window = require("editor.plugins.settings.window")

local project, ui = editor.project_settings, editor.ui

local input = {}

--- "gamepad_left_stick_up" as "Gamepad Left Stick Up".
---@param control string
---@return string
local function control_text(control)
  return (control:gsub("_(.)", " %1"):gsub("%f[%w]%l", string.upper):gsub("Dpad", "D-pad"))
end

---@param action string
---@param on_choose fun(control: string)
local function choose_control(action, on_choose)
  local function from_list()
    assert(editor.window()):pick({
      items = project.controls(),
      describe = control_text,
      placeholder = "Search keys and buttons",
      on_pick = on_choose,
    })
  end
  project.watch_gamepads(true)
  listen({
    title = "Bind " .. action,
    text = "Press a key, use a gamepad, or click or scroll here.",
    name_of = project.control_of,
    on_press = on_choose,
    on_close = function()
      project.watch_gamepads(false)
    end,
    button = { text = "Choose from a List…", on_click = from_list },
  })
end

--- Renames an action, or with nil deletes it. The axes follow.
---@param values editor.SettingsEditor
---@param name string
---@param renamed? string
local function replace_action(values, name, renamed)
  local actions, axes = values:get("actions"), values:get("axes")
  if renamed then
    actions[renamed] = actions[name]
  end
  actions[name] = nil
  for _, axis in pairs(axes) do
    for side, action in pairs(axis) do
      axis[side] = action == name and (renamed or "") or action
    end
  end
  values:edit((renamed and "Rename " or "Delete ") .. name, { actions = actions, axes = axes })
end

--- Sets one entry of the actions or the axes.
---@param values editor.SettingsEditor
---@param step string
---@param key string
---@param name string
---@param value any
local function put(values, step, key, name, value)
  local map = values:get(key)
  map[name] = value
  values:edit(step, { [key] = map })
end

---@param values editor.SettingsEditor
---@param key string
---@return fun(name: string): any
local function taken_in(values, key)
  return function(name)
    return values:get(key)[name]
  end
end

---@param values editor.SettingsEditor
---@param name string
---@return editor.ui.Widget
local function action_line(values, name)
  local id = "actions." .. name
  ---@return string[]
  local function bound()
    return values:get("actions")[name] or {}
  end
  ---@param control string
  local function bind(control)
    local controls = {}
    for _, each in ipairs(bound()) do
      controls[#controls + 1] = each ~= control and each or nil
    end
    controls[#controls + 1] = control
    put(values, "Bind " .. name, "actions", name, controls)
  end

  local head = names.field(id, name, taken_in(values, "actions"), function(renamed)
    replace_action(values, name, renamed)
  end)
  local body = chips({
    id = id,
    names = bound,
    text = control_text,
    add_tooltip = "Bind a key or button",
    on_add = function()
      choose_control(name, bind)
    end,
    on_change = function(kept)
      put(values, "Unbind " .. name, "actions", name, kept)
    end,
  })
  return window.line(
    head,
    body,
    names.delete_button(id, function()
      replace_action(values, name)
    end)
  )
end

---@param values editor.SettingsEditor
---@param name string
---@return editor.ui.Widget
local function axis_line(values, name)
  local id, options = "axes." .. name, names.sorted(values:get("actions")) ---@type string, any[]
  table.insert(options, 1, { value = "", text = "None" })

  local body = ui.row({ gap = 4 })
  for _, side in ipairs({ "negative", "positive" }) do
    body:append(ui.icon({ icon = side == "negative" and "remove" or "add" }))
    body:append(ui.dropdown({
      id = id .. "." .. side,
      grow = 1,
      tooltip = ("The action for its %s side"):format(side),
      placeholder = "Missing",
      options = options,
      value = function()
        return (values:get("axes")[name] or {})[side]
      end,
      on_change = function(action)
        local axis = values:get("axes")[name]
        axis[side] = action
        put(values, "Change " .. name, "axes", name, axis)
      end,
    }))
  end

  local head = names.field(id, name, taken_in(values, "axes"), function(renamed)
    local axes = values:get("axes")
    axes[renamed], axes[name] = axes[name], nil
    values:edit("Rename " .. name, { axes = axes })
  end)
  return window.line(
    head,
    body,
    names.delete_button(id, function()
      put(values, "Delete " .. name, "axes", name, nil)
    end)
  )
end

---@param key "actions"|"axes"
---@param noun string
---@param heading editor.SettingsRow
---@param line fun(values: editor.SettingsEditor, name: string): editor.ui.Widget
---@return fun(values: editor.SettingsEditor): editor.SettingsRow[]
local function rows_of(key, noun, heading, line)
  return function(values)
    local rows = { heading }
    for _, name in ipairs(names.sorted(values:get(key))) do
      rows[#rows + 1] = {
        text = key .. " " .. name,
        make = function()
          return line(values, name)
        end,
      }
    end
    rows[#rows + 1] = names.add_row(key, noun, taken_in(values, key), function(name)
      put(values, "Add " .. noun, key, name, {})
    end)
    return rows
  end
end

input.actions = rows_of(
  "actions",
  "action",
  window.heading("Actions", 'Scripts ask for one by name, as in engine.input.pressed("jump").'),
  action_line
)
input.axes = rows_of(
  "axes",
  "axis",
  window.heading("Axes", "Two actions as one number from −1 to 1."),
  axis_line
)

return input
