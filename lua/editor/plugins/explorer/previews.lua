-- The inspector's picture of an asset, and the line of facts below it. One shows at a time.

local editor = require("editor")
local engine = require("engine")
local parts = require("editor.plugins.common.preview_parts")
local turntable = require("editor.plugins.common.turntable")

local ui, audition = editor.ui, editor.assets.audition

local previews = {}

--- The preview that shows, and what it has to give back when it goes.
---@type { subject: editor.Subject, close?: fun(), tick?: fun(seconds: number) }?
local current

function previews.close()
  if current and current.close then
    current.close()
  end
  current = nil
  audition.stop()
end

--- Call it each frame.
---@param seconds number
function previews.tend(seconds)
  if current and editor.inspected() ~= current.subject then
    previews.close()
  elseif current and current.tick then
    current.tick(seconds)
  end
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
    or of.stage and turntable(editor.assets.studio(subject.path, of.id))
    or {}
  assert(current).tick, assert(current).close = shown.tick, shown.close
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
