-- The Plugins panel: lists, enables and disables plugins, makes new ones and installs the examples.

local editor = require("editor")
local prompt = require("editor.plugins.common.prompt")

local ui = editor.ui

local GROUPS = {
  { source = "project", title = "This project", icon = "folder", empty = "The project has none." },
  { source = "user", title = "All your projects", icon = "person", empty = "You have none." },
  { source = "examples", title = "Examples", icon = "get_app" },
  { source = "built-in", title = "Built in", icon = "extension" },
}

---@param text string|fun(): string?
---@param props table
---@return editor.ui.Widget
local function note(text, props)
  props.text, props.size, props.wrap, props.color = text, 12, true, props.color or "text_dim"
  return ui.label(props)
end

--- The script panel opens only what is named from the project's root.
---@param folder string
local function edit(folder)
  local root = editor.project().root .. "/"
  local path = folder:sub(1, #root) == root and folder:sub(#root + 1) or folder
  editor.assets.launch(path .. "/init.lua", 1)
end

---@param plugin editor.PluginState
---@return editor.ui.Widget
local function plugin_row(plugin)
  local id = "plugins." .. (plugin.id or plugin.name)
  local aside = plugin.replaced_by and ("Replaced by '%s'."):format(plugin.replaced_by)
  local notes = ui.column({
    grow = 1,
    gap = 2,
    plugin.description ~= nil and note(plugin.description, {}),
    aside ~= nil and note(aside, { id = id .. ".replaced", color = "warning" }),
    plugin.problem ~= nil and note(plugin.problem, { id = id .. ".problem", color = "error" }),
  })
  return ui.column({
    ui.row({
      gap = 8,
      ui.checkbox({
        id = id,
        text = plugin.name,
        value = plugin.enabled,
        enabled = not plugin.required,
        on_change = function(enabled)
          editor.plugins.set_enabled(plugin.key, enabled)
        end,
      }),
      ui.spacer(),
      plugin.id ~= plugin.name and ui.label({ text = plugin.id, color = "text_faint", size = 12 }),
      plugin.folder ~= nil and ui.button({
        id = id .. ".edit",
        icon = "edit",
        flat = true,
        tooltip = "Edit " .. plugin.folder .. "/init.lua",
        on_click = function()
          edit(plugin.folder)
        end,
      }),
    }),
    notes.children[1] ~= nil and ui.row({ ui.column({ width = 22 }), notes }),
  })
end

---@param example editor.Manifest
---@return editor.ui.Widget
local function example_row(example)
  return ui.row({
    gap = 8,
    ui.column({
      grow = 1,
      gap = 2,
      ui.label({ text = example.name }),
      note(example.description, {}),
    }),
    ui.button({
      id = "plugins.install." .. example.id,
      text = "Install",
      tooltip = "Copy it to the project's plugins/" .. example.id,
      on_click = function()
        editor.plugins.install(example.id)
      end,
    }),
  })
end

---@param open table<string, boolean> The sections that have been folded or unfolded, by title.
---@return editor.ui.Widget[]
local function sections(open)
  local rows, present = { project = {}, user = {}, ["built-in"] = {}, examples = {} }, {}
  for _, plugin in ipairs(editor.plugins.list()) do
    table.insert(rows[plugin.source], plugin_row(plugin))
    present[plugin.id or ""] = plugin.source == "project" or present[plugin.id or ""]
  end
  for _, example in ipairs(editor.plugins.examples()) do
    rows.examples[#rows.examples + 1] = not present[example.id] and example_row(example) or nil
  end

  local made = {}
  for _, group in ipairs(GROUPS) do
    local props = rows[group.source]
    props[1] = props[1] or group.empty and note(group.empty, {})
    props.id, props.title, props.icon = "plugins.section." .. group.source, group.title, group.icon
    props.padding, props.gap = { 8, 6 }, group.source == "built-in" and 0 or 8
    props.open = open[group.title] ~= false
    props.on_toggle = function(now)
      open[group.title] = now
    end
    made[#made + 1] = props[1] and ui.section(props) or nil
  end
  return made
end

--- Text that changes with anything that the panel shows.
---@return string
local function summary()
  local parts = { tostring(editor.plugins.revision()) }
  for _, plugin in ipairs(editor.plugins.list()) do
    parts[#parts + 1] = ("%s %s %s"):format(plugin.key, plugin.enabled, plugin.problem)
  end
  return table.concat(parts, "\n")
end

---@param source "project"|"user"
---@return fun()
local function creating(source)
  return function()
    prompt("Id of the new plugin", "my_plugin", "Create", function(id)
      local folder = editor.plugins.create(id, source)
      local action = {
        text = "Edit",
        run = function()
          edit(folder)
        end,
      }
      assert(editor.window()):toast("Made " .. folder, { level = "success", action = action })
    end)
  end
end

---@return editor.ui.Widget
local function create()
  local open = {}
  return ui.column({
    ui.row({
      padding = 4,
      ui.button({
        id = "plugins.new",
        text = "New Plugin",
        icon = "add",
        on_click = function(button)
          local items = editor.menu_items({ "plugins.create", "plugins.create_own" })
          button.root:menu(items, { anchor = button.rect })
        end,
      }),
    }),
    ui.scroll({
      id = "plugins",
      ui.column({
        key = summary,
        build = function()
          return sections(open)
        end,
      }),
    }),
  })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for _, command in ipairs({
      { id = "plugins.create", title = "New Project Plugin…", run = creating("project") },
      {
        id = "plugins.create_own",
        title = "New Plugin for All Projects…",
        run = creating("user"),
      },
    }) do
      command.enabled = editor.window
      ctx:command(command)
    end
    ctx:panel({
      id = "plugins",
      title = "Plugins",
      icon = "extension",
      beside = "inspector",
      create = create,
    })
  end,
}
