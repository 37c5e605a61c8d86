-- What Undo and Redo take: the steps of the shown document, and those of the histories that every
-- tab shares (files, project settings), in the order that the user made them.

local inspection = require("editor.shell.inspection")
local panels = require("editor.shell.panels")
local play = require("editor.play")
local project = require("engine.runtime.project")
local workspace = require("editor.shell.workspace")

---@alias editor.TimelineEntry { history: editor.History, step: editor.Step }

local timeline = {}

local WEAK_KEYS = { __mode = "k" }

--- Stands for the tab while no document is open.
local NO_TAB = { _steps = {}, _position = 0 }

--- The open project's shared histories, each with what shows the user that it has taken a step.
---@type table<editor.History, fun(name: string, forwards: boolean)>, string?
local shared, shared_root = {}, nil

--- The tab that showed when each shared step was last taken, and the last one made from each tab.
---@type table<table, any>, table<any, integer>
local tabs, last_made = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)

---@return any
local function shown()
  return play.world() or workspace.active
end

---@return table<editor.History, fun(name: string, forwards: boolean)>
local function shared_histories()
  if shared_root ~= project.root then
    shared, shared_root = {}, project.root
  end
  return shared
end

--- Has a history's steps be taken from every tab.
---@param history editor.History
---@param show fun(name: string, forwards: boolean) Called when Undo or Redo has taken one.
function timeline.share(history, show)
  shared_histories()[history] = show
  function history._on_stamp(step)
    tabs[step] = shown() or NO_TAB
    if step.taken == step.made then
      last_made[tabs[step]] = step.made
    end
  end
end

---@param step? editor.Step
---@return integer
local function taken_at(step)
  return step and step.taken or 0
end

--- When the user last made a step of any kind from a tab.
---@param tab any
---@return integer
local function last_edit(tab)
  local newest = tab._steps[#tab._steps]
  return math.max(last_made[tab] or 0, newest and newest.made or 0)
end

--- A new edit ends what could be redone. A shared step waits for the later edits of the tab that it
--- was made from, as they may need it.
---@param step table
---@param forwards boolean
---@return boolean
local function is_offered(step, forwards)
  local here, taken = shown() or NO_TAB, taken_at(step)
  local tab = tabs[step] or here
  if forwards then
    return taken >= math.max(last_edit(here), last_edit(tab))
  elseif tab == here or workspace.find(tab.path) ~= tab then
    return true
  end
  return taken > taken_at(tab:_next(false))
end

--- The steps that Undo or Redo would take if used again and again.
---@param forwards boolean
---@param most? integer
---@return editor.TimelineEntry[]
local function upcoming(forwards, most)
  local cursors, entries = {}, {}
  for _, histories in ipairs({ { [shown() or NO_TAB] = true }, shared_histories() }) do
    for history in pairs(histories) do
      local steps, done = history._steps, history._position
      table.insert(cursors, { history = history, steps = steps, at = done + (forwards and 1 or 0) })
    end
  end

  while #entries ~= most do
    local latest, latest_taken = nil, -1
    for _, cursor in ipairs(cursors) do
      local step = cursor.steps[cursor.at]
      if step and taken_at(step) > latest_taken and is_offered(step, forwards) then
        latest, latest_taken = cursor, taken_at(step)
      end
    end
    if not latest then
      break
    end
    entries[#entries + 1] = { history = latest.history, step = latest.steps[latest.at] }
    latest.at = latest.at + (forwards and 1 or -1)
  end
  return entries
end

--- Files change under their history, as with a pull. A step that no longer fits them must not bar
--- the way to those beyond it. Raises the problem if there is no way to offer that.
---@param entry editor.TimelineEntry
---@param forwards boolean
---@param problem any
local function offer_to_skip(entry, forwards, problem)
  local root = panels.root()
  if not (root and shared[entry.history]) then
    error(problem, 0)
  end
  local function skip()
    entry.history:_drop(entry.step)
  end
  root:dialog({
    title = ("Cannot %s %s"):format(forwards and "redo" or "undo", entry.step.name),
    text = ("%s. Skip drops this step from the history, and changes no file."):format(problem),
    width = 460,
    buttons = { { text = "Cancel" }, { text = "Skip", primary = true, on_click = skip } },
  })
end

---@param forwards boolean
---@return boolean taken
local function take(forwards)
  local entry = upcoming(forwards, 1)[1]
  if not entry then
    return false
  end

  local ok, result = pcall(entry.history[forwards and "redo" or "undo"], entry.history)
  if not ok then
    offer_to_skip(entry, forwards, result)
  elseif result and shared[entry.history] then
    shared[entry.history](entry.step.name, forwards)
  end
  return ok and result
end

---@type editor.Undoable
local MERGED = {
  undo = function()
    return take(false)
  end,
  redo = function()
    return take(true)
  end,
  step_names = function()
    local undo, redo = upcoming(false, 1)[1], upcoming(true, 1)[1]
    return undo and undo.step.name, redo and redo.step.name
  end,
  steps = function()
    local names, done = {}, upcoming(false)
    for index = #done, 1, -1 do
      names[#names + 1] = done[index].step.name
    end
    for _, entry in ipairs(upcoming(true)) do
      names[#names + 1] = entry.step.name
    end
    return names, #done
  end,
}

--- The steps that Undo and Redo take: those of the shown document, of files and of the project's
--- settings, in the order made. The panel in use, or else what is inspected, may name others.
---@return editor.Undoable
function timeline.current()
  local subject = inspection.current(shown())
  local own = panels.history() or subject and subject.history
  local is_merged = not own or own == shown() or shared_histories()[own]
  return is_merged and MERGED or own --[[@as editor.Undoable]]
end

return timeline
