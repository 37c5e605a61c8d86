-- `editor.conflicts`: the project's merge conflicts, and settling them. An open document's are its
-- own, saved or not.

local Codec = require("editor.document.merge.codec")
local FileHistory = require("editor.assets.history")
local History = require("editor.document.history")
local conflicts = require("editor.document.merge.conflicts")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local finder = require("editor.check.conflicts")
local git_operation = require("editor.shell.git_operation")
local markers = require("editor.document.merge.markers")
local open = require("editor.document.open")
local pointer = require("editor.document.merge.pointer")
local project = require("engine.runtime.project")
local project_settings = require("editor.app.project_settings")
local settle = require("editor.document.merge.settle")
local wording = require("editor.document.merge.wording")
local workspace = require("editor.shell.workspace")

---@class editor.ConflictSide
---@field from string Where it came from, as in "your stashed changes".
---@field value string In words.
---@field current boolean The file has it now.
---@field problem? string Why it cannot be chosen any more.

---@class editor.Conflict
---@field path string Of its file.
---@field subject string As in "PointLight.range of 'Lamp'".
---@field cause string As in "was changed on both sides".
---@field yours editor.ConflictSide The work of whoever merged, in a rebase too.
---@field theirs editor.ConflictSide
---@field object? engine.Object The one that it is about, if its document is open.
---@field _stored editor.StoredConflict

local api = {}

local CHOICES = { yours = "Keep yours", theirs = "Keep theirs", current = "Keep as is" }

--- The last list, and what it was made from.
local listed, listed_documents, on_disk, scanned = {}, nil, {}, nil

--- The steps of documents that settled conflicts.
---@type table<table, true>
local settling_steps = setmetatable({}, { __mode = "k" })

--- A file with git's markers, as one conflict between two texts.
---@param text string
---@return editor.StoredConflict?
local function marked_conflict(text)
  local ours, theirs = markers.split(text)
  if not (ours and theirs) then
    return nil
  end
  local swapped = theirs.from:find("^your ") or theirs.from == "Stashed changes"
  local sides = git_operation.sides(git_operation.repository(project.root))
  if sides and (ours.from == "HEAD" or ours.from == "ours") then
    ours.from, theirs.from, swapped = sides.ours, sides.theirs, sides.swapped
  else
    ours.from, theirs.from = "the part marked " .. ours.from, "the part marked " .. theirs.from
  end
  return {
    at = "",
    cause = "has git's conflict markers",
    yours = swapped and theirs or ours,
    theirs = swapped and ours or theirs,
  }
end

---@param path string
---@param data table
---@param stored editor.StoredConflict
---@param scene? editor.MergeScene
---@return editor.Conflict
local function describe(path, data, stored, scene)
  ---@param name editor.SideName
  ---@return editor.ConflictSide
  local function side(name)
    local problem = settle.problem(data, stored, name, scene)
    return {
      from = stored[name].from or "",
      value = wording.side(stored, name, scene),
      current = not problem and conflicts.changes_nothing(data, stored[name]),
      problem = problem,
    }
  end
  return {
    path = path,
    subject = wording.subject_now(stored, scene),
    cause = stored.cause,
    yours = side("yours"),
    theirs = side("theirs"),
    _stored = stored,
  }
end

--- The document whose conflicts stand for those of a file.
---@param path string
---@return editor.FileDocument?
local function find_open(path)
  for _, document in ipairs(open.all()) do
    if document.path == path then
      return document
    end
  end
end

