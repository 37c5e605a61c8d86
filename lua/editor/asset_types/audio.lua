-- Audio clips in the editor.

local clean_sound = require("editor.export.sound_tags")
local editor = require("editor")
local engine = require("engine")
local parts = require("editor.plugins.common.preview_parts")

local ui, audition = editor.ui, editor.assets.audition

local PEAKS = 96

---@param path string
---@return editor.AssetPreview
local function waveform(path)
  local clip, peaks, time = engine.asset(path), audition.peaks(path, PEAKS), nil
  local canvas = ui.custom(parts.framed({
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

  local function tick()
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
  return { canvas, ui.row({ gap = 4, justify = "center", button, parts.facts(text) }), tick = tick }
end

---@type editor.AssetType
return {
  id = "audio",
  icon = "audiotrack",
  color = 0xe670b0ff,
  preview = waveform,
  open = audition.play,
  export = clean_sound,
}
