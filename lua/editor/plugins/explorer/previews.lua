-- The inspector's picture of an asset, and the line of facts below it. One shows at a time.

local editor = require("editor")
local engine = require("engine")

local ui, audition = editor.ui, editor.assets.audition

local previews = {}

local HEIGHT = 168
local CHECK = 8
local RADIANS_A_UNIT = 0.01
local STEEPEST = math.rad(65)
local PEAKS = 96
local FONT_SAMPLES = {
  { "Aa Gg 0123", 36 },
  { "Lanterns drift over the bay", 18 },
  { "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 13 },
  { "abcdefghijklmnopqrstuvwxyz .,:;!?&@", 13 },
}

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

---@param text string|fun(): string
---@return editor.ui.Widget
local function facts(text)
  return ui.label({
    id = "asset.facts",
    text = text,
    color = "text_dim",
    align = "center",
    grow = 0,
  })
end

---@param props table
---@return table props
local function framed(props)
  props.id, props.grow, props.background = "asset.preview", 0, props.background or "field"
  props.height = props.height or HEIGHT
  return props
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

  local viewport = ui.viewport(framed({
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
  return { viewport, kind ~= "material" and facts(size) or nil }
end

---@param path string
---@return editor.ui.Widget[]
local function picture(path)
  local texture = engine.asset(path)
  local canvas = ui.custom(framed({
    on_paint = function(painter, width, height)
      local scale = math.min(width / texture.width, height / texture.height)
      local across, down = math.max(texture.width * scale, 1), math.max(texture.height * scale, 1)
      local area = ui.rect((width - across) / 2, (height - down) / 2, across, down)
      painter:clipped(area, function()
        for row = 0, down / CHECK do
          for column = row % 2, across / CHECK, 2 do
            local check = ui.rect(area.x + column * CHECK, area.y + row * CHECK, CHECK, CHECK)
            painter:fill(check, "control")
          end
        end
      end)
      painter:texture(texture.handle, area)
    end,
  }))
  return { canvas, facts(("%d × %d pixels"):format(texture.width, texture.height)) }
end

---@param path string
---@return editor.ui.Widget[]
local function specimen(path)
  local font = engine.asset(path)
  local canvas = ui.custom(framed({
    height = 144,
    on_paint = function(painter, width)
      local y = 8
      for _, sample in ipairs(FONT_SAMPLES) do
        local area = ui.rect(8, y, width - 16, sample[2] * 1.6)
        painter:text(sample[1], area, { font = font.handle, size = sample[2], align = "center" })
        y = y + area.height
      end
    end,
  }))
  return { canvas }
end

---@param path string
---@return editor.ui.Widget[]
local function waveform(path)
  local clip, peaks, time = engine.asset(path), audition.peaks(path, PEAKS), nil
  local canvas = ui.custom(framed({
    height = 88,
    tooltip = "Click to play from here",
    on_paint = function(painter, width, height)
      local step = (width - 16) / PEAKS
      for index, peak in ipairs(peaks) do
        local bar = math.max(peak * (height - 16), 1)
        local heard = time and (index - 1) / PEAKS <= time / clip.duration
        local area = ui.rect(8 + (index - 1) * step, (height - bar) / 2, math.max(step - 1, 1), bar)
        painter:fill(area, heard and "accent" or "text_faint")
      end
    end,
    on_event = function(event, widget)
      if event.type == "mouse_down" then
        local share = (event.x - 8) / (widget.rect.width - 16)
        audition.play(path, math.max(0, math.min(share, 0.999)) * clip.duration)
        return true
      end
    end,
  }))
  local button = ui.button({
    id = "asset.play",
    icon = "play_arrow",
    tooltip = "Play",
    on_click = function()
      (time and audition.stop or audition.play)(path)
    end,
  })

  assert(current).tick = function()
    local before = time
    time = audition.time()
    if time or before then
      button:set({ icon = time and "stop" or "play_arrow", tooltip = time and "Stop" or "Play" })
      canvas:redraw()
      editor.request_frame()
    end
  end
  local channels = clip.channels == 1 and "mono" or "stereo"
  local text = ("%.2f s, %s, %g kHz"):format(clip.duration, channels, clip.sample_rate / 1000)
  return { canvas, ui.row({ gap = 4, justify = "center", button, facts(text) }) }
end

local MAKERS = {
  model = turntable,
  prefab = turntable,
  material = turntable,
  texture = picture,
  font = specimen,
  audio = waveform,
}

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
  local asset = engine.asset(subject.path)
  local make = MAKERS[subject.asset_kind]
  local widgets = make and make(subject.path, subject.asset_kind) or {}
  for _, warning in ipairs(subject.asset_kind == "model" and asset.warnings or {}) do
    widgets[#widgets + 1] = note(warning, "warning")
  end
  return widgets
end

--- Whether there is anything to show of a kind, if only what is wrong with it.
---@param kind? string
---@return boolean
function previews.covers(kind)
  return MAKERS[kind] ~= nil or kind == "data" or kind == "shader"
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
      return ui.placeholder(framed({ icon = "hourglass_empty", text = "Importing…" }))
    end,
  })
  return holder
end

return previews