---@param list editor.Conflict[]
---@param path string
---@param kind? string
---@param data table
---@param store? editor.Store Of its open scene.
local function add_all(list, path, kind, data, store)
  local scene = finder.scene_of(kind, data)
  for _, stored in ipairs(conflicts.of(data)) do
    local conflict, keys = describe(path, data, stored, scene), pointer.keys(stored.at)
    if store and keys[1] == "objects" and keys[2] and store:resolved(keys[2]) then
      conflict.object = store.mirror:object(keys[2])
    end
    list[#list + 1] = conflict
  end
end

--- Every unsettled conflict, sorted by path. It is another table once they may have changed.
---@return editor.Conflict[]
function api.list()
  local states = {}
  for index, document in ipairs(open.all()) do
    -- By steps, so that a drag does not make the list again on every frame.
    local stored, store = document._data[conflicts.KEY], rawget(document, "_store")
    local step = stored and document:_next(false)
    local structure = stored and store and store.mirror.structure_revision
    states[index] = ("%p %s %s %s"):format(document, stored, step, structure)
  end
  local documents = table.concat(states, " ")
  if scanned == database.entries and documents == listed_documents then
    return listed
  elseif scanned ~= database.entries then
    on_disk, scanned = finder.all(), database.entries
  end

  local list, places = {}, {}
  for _, file in ipairs(on_disk) do
    local marked = not file.data and marked_conflict(file.text)
    if marked then
      list[#list + 1] = describe(file.path, {}, marked)
    elseif file.data and not find_open(file.path) then
      add_all(list, file.path, file.codec.kind, file.data)
    end
  end
  for _, document in ipairs(open.all()) do
    add_all(list, document.path, document._codec.kind, document._data, rawget(document, "_store"))
  end
  for index, conflict in ipairs(list) do
    places[conflict] = index
  end
  table.sort(list, function(a, b)
    return a.path < b.path or a.path == b.path and places[a] < places[b]
  end)
  listed, listed_documents = (list[1] or listed[1]) and list or listed, documents
  return listed
end

---@param path string
---@param cause? string
---@return any
local function refuse(path, cause)
  error(("%s: cannot settle the conflict: %s"):format(path, cause), 0)
end

--- Changes a file from one text to another, as a step of the files' history.
---@param name string
---@param path string
---@param before string
---@param after string
local function replace_file(name, path, before, after)
  ---@param from string
  ---@param to string
  ---@return fun()
  local function writer(from, to)
    return function()
      local document = find_open(path)
      if files.read(project.root .. "/" .. path) ~= from then
        error(path .. ": it has been changed since", 0)
      elseif document and document:modified() then
        error(path .. ": it has unsaved changes", 0)
      end
      local ok, cause = files.write(project.root .. "/" .. path, to)
      if not ok then
        error(("%s: cannot save: %s"):format(path, cause), 0)
      elseif path == project.FILE then
        pcall(project_settings.reload)
      elseif document and not Codec.of(path, { to }):decode(to, path) then
        workspace.close(document --[[@as editor.Document]])
      end
    end
  end

  local history, redo = FileHistory.current(), writer(before, after)
  history:edit(name, function()
    redo()
    history:record({ before = path, after = path, undo = writer(after, before), redo = redo })
  end)
end

--- Whether a document differs from its file by nothing, or only by settling that has been undone.
---@param document editor.Document
---@return boolean
local function has_no_other_changes(document)
  local index = document._position
  while document._saved ~= (document._steps[index] or false) do
    index = index + 1
    if not settling_steps[document._steps[index]] then
      return false
    end
  end
  return true
end

---@param document editor.FileDocument
---@param name string
---@param chosen editor.StoredConflict[]
---@param choice editor.SideName|"current"
local function choose(document, name, chosen, choice)
  local scene = finder.scene_of(document._codec.kind, document._data)
  local data, problem = settle.choose(document._data, chosen, choice, scene and scene.sources)
  local flaw = data and document._codec:flaw(data)
  data = not flaw and data or refuse(document.path, flaw and flaw.cause or problem)
  document:_replace(name, data)
end

--- The whole file, if that is what one side of any of the chosen conflicts is.
---@param file editor.ConflictedFile
---@param chosen editor.StoredConflict[]
---@param side string
---@return string?
local function whole_text(file, chosen, side)
  local in_file = {}
  local stored = file.data and conflicts.of(file.data) or { marked_conflict(file.text) }
  for _, conflict in ipairs(stored) do
    in_file[conflicts.signature(conflict)] = true
  end
  for _, conflict in ipairs(chosen) do
    if conflict[side].text and in_file[conflicts.signature(conflict)] then
      return conflict[side].text
    end
  end
end

---@param name string
---@param path string
---@param chosen editor.StoredConflict[]
---@param choice editor.SideName|"current"
local function settle_file(name, path, chosen, choice)
  local file = finder.read(path)
  local text = file and choice ~= "current" and whole_text(file, chosen, choice)
  if file and text then
    replace_file(name, path, file.text, text)
  elseif file and not file.data then
    refuse(path, "it has git's conflict markers, so one side of those must be chosen")
  elseif workspace.find(path) or file and file.codec.is_scene then
    local document = workspace.open(path)
    local saves = has_no_other_changes(document)
    choose(document, name, chosen, choice)
    settling_steps[document:_next(false)] = true
    if saves then
      document:save()
    end
  elseif file or find_open(path) then
    local document = open.autosaved(path)
    local transaction = document:_begin_in(FileHistory.current(), name)
    History.within(transaction, choose, document, name, chosen, choice)
  else
    refuse(path, "it has been settled already")
  end
end

--- Settles a conflict, or an array of them, as one undo step for each file. "current" leaves the
--- file's values as they are. The file is saved, unless it is a document with unsaved changes.
--- Raises if that side cannot be chosen.
---@param which editor.Conflict|editor.Conflict[]
---@param choice "yours"|"theirs"|"current"
function api.settle(which, choice)
  if not CHOICES[choice] then
    error('a conflict is settled with "yours", "theirs" or "current"', 0)
  end
  local paths, groups = {}, {}
  for _, conflict in
    ipairs(type(which) == "table" and not which._stored and which or { which or 0 })
  do
    if type(conflict) ~= "table" or not conflict._stored then
      error("only what editor.conflicts.list() gives can be settled", 0)
    elseif not groups[conflict.path] then
      paths[#paths + 1], groups[conflict.path] = conflict.path, { subject = conflict.subject }
    end
    table.insert(groups[conflict.path], conflict._stored)
  end

  for _, path in ipairs(paths) do
    local chosen = groups[path]
    local subject = chosen[2] and #chosen .. " conflicts" or chosen.subject
    settle_file(("%s for %s"):format(CHOICES[choice], subject), path, chosen, choice)
  end
end

return api
