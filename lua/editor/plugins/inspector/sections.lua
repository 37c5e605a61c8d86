-- The inspector's folding sections: one for each transform or component that the objects share.

local editor = require("editor")
local field_row = require("editor.plugins.common.field_row")

local ui = editor.ui

local sections = {}

--- The sections that the user has folded or unfolded, by id.
---@type table<string, boolean>
local open = {}

---@param props table
---@param at_first boolean
---@return editor.ui.Widget
function sections.remembered(props, at_first)
  props.open = open[props.id] or open[props.id] == nil and at_first
  props.on_toggle = function(now)
    open[props.id] = now
  end
  return ui.section(props)
end

--- The first object's components that the others have too, each with its counterparts.
---@param objects engine.Object[]
---@return { id: string, components: engine.Component[] }[]
function sections.shared_components(objects)
  local groups, seen = {}, {}
  for _, component in ipairs(objects[1]:components()) do
    local name, group = tostring(component), {}
    seen[name] = (seen[name] or 0) + 1
    for _, object in ipairs(objects) do
      group[#group + 1] = object:components(name)[seen[name]]
    end
    local id = seen[name] > 1 and name .. seen[name] or name
    groups[#groups + 1] = #group == #objects and { id = id, components = group } or nil
  end
  return groups
end

---@param document editor.Document
---@param id string
---@param targets (engine.Component|engine.Transform)[]
---@param actions? editor.ui.Widget[]
---@return editor.ui.Widget
function sections.of_fields(document, id, targets, actions)
  local of = editor.type_of(targets[1])
  local rows, advanced = { gap = 4, padding = { 8, 6 } }, { gap = 4, padding = { 0, 4 } }
  for _, field in ipairs(of.fields) do
    if not field.hidden then
      local binding = editor.bind(document, targets, field.name, id .. "." .. field.name)
      table.insert(field.advanced and advanced or rows, field_row(field, binding))
    end
  end
  if advanced[1] then
    local props = { id = id .. ".advanced", title = "Advanced", ui.column(advanced) }
    rows[#rows + 1] = sections.remembered(props, false)
  end

  local content = rows[1] ~= nil and ui.column(rows)
  local props = { id = id, title = of.name, icon = of.icon, actions = actions, content }
  return sections.remembered(props, true)
end

---@param document editor.Document
---@param id string
---@param name string
---@param remove fun()
---@return editor.ui.Widget
local function remove_button(document, id, name, remove)
  return ui.button({
    id = id .. ".remove",
    icon = "close",
    flat = true,
    tooltip = "Remove " .. name,
    on_click = function()
      document:edit("Remove " .. name, remove)
    end,
  })
end

---@param document editor.Document
---@param id string
---@param components engine.Component[]
---@return editor.ui.Widget
function sections.of_components(document, id, components)
  local of = editor.type_of(components[1])
  local enabled = editor.bind(document, components, "enabled", id .. ".enabled")
  local actions = {
    ui.checkbox(enabled:props({ tooltip = "Enabled" })),
    remove_button(document, id, of.name, function()
      for _, component in ipairs(components) do
        component.object:remove(component)
      end
    end),
  }
  if of.path then
    local function launch()
      editor.assets.launch(of.path)
    end
    local props = { icon = "open_in_new", flat = true, tooltip = of.path, on_click = launch }
    table.insert(actions, 1, ui.button(props))
  end
  return sections.of_fields(document, id, components, actions)
end

---@param document editor.Document
---@param missing { type: string, problem: string, remove: fun() }
---@return editor.ui.Widget
function sections.of_missing(document, missing)
  local text = missing.problem:gsub("^%l", string.upper) .. ". Its values are kept."
  return ui.section({
    id = missing.type,
    title = missing.type,
    icon = "warning",
    actions = { remove_button(document, missing.type, missing.type, missing.remove) },
    ui.column({ padding = 8, ui.label({ text = text, color = "warning", wrap = true }) }),
  })
end

return sections
