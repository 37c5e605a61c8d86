-- The `clips` setting of a model, which trims, splits and renames its clips and says which loop.
-- A cut clip is a stretch of its source's own keys, so it is exact and costs no memory.

local field = require("engine.core.schema.field")
local suggest = require("engine.core.suggest")

local clip_settings = {}

--- A time that was typed in may be rounded up by this many seconds.
local SLACK = 0.005

---@return engine.Field
function clip_settings.declare()
  local item = field.record({
    name = field.string("", { tooltip = "It replaces a clip of this name" }),
    source = field.string("", { tooltip = "A clip of the file; by default, the one of that name" }),
    from = field.number(0, { min = 0, unit = "s" }),
    to = field.number(0, { min = 0, unit = "s", tooltip = "0 is the end of the source" }),
    loop = field.boolean(true),
  })
  return field.array(item, nil, { tooltip = "Trims and splits clips, and says which of them loop" })
end

---@class engine.ClipSetting
---@field name string
---@field source string
---@field from number
---@field to number
---@field loop boolean

---@param wanted engine.ClipSetting
---@param name string
---@param sources engine.Clip[]
---@return engine.Clip? source
---@return string? mistake
local function find_source(wanted, name, sources)
  local sought, names = wanted.source ~= "" and wanted.source or name, {}
  for _, source in ipairs(sources) do
    names[source.name] = source
  end
  local only = wanted.source == "" and not sources[2] and sources[1] or nil
  if names[sought] or only then
    return names[sought] or only
  end
  return nil, ("the file has no clip '%s'%s"):format(sought, suggest(sought, names))
end

---@param wanted engine.ClipSetting
---@param name string
---@param sources engine.Clip[]
---@return engine.Clip? clip
---@return string? mistake There may be a clip all the same.
local function cut(wanted, name, sources)
  local source, mistake = find_source(wanted, name, sources)
  if not source then
    return nil, mistake
  end

  local to = wanted.to > 0 and math.min(wanted.to, source.duration) or source.duration
  local length = ("'%s' is only %.4g s long"):format(source.name, source.duration)
  if wanted.from > source.duration + SLACK then
    return nil, ("it starts at %g s, but %s"):format(wanted.from, length)
  elseif wanted.to > 0 and wanted.to < wanted.from then
    return nil, ("it ends at %g s, before it starts at %g s"):format(wanted.to, wanted.from)
  elseif wanted.to > source.duration + SLACK then
    mistake = ("it is to end at %g s, but %s"):format(wanted.to, length)
  end

  return {
    name = name,
    handle = source.handle,
    start = wanted.from,
    duration = math.max(to - wanted.from, 0),
    loop = wanted.loop,
    model = source.model,
    nodes = source.nodes,
  },
    mistake
end

--- Whether an item with no name has only just been added, and asks for nothing yet.
---@param wanted engine.ClipSetting
---@return boolean
local function is_blank(wanted)
  return wanted.from == 0 and wanted.to == 0 and wanted.loop
end

--- The file's clips, with those of the setting in place of their namesakes or after them.
---@param sources engine.Clip[]
---@param setting engine.ClipSetting[]
---@param mistakes string[] Gets a sentence for each.
---@return engine.Clip[]
function clip_settings.apply(sources, setting, mistakes)
  local clips, places, listed = {}, {}, {}
  for index, source in ipairs(sources) do
    clips[index], places[source.name] = source, index
  end

  for index, wanted in ipairs(setting) do
    local name = wanted.name ~= "" and wanted.name or wanted.source
    local clip, mistake
    if name == "" and sources[1] and not sources[2] and not is_blank(wanted) then
      name = sources[1].name
    end
    if name == "" then
      mistake = not is_blank(wanted) and "it has no name" or nil
    elseif listed[name] then
      mistake = "an earlier one has that name"
    else
      clip, mistake = cut(wanted, name, sources)
    end

    listed[name] = true
    if clip then
      clips[places[name] or #clips + 1] = clip
    end
    if mistake then
      local which = name ~= "" and ("the clip '%s'"):format(name) or "clip " .. index
      local result = clip and "is cut short" or "is left out"
      table.insert(mistakes, ("%s of its import settings %s: %s"):format(which, result, mistake))
    end
  end
  return clips
end

return clip_settings
