-- Reads a journal back into data and an undo history. It stops at the first record that is torn,
-- damaged or does not fit what came before.

local Codec = require("editor.document.merge.codec")
local Journal = require("editor.document.journal")
local commands = require("editor.document.commands")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local records = require("editor.document.journal.records")

---@class editor.Replay
---@field path string Where the document was.
---@field id? string Of its asset.
---@field codec editor.MergeCodec
---@field data table With the unsaved work.
---@field base? string The file that the work started from; nil if it was never saved.
---@field steps editor.Step[]
---@field position integer
---@field saved? editor.Step|false The last step done at the save; nil if none gives `base`.
---@field size integer How many bytes were sound.

---@param command any
---@param whole boolean
---@param is_scene boolean
---@return boolean
local function is_command(command, whole, is_scene)
  if not (json.is_map(command) and command.op and json.is_array(command.path)) then
    return false
  end
  local path = command.path
  for _, key in ipairs(path) do
    if type(key) ~= "string" then
      return false
    end
  end
  if not is_scene then
    return path[1] ~= nil
  end
  return path[1] == "objects" and path[2] ~= nil or whole and #path == 1 and path[1] ~= "objects"
end

---@param change any
---@return boolean
local function is_prefab_change(change)
  return json.is_map(change)
    and not change.op
    and type(change.id) == "string"
    and type(change.path) == "string"
    and kinds.at(change.path).one_top == true
    and type(change.new) == "string"
    and type(change.old or "") == "string"
end

---@param body string
---@param codec editor.MergeCodec
---@return editor.Step?
local function decode_step(body, codec)
  local step = json.decode(body, "")
  if not (json.is_map(step) and type(step.name) == "string" and json.is_array(step.commands)) then
    return nil
  end
  for _, command in ipairs(step.commands) do
    if not is_command(command, step.whole == true, codec.is_scene) then
      return nil
    end
  end
  local changes = json.is_array(step.prefabs) and step.prefabs or { step.prefabs }
  for _, change in ipairs(changes) do
    if not is_prefab_change(change) then
      return nil
    end
  end
  table.move(step.commands, 1, #step.commands, #changes + 1, changes)
  return { name = step.name, changes = changes, whole = step.whole == true or nil }
end

--- Whether the data holds what a command takes away.
---@param data any
---@param command editor.Command
---@return boolean
local function fits(data, command)
  for _, key in ipairs(command.path) do
    if not json.is_map(data) then
      return false
    end
    data = data[key]
  end
  return json.equal(data, command.old)
end

--- Does or undoes a step. If it does not fit, or would leave an unusable object, nothing changes.
---@param replay editor.Replay
---@param step? editor.Step
---@param direction 1|-1
---@return boolean
local function take(replay, step, direction)
  if not step then
    return false
  end
  local data, sound, applied, touched = replay.data, true, {}, {}
  for command in commands.each(step.changes, direction == 1) do
    sound = sound and (not command.op or fits(data, command))
    if sound and command.op then
      commands.apply(data, command)
      applied[#applied + 1] = command
      if replay.codec.is_scene and command.path[2] then
        touched[command.path[2]] = data.objects[command.path[2]]
      end
    end
  end

  -- The check also takes out nulls, which no document holds.
  local checked = json.copy(touched)
  sound = sound and not replay.codec:flaw({ objects = checked }) and json.equal(checked, touched)
  for command in commands.each(sound and {} or applied, false) do
    commands.apply(data, command)
  end
  replay.position = replay.position + (sound and direction or 0)
  return sound
end

---@param replay editor.Replay
---@param position integer
---@return boolean reached
local function seek(replay, position)
  local moved = true
  while moved and replay.position ~= position do
    if replay.position < position then
      moved = take(replay, replay.steps[replay.position + 1], 1)
    else
      moved = take(replay, replay.steps[replay.position], -1)
    end
  end
  return moved
end

--- What each record after "start" does. False ends the replay.
---@type table<string, fun(replay: editor.Replay, body: string): boolean>
local CHANGES = {
  step = function(replay, body)
    local step = decode_step(body, replay.codec)
    if not take(replay, step, 1) then
      return false
    end
    for index = #replay.steps, replay.position, -1 do
      replay.steps[index] = nil
    end
    replay.steps[replay.position] = step
    return true
  end,
  undo = function(replay)
    return seek(replay, replay.position - 1)
  end,
  redo = function(replay)
    return seek(replay, replay.position + 1)
  end,
  base = function(replay, body)
    if not replay.codec:decode(body, "") then
      return false
    end
    replay.base, replay.saved = body, nil
    return true
  end,
}

--- The document as it was last saved, from the records up to "start".
---@param head table
---@param text string
---@param offset integer
---@return editor.Replay?
local function read_start(head, text, offset)
  local steps = {}
  local kind, body, size = records.decode(text, offset)
  while kind == "past" do
    steps[#steps + 1] = body
    kind, body, size = records.decode(text, size)
  end
  if kind ~= "start" or type(head.path) ~= "string" then
    return nil
  end

  local codec, position = Codec.of(head.path, { body }), head.position
  for index, stored in ipairs(steps) do
    steps[index] = decode_step(stored, codec) or false
  end
  if not (position == 0 or steps[position]) then
    return nil
  end
  local base = body ~= "" and body or nil
  local data = codec:decode(base or "{}", "")
  local replay =
    { path = head.path, codec = codec, data = data, base = base, steps = steps, size = size }
  replay.id, replay.position = type(head.id) == "string" and head.id or nil, position
  replay.saved = base and (steps[position] or false)
  return data and seek(replay, 0) and seek(replay, #steps) and seek(replay, position) and replay
    or nil
end

--- Nil if the text holds no work at all.
---@param text string
---@param name string For the problem.
---@return editor.Replay? replay
---@return string? problem Its head is whole, but is not one that this version reads.
return function(text, name)
  local kind, body, offset = records.decode(text, 0)
  if kind ~= "head" then
    return nil
  end
  local head, problem = Journal.FORMAT:decode(body, name)
  local replay = head and read_start(head, text, offset)

  while replay do
    kind, body, offset = records.decode(text, replay.size)
    if not (CHANGES[kind] and CHANGES[kind](replay, body)) then
      break
    end
    replay.size = offset
  end
  return replay, problem
end
