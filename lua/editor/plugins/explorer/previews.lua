-- The inspector's picture of an asset, and the line of facts below it. One shows at a time.

local editor = require("editor")
local engine = require("engine")
local parts = require("editor.plugins.common.preview_parts")

local ui, audition = editor.ui, editor.assets.audition

local previews = {}

local RADIANS_A_UNIT = 0.01
local STEEPEST = math.rad(65)

--- The preview that shows, and what it has to give back when it goes.
---@type { subject: editor.Subject, studio?: editor.Studio, tick?: fun() }?
local current

function previews.close()
  if current and current.studio then
    current.studio:close()
  end
  current = nil
  audition.stop()
end

--- Call it each frame.
function previews.tend()
  if current and editor.inspected() ~= current.subject then
    previews.close()
  elseif current and current.tick then
    current.tick()
  end
end

---@param path string
---@param kind string
---@return editor.ui.Widget[]
local function turntable(path, kind)
  local studio, yaw, pitch, held = editor.assets.studio(path, kind), 0, 0, false
  assert(current).studio = studio
  if not studio.size then
    return {}
  end

  local viewport = ui.viewport(parts.framed({
    scene = function()
      return current and current.studio == studio and studio.scene or nil
    end,
    version = editor.assets.revision,
    tooltip = "Drag to turn",
    on_render = function(view)
      studio:frame(view, yaw, pitch)
    end,
    on_event = function(event, widget)
      held = event.type == "mouse_down"
        or held and event.type ~= "mouse_up" and event.type ~= "capture_lost"
      if held and event.type == "mouse_move" then
        yaw = yaw - event.dx * RADIANS_A_UNIT
        pitch = math.max(-STEEPEST, math.min(pitch - event.dy * RADIANS_A_UNIT, STEEPEST))
        widget:render()
      end
      return held
    end,
  }))
  local size = ("%.3g × %.3g × %.3g m"):format(studio.size:unpack())
  return { viewport, not studio.is_stand_in and parts.facts(size) or nil }
end

---@param text string
---@param color string
---@return editor.ui.Widget
local function note(text, color)
  return ui.label({ id = "asset." .. color, text = text, color = color, wrap = true })
end

---@param subject editor.Subject
---@param problem? string
---@return editor.ui.Widget[]
local function build(subject, problem)
  if problem then
    return { note(problem, "error") }
  end
  local asset, of = engine.asset(subject.path), editor.assets.type(subject.asset_kind)
  local shown = of.preview and of.preview(subject.path)
    or of.stage and turntable(subject.path, of.id)
    or {}
  assert(current).tick = shown.tick
  local widgets = { unpack(shown) }
  for _, warning in ipairs(not of.values and asset.warnings or {}) do
    widgets[#widgets + 1] = note(warning, "warning")
  end
  return widgets
end

--- Whether there is anything to show of a kind, if only what is wrong with it.
---@param kind? string
---@return boolean
function previews.covers(kind)
  local of = editor.assets.type(kind)
  return of.loads or of.preview ~= nil or of.stage ~= nil
end

--- It is made afresh when its file, or one that it uses, changes. It never waits for the importer.
---@param subject editor.Subject
---@return editor.ui.Widget
function previews.new(subject)
  local listing, fingerprint, problem
  local holder
  holder = ui.column({
    padding = { 8, 0 },
    gap = 4,
    key = function()
      if not fingerprint or listing ~= editor.assets.listing() then
        listing = editor.assets.listing()
        fingerprint, problem = editor.assets.fingerprint(subject.path)
      end
      local failure = problem or fingerprint and engine.asset(subject.path).error
      return { fingerprint = fingerprint, failure = failure }
    end,
    build = function(state)
      if current then
        previews.close()
      end
      current = { subject = subject }
      if fingerprint then
        return build(subject, state.failure)
      end
      current.tick = function()
        holder:set({})
      end
      return ui.placeholder(parts.framed({ icon = "hourglass_empty", text = "Importing…" }))
    end,
  })
  return holder
end

return previews
