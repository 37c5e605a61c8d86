-- What Undo and Redo take: the steps of the shown document, and those of the histories that every
-- tab shares (files, project settings), in the order that the user made them.

local inspection = require("editor.shell.inspection")
local panels = require("editor.shell.panels")
local play = require("editor.play")
local project = require("engine.runtime.project")
local stamps = require("editor.document.stamps")
local workspace = require("editor.shell.workspace")

--- A history whose steps are stamped. `_line` gives them, oldest first, and how many are done.
--- `_drop` forgets one that is next to be undone or redone.
---@class editor.StampedHistory: editor.Undoable
---@field _line fun(self): { name: string }[], integer
---@field _drop? fun(self, step: table)

---@alias editor.TimelineEntry { history: editor.StampedHistory, step: { name: string } }

local timeline = {}

local WEAK_KEYS = { __mode = "k" }

--- Stands for the tab while no document is open.
local NO_TAB = {
  _line = function()
    return {}, 0
  end,
}

--- The open project's shared histories, each with what shows the user that it has taken a step.
---@type table<editor.StampedHistory, fun(name: string, forwards: boolean)>, string?
local shared, shared_root = {}, nil

--- The tab that showed when each shared step was last taken, and the last one made from each tab.
---@type table<table, any>, table<any, integer>
local tabs, last_made = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)

---@return any
local function shown()
  return play.world() or workspace.active
end

---@return table<editor.StampedHistory, fun(name: string, forwards: boolean)>
local function shared_histories()
  if shared_root ~= project.root then
    shared, shared_root = {}, project.root
  end
  return shared
end

--- Has a history's steps be taken from every tab. It must `mark` them.
---@param history editor.StampedHistory
---@param show fun(name: string, forwards: boolean) Called when Undo or Redo has taken one.
function timeline.share(history, show)
  shared_histories()[history] = show
end

--- Notes that a step of a shared history has just been made, undone or redone.
---@param step table
---@param is_new? boolean
function timeline.mark(step, is_new)
  stamps.mark(step, is_new)
  tabs[step] = shown() or NO_TAB
  if is_new then
    last_made[tabs[step]] = stamps.made(step)
  end
end

--- When the user last made a step of any kind from a tab.
---@param tab any
---@return integer
local function last_edit(tab)
  local steps = tab:_line()
  return math.max(last_made[tab] or 0, stamps.made(steps[#steps]))
end

--- A new edit ends what could be redone. A shared step waits for the later edits of the tab that it
--- was made from, as they may need it.
---@param step table
---@param forwards boolean
---@return boolean
local function is_offered(step, forwards)
  local here, taken = shown() or NO_TAB, stamps.taken(step)
  local tab = tabs[step] or here
  if forwards then
    return taken >= math.max(last_edit(here), last_edit(tab))
  elseif tab == here or workspace.find(tab.path) ~= tab then
    return true
  end
  local steps, done = tab:_line()
  return taken > stamps.taken(steps[done])
end

--- The steps that Undo or Redo would take if used again and again.
---@param forwards boolean
---@param most? integer
---@return editor.TimelineEntry[]
local function upcoming(forwards, most)
  local cursors, entries = {}, {}
  for _, histories in ipairs({ { [shown() or NO_TAB] = true }, shared_histories() }) do
    for history in pairs(histories) do
      local steps, done = history:_line()
      table.insert(cursors, { history = history, steps = steps, at = done + (forwards and 1 or 0) })
    end
  end

  while #entries ~= most do
    local latest, latest_taken = nil, -1
    for _, cursor in ipairs(cursors) do
      local step = cursor.steps[cursor.at]
      if step and stamps.taken(step) > latest_taken and is_offered(step, forwards) then
        latest, latest_taken = cursor, stamps.taken(step)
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
  local root, drop = panels.root(), entry.history._drop
  if not (root and drop) then
    error(problem, 0)
  end
  local function skip()
    drop(entry.history, entry.step)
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
