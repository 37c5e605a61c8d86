-- A brush that paints prefabs on to surfaces, and the panel that says which and how.

local brush = require("brush")
local editor = require("editor")
local engine = require("engine")

local field, ui, vec3 = engine.field, editor.ui, engine.vec3

local RING_SEGMENTS = 48

local SETTINGS = {
  { "radius", field.number(2, { label = "Radius", unit = "m", min = 0.05 }) },
  { "spacing", field.number(1, { label = "Spacing", unit = "m", min = 0.05 }) },
  { "variety", field.number(0.2, { label = "Size variety", min = 0, max = 0.9 }) },
  {
    "steepest",
    field.number(math.rad(45), { label = "Steepest", angle = true, min = 0, max = math.pi }),
  },
  { "lean", field.boolean(false, { label = "Lean with slope" }) },
}

--- The paths that are ticked in the panel.
---@type table<string, boolean>
local ticked = {}

---@return string[]
local function paintable()
  local paths = {}
  for _, asset in ipairs(editor.assets.list()) do
    paths[#paths + 1] = editor.assets.type(asset.kind).placeable and asset.path or nil
  end
  return paths
end

---@return editor.ui.Widget[]
local function source_rows()
  local rows = {}
  for index, path in ipairs(paintable()) do
    rows[index] = ui.checkbox({
      id = "scatter." .. path,
      text = path:match("[^/]*$"),
      tooltip = path,
      value = ticked[path] == true,
      on_change = function(on)
        ticked[path] = on
        editor.run("scatter.brush")
      end,
    })
  end
  rows[1] = rows[1] or ui.label({ text = "Add a prefab or a model first.", color = "text_dim" })
  return rows
end

---@return editor.ui.Widget
local function create_panel()
  local values, rows = editor.settings.editor(), { title = "Brush", icon = "brush", padding = 8 }
  for index, each in ipairs(SETTINGS) do
    local widget = editor.field_widget(each[2], values:bind("scatter." .. each[1]))
    local label = ui.label({ text = each[2].label, color = "text_dim", width = 104 })
    rows[index] = ui.row({ gap = 4, label, ui.column({ grow = 1, widget }) })
  end
  rows[#rows + 1] = ui.label({
    text = "Drag in the scene to paint. Shift erases.",
    color = "text_dim",
    wrap = true,
  })

  local sources = ui.column({ key = paintable, build = source_rows })
  return ui.scroll({
    ui.section(rows),
    ui.section({ title = "Paint with", icon = "widgets", padding = 8, sources }),
  })
end

---@param frame editor.ToolFrame
---@param event engine.Event
---@return fun(at: engine.Event)?
local function press(frame, event)
  local sources = {}
  for _, path in ipairs(paintable()) do
    sources[#sources + 1] = ticked[path] and path or nil
  end
  if not (sources[1] or event.shift) then
    editor.show_panel("scatter")
    assert(editor.window()):toast("Tick what to paint with, in the Scatter panel.")
    return nil
  end
  local stroke = event.shift and brush.erase(frame) or brush.paint(frame, sources)
  stroke(event)
  return stroke
end

---@param frame editor.ToolFrame
---@param line editor.DrawLine
local function draw(frame, line)
  local center = frame.pointer and frame:surface(frame.pointer, brush.group(frame.document.scene))
  if not center then
    return
  end
  local tilt, radius = brush.tilt(center.normal), editor.settings.get("scatter.radius")
  local from = center.point + tilt * vec3(radius, 0, 0)
  for index = 1, RING_SEGMENTS do
    local angle = 2 * math.pi * index / RING_SEGMENTS
    local to = center.point + tilt * vec3(math.cos(angle), 0, math.sin(angle)) * radius
    line(from, to, frame.pointer.shift and "error" or "warning")
    from = to
  end
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for _, each in ipairs(SETTINGS) do
      ctx:setting({ id = "scatter." .. each[1], field = each[2] })
    end
    ctx:tool({
      id = "scatter.brush",
      title = "Scatter Brush",
      icon = "brush",
      shortcut = "b",
      step = "Scatter",
      press = press,
      draw = draw,
    })
    ctx:panel({
      id = "scatter",
      title = "Scatter",
      icon = "brush",
      beside = "inspector",
      create = create_panel,
    })
  end,
}
