-- The Profiler panel: where a played game's frames go.

local editor = require("editor")
local graph = require("editor.plugins.profiler.graph")
local looks = require("editor.plugins.common.looks")
local summary = require("editor.plugins.profiler.summary")

local profiler, ui = editor.profiler, editor.ui

---@class editor.ProfilerView
---@field chosen? engine.FrameProfile The one frame that the figures are for.
---@field rows table<string, editor.ProfileRow>
---@field last? engine.FrameProfile The newest that they cover.
---@field graph? editor.ui.Widget

--- Unless a frame is chosen, the figures are for this many of the latest.
local AVERAGED = 60

--- Seconds between changes to the figures, so that they can be read.
local INTERVAL = 0.25

local COLORS = {}
for _, each in ipairs(summary.KINDS) do
  COLORS[each.kind] = each.color
end

---@param view editor.ProfilerView
local function add_up(view)
  local frames = profiler.frames()
  view.last = view.chosen or frames[#frames]
  view.rows = summary.rows(
    view.chosen and { view.chosen } or { unpack(frames, math.max(1, #frames - AVERAGED + 1)) }
  )
end

---@param view editor.ProfilerView
---@return string
local function headline(view)
  local last, whole = view.last, view.rows[""]
  return last
      and ("%s %.2f ms · %d draw calls · Lua %.1f MB"):format(
        view.chosen and "This frame" or "Mean",
        whole.mean * 1000,
        last.draw_calls,
        last.kilobytes / 1024
      )
    or ""
end

---@param view editor.ProfilerView
---@return editor.ui.Widget
local function graph_widget(view)
  return ui.custom({
    id = "profiler.graph",
    grow = 1,
    background = "field",
    tooltip = "Click a frame for its own figures. Right-click for the mean",
    on_paint = function(painter, width, height)
      graph.paint(painter, width, height, view.chosen)
    end,
    on_event = function(event, widget)
      local is_drag = event.type == "mouse_move" and view.chosen and widget.root.pointer.captured
      if event.type == "mouse_down" or is_drag then
        view.chosen = event.button ~= "right" and graph.frame_at(event.x, widget.rect.width) or nil
        profiler.record(profiler.recording() and not view.chosen)
        add_up(view)
        widget:redraw()
        return true
      end
    end,
  })
end

---@param view editor.ProfilerView
---@return editor.ui.Widget
local function figures(view)
  local tree = ui.tree({
    id = "profiler.rows",
    grow = 2,
    expanded = true,
    row_height = 20,
    version = function()
      return tostring(view.rows)
    end,
    children = function(key)
      local keys, parent = {}, view.rows[key or ""]
      for index, row in ipairs(parent and parent.rows or {}) do
        keys[index] = row.key
      end
      return keys
    end,
    describe = function(key)
      local row = view.rows[key] or view.rows[""]
      local detail = ("%.2f ms"):format(row.mean * 1000)
      return {
        text = row.name .. (row.draw_calls > 0 and (" (%d)"):format(row.draw_calls + 0.5) or ""),
        icon = COLORS[key] and "stop",
        icon_color = COLORS[key],
        detail = view.chosen and detail or ("%s, worst %.2f"):format(detail, row.worst * 1000),
      }
    end,
  })
  tree:expand("system", false)
  return tree
end

---@param view editor.ProfilerView
---@return editor.ui.Widget
local function panel(view)
  view.graph = graph_widget(view)
  return ui.column({
    ui.row({
      padding = 4,
      gap = 4,
      editor.command_button("profiler.record"),
      ui.label({
        id = "profiler.headline",
        grow = 1,
        text = function()
          return headline(view)
        end,
      }),
      editor.command_button("profiler.export"),
    }),
    ui.placeholder({
      visible = function()
        return not view.last
      end,
      icon = "speed",
      text = function()
        return profiler.recording() and "Recording. Play the game to see where its frames go."
          or "Record, then play the game."
      end,
      ui.button({
        id = "profiler.start",
        text = "Record",
        icon = "fiber_manual_record",
        visible = function()
          return not profiler.recording()
        end,
        on_click = function()
          editor.run("profiler.record")
        end,
      }),
    }),
    ui.column({
      grow = 1,
      visible = function()
        return view.last
      end,
      looks.side_by_side({ grow = 1 }, view.graph, figures(view)),
    }),
  })
end

local function export()
  local root = assert(editor.window())
  root:choose_files({
    title = "Export a Chrome trace to a folder",
    action = "Export",
    kind = "folder",
    folder = editor.project().root,
    on_choose = function(folders)
      local file = folders[1] .. os.date("/trace-%Y%m%d-%H%M%S.json")
      profiler.export(file)
      root:toast("Wrote " .. file, { level = "success" })
    end,
  })
end

---@param ctx editor.Context
---@param view editor.ProfilerView
local function follow(ctx, view)
  local waited, drawn = 0, nil
  ctx:on("frame", function(seconds)
    local frames = profiler.frames()
    local newest = frames[#frames]
    if view.graph and newest ~= drawn then
      drawn = newest
      view.graph:redraw()
    end
    waited = waited + seconds
    local is_due = waited >= INTERVAL or not view.last or editor.play.state() ~= "playing"
    if (view.chosen or newest) ~= view.last and is_due then
      waited = 0
      add_up(view)
      assert(editor.window()):refresh()
    end
  end)
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local view = { rows = summary.rows({}) } ---@type editor.ProfilerView
    ctx:command({
      id = "profiler.record",
      title = "Record a Profile",
      icon = "fiber_manual_record",
      checked = profiler.recording,
      run = function()
        view.chosen = nil
        profiler.record(not profiler.recording())
        editor.show_panel("profiler")
      end,
    })
    ctx:command({
      id = "profiler.export",
      title = "Export Chrome Trace…",
      icon = "file_upload",
      enabled = function()
        return editor.window() and profiler.frames()[1]
      end,
      run = export,
    })
    ctx:menu({ menu = "Game", order = 64, items = { "profiler.record", "profiler.export" } })
    ctx:panel({
      id = "profiler",
      title = "Profiler",
      icon = "speed",
      beside = "assets",
      create = function()
        return panel(view)
      end,
    })
    follow(ctx, view)
    ctx:defer(function()
      profiler.record(false)
      profiler.clear()
    end)
  end,
}
