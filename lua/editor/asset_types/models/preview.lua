-- A model in the inspector: its picture, and the list of its clips, which play in that.

local Studio = require("editor.assets.studio")
local assets = require("engine.assets")
local color = require("engine.core.math.color")
local editor = require("editor")
local rigging = require("engine.features.animation.rigging")
local slots = require("engine.scene.slots")
local turntable = require("editor.plugins.common.turntable")

local ui = editor.ui

local ROW_HEIGHT, MOST_ROWS, LIST_PADDING = 24, 6, 8
local BONE_COLOR = color(1, 0.75, 0.3)

--- It outlasts the preview, which is made afresh when the model or its settings change.
---@type { id?: string, name?: string, time: number, playing?: boolean }
local state = { time = 0 }

---@param model engine.Asset
---@return engine.Clip?
local function chosen_clip(model)
  for _, clip in ipairs(model.clips) do
    if clip.name == state.name then
      return clip
    end
  end
end

--- Gives a function that poses the studio's model as `state` says, and tells if that has moved it.
---@param studio editor.Studio
---@param model engine.Asset
---@return fun(): boolean
local function poser(studio, model)
  local rig, deformers
  local layer = { time = 0, weight = 1 }
  return function()
    local clip = chosen_clip(model)
    if not (clip and studio._shown.alive) or clip == layer.clip and state.time == layer.time then
      return false
    end

    layer.clip, layer.time = clip, state.time
    if rig and not rig:serves(clip.nodes) then
      rig = rig:apply({})
    end
    if not rig then
      rig, deformers = rigging.bind(studio._shown, { layer })
    end
    for place, record in pairs(deformers) do
      rig:set_deformer(place, record.deformer)
    end
    rig:apply({ layer })
    return true
  end
end

--- Draws a line from each node to each of its children, for a file that has clips but no meshes.
---@param top engine.Object
---@return fun(lines: engine.Lines)
local function skeleton(top)
  return function(lines)
    for _, node in ipairs(top.alive and slots.descendants(top._handle, {}) or {}) do
      if node.parent ~= top then
        lines:add(node.parent.transform.world_position, node.transform.world_position, BONE_COLOR)
      end
    end
  end
end

---@param clip engine.Clip
---@param seconds number
local function pass_time(clip, seconds)
  state.time = state.time + seconds
  if clip.loop and clip.duration > 0 then
    state.time = state.time % clip.duration
  elseif state.time >= clip.duration then
    state.time, state.playing = clip.duration, false
  end
end

--- Adds a copy of the chosen clip to the import settings, to be trimmed there.
---@param model engine.Asset
local function add_setting(model)
  local sheet, clip = assert(editor.assets.sheet(model.path)), assert(chosen_clip(model))
  local list, taken, is_listed = sheet:get("clips"), {}, false
  local item = { name = clip.name, source = clip.name }
  for _, other in ipairs(list) do
    local name = other.name ~= "" and other.name or other.source
    taken[name] = true
    if name == clip.name then
      item, is_listed = { source = other.source, from = other.to, loop = other.loop }, true
    end
  end
  for _, other in ipairs(model.source_clips) do
    taken[other.name] = true
    item.source = other.handle == clip.handle and other.name or item.source
  end

  local number = 1
  while is_listed and (not item.name or taken[item.name]) do
    number = number + 1
    item.name = ("%s %d"):format(item.source, number)
  end
  list[#list + 1], state.name, state.time = item, item.name, 0
  sheet:set("clips", list)
end

---@param model engine.Asset
---@return editor.ui.Widget
local function controls(model)
  ---@return number
  local function duration()
    return (chosen_clip(model) or { duration = 0 }).duration
  end

  return ui.row({
    gap = 4,
    ui.button({
      id = "asset.play",
      icon = function()
        return state.playing and "pause" or "play_arrow"
      end,
      tooltip = function()
        return state.playing and "Pause" or "Play"
      end,
      on_click = function()
        state.name = (chosen_clip(model) or model.clips[1]).name
        state.playing, state.time = not state.playing, state.time < duration() and state.time or 0
      end,
    }),
    ui.number_field({
      id = "asset.time",
      grow = 1,
      unit = "s",
      min = 0,
      tooltip = "Drag to move through the clip",
      enabled = function()
        return chosen_clip(model) ~= nil
      end,
      value = function()
        return math.floor(state.time * 1000 + 0.5) / 1000
      end,
      on_begin = function()
        state.playing = false
      end,
      on_change = function(time)
        state.time = math.min(time, duration())
      end,
    }),
    ui.button({
      id = "asset.cut",
      icon = "content_cut",
      tooltip = "Add this clip to the import settings, to trim, split or loop it",
      enabled = function()
        return chosen_clip(model) ~= nil
      end,
      on_click = function()
        add_setting(model)
      end,
    }),
  })
end

---@param model engine.Asset
---@return editor.ui.Widget
local function clip_list(model)
  local names, by_name = {}, {}
  for index, clip in ipairs(model.clips) do
    names[index], by_name[clip.name] = clip.name, clip
  end
  return ui.list({
    id = "asset.clip_list",
    items = names,
    background = "field",
    radius = 4,
    grow = 0,
    height = math.min(#names, MOST_ROWS) * ROW_HEIGHT + LIST_PADDING,
    describe = function(name)
      local clip = by_name[name]
      local icon = clip.loop and "repeat" or "arrow_right_alt"
      return { text = name, detail = ("%.2f s"):format(clip.duration), icon = icon }
    end,
    selection = function()
      return { by_name[state.name] and state.name }
    end,
    on_select = function(selected)
      state.name, state.time, state.playing = selected[1] or state.name, 0, true
    end,
  })
end

---@param path string
---@return editor.AssetPreview
return function(path)
  local model, studio = assets.get(path), Studio.new(path, "model")
  local bones = model.clips[1] and not studio.size and skeleton(studio._shown) or nil
  local preview, pose = turntable(studio, bones), poser(studio, model)
  local viewport = preview[1] --[[@as editor.ui.Viewport?]]
  state = state.id == model.id and state or { id = model.id, time = 0 }

  if model.clips[1] then
    local row = controls(model)
    table.insert(preview, row)
    table.insert(preview, clip_list(model))
    function preview.tick(seconds)
      local clip = row.root and row:is("visible") and chosen_clip(model)
      if clip and state.playing then
        pass_time(clip, seconds)
        row:find("asset.time"):set({})
        row:find("asset.play"):set({})
        editor.request_frame()
      end
      if pose() and viewport then
        viewport:render()
      end
    end
  end

  for _, problem in ipairs(model.problems) do
    local text = problem:sub(#path + #": " + 1)
    table.insert(
      preview,
      ui.label({ id = "asset.error", text = text, color = "error", wrap = true })
    )
  end
  return preview
end
