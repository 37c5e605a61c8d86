-- Deciding which id each file has, after whatever was copied, moved or deleted since the last scan.
-- What every clone has comes first. This machine's last scan only places what that leaves open.

local cooked = require("engine.native.cooked")
local copies = require("engine.assets.copies")
local files = require("engine.core.files")
local json = require("engine.core.json")
local meta = require("engine.assets.meta")

--- A file as a scan finds it.
---@class engine.FoundFile
---@field path string
---@field kind engine.AssetKind
---@field hash? string Of its contents.
---@field meta? engine.Meta
---@field problem? string Why its .meta cannot be used.
---@field unsaved? boolean Its .meta has yet to be written.
---@field borrows_meta? boolean Through a link, its .meta keeps another id than its own.
---@field left_behind? string The path whose .meta it took over.

--- A file as the last scan left it, or a .meta that is beside nothing.
---@class engine.KnownFile
---@field path? string
---@field hash? string
---@field stamp? string
---@field summary? engine.TextSummary
---@field meta engine.Meta
---@field orphan? boolean

---@alias engine.IdHolders table<string, engine.FoundFile[]>

local identity = {}

--- Makes the function that gives a new file its id. That comes from the path, or a supposed one,
--- and the contents, so that every clone picks the same one, and two different files that once had
--- the same name do not.
---@param root string
---@return fun(file: engine.FoundFile, path?: string): string
local function id_deriver(root)
  local hashes = {}
  return function(file, path)
    if not hashes[file] and not file.kind.binary then
      local text = files.read_saved(root .. "/" .. file.path) or ""
      hashes[file] = cooked.hash((text:gsub("\r\n", "\n")))
    end
    return cooked.hash((path or file.path) .. "\0" .. (hashes[file] or file.hash or ""))
  end
end

---@param holders engine.IdHolders
---@param file engine.FoundFile
local function hold(holders, file)
  holders[file.meta.id] = rawget(holders, file.meta.id) or {}
  table.insert(holders[file.meta.id], file)
end

---@param holders engine.IdHolders
---@param file engine.FoundFile
---@param before engine.KnownFile
local function take_over(holders, file, before)
  file.meta, file.unsaved = json.copy(before.meta), true
  file.left_behind = before.orphan and before.path or nil
  hold(holders, file)
end

--- What tells that a file without a .meta is one that was known before, strongest first.
---@type (fun(file: engine.FoundFile|engine.KnownFile): string?)[]
local LIKENESSES = {
  function(file)
    return file.path
  end,
  function(file)
    return file.hash and file.hash .. files.name(file.path)
  end,
  function(file)
    return file.hash and file.hash .. files.extension(file.path)
  end,
  function(file)
    return files.name(file.path)
  end,
}

--- Gives files without a usable .meta the one of a file that has vanished, where the pairing is
--- the only one possible.
---@param newcomers engine.FoundFile[]
---@param gone engine.KnownFile[] Of several with one id, the first counts.
---@param holders engine.IdHolders
local function follow_moves(newcomers, gone, holders)
  for _, likeness in ipairs(LIKENESSES) do
    local vanished, arrived = {}, {}
    for _, file in ipairs(gone) do
      local key = not holders[file.meta.id] and likeness(file)
      local rival = key and vanished[key]
      if key and not (rival and rival.meta.id == file.meta.id) then
        vanished[key] = rival == nil and file
      end
    end
    for _, file in ipairs(newcomers) do
      local key = not file.meta and likeness(file)
      if key then
        arrived[key] = arrived[key] == nil and file
      end
    end

    for _, file in ipairs(newcomers) do
      local key = not file.meta and likeness(file)
      local before = key and arrived[key] and vanished[key]
      if before and not holders[before.meta.id] then
        take_over(holders, file, before)
      end
    end
  end
end

---@param a engine.KnownFile
---@param b engine.KnownFile
---@return boolean
local function orphans_first(a, b)
  if (a.orphan == true) ~= (b.orphan == true) then
    return a.orphan == true
  end
  return a.path .. "\0" .. a.meta.id < b.path .. "\0" .. b.meta.id
end

--- What every clone knows of ids that no .meta beside a file has: the .meta files left behind, and
--- the references, each as a file at the path that it gives.
---@param holders engine.IdHolders
---@param evidence engine.IdEvidence
---@return engine.KnownFile[]
local function committed_traces(holders, evidence)
  local traces, by_id = {}, {}
  for _, file in pairs(evidence.known) do
    traces[#traces + 1] = file.orphan and { path = file.path, meta = file.meta, orphan = true }
      or nil
    by_id[file.meta.id] = file.orphan and file or by_id[file.meta.id] or file
  end
  for id, paths in pairs(evidence.references) do
    for path in pairs(not holders[id] and meta.is_id(id) and paths or {}) do
      if path:find("/", 1, true) then
        local before = by_id[id] or evidence.known[path]
        traces[#traces + 1] = { path = path, meta = json.copy(before and before.meta or {}) }
        traces[#traces].meta.id = id
      end
    end
  end
  table.sort(traces, orphans_first)
  return traces
end

--- Gives a file the id that references give with its path, as after a .meta was never committed.
---@param newcomers engine.FoundFile[]
---@param traces engine.KnownFile[]
---@param holders engine.IdHolders
local function follow_references(newcomers, traces, holders)
  local by_path, orphans = {}, {}
  for _, trace in ipairs(traces) do
    orphans[trace.meta.id] = orphans[trace.meta.id] or trace.orphan and trace
    by_path[trace.path] = by_path[trace.path] or trace
  end
  for _, file in ipairs(newcomers) do
    local trace = by_path[file.path]
    if trace then
      take_over(holders, file, orphans[trace.meta.id] or trace)
    end
  end
end

--- Finds the ids that files without a usable .meta had before.
---@param root string
---@param newcomers engine.FoundFile[]
---@param holders engine.IdHolders
---@param evidence engine.IdEvidence
local function recognize(root, newcomers, holders, evidence)
  local traces, gone, settled = committed_traces(holders, evidence), {}, {}
  follow_references(newcomers, traces, holders)

  for _, trace in ipairs(traces) do
    -- Such a reference finds its file by path in any clone, and no other file may draw it away.
    settled[trace.meta.id] = settled[trace.meta.id] or files.kind(root .. "/" .. trace.path)
  end
  for _, trace in ipairs(traces) do
    if not (holders[trace.meta.id] or settled[trace.meta.id]) then
      gone[#gone + 1] = trace
      -- An id that was derived tells the contents that the file then had.
      for _, file in ipairs(newcomers) do
        local alike = files.extension(file.path) == files.extension(trace.path)
        if alike and evidence.derived_id(file, trace.path) == trace.meta.id then
          trace.hash = file.hash
        end
      end
    end
  end
  follow_moves(newcomers, gone, holders)

  gone = {}
  for _, file in pairs(evidence.known) do
    gone[#gone + 1] = not settled[file.meta.id] and file or nil
  end
  table.sort(gone, orphans_first)
  follow_moves(newcomers, gone, holders)
end

--- Gives each of some files a `meta` with an id of its own.
---@param root string
---@param found engine.FoundFile[] Sorted. With each come all that have the id in its .meta.
---@param known table<string, engine.KnownFile> By path.
---@param taken table<string, any> The ids of the project's other files.
---@param references fun(): engine.SavedReferences
function identity.assign(root, found, known, taken, references)
  local linked = copies.linked(root, found)
  local holders, newcomers, contested = setmetatable({}, { __index = taken }), {}, false
  for _, file in ipairs(found) do
    if file.meta and not linked[file] then
      contested = contested or holders[file.meta.id] ~= nil
      hold(holders, file)
    elseif not linked[file] then
      newcomers[#newcomers + 1] = file
    end
  end

  local derived_id = id_deriver(root)
  if contested or newcomers[1] then
    local evidence = { references = references(), known = known, derived_id = derived_id }
    recognize(root, newcomers, holders, evidence)
    copies.separate(root, holders, evidence)
  end

  for _, file in ipairs(newcomers) do
    if not file.meta then
      local id = derived_id(file)
      while holders[id] do
        id = cooked.hash(id)
      end
      file.meta, file.unsaved = { id = id }, true
      hold(holders, file)
    end
  end
  for _, file in ipairs(found) do
    if linked[file] then
      file.meta = copies.meta_for(assert(file.meta or linked[file].meta), file.path, holders)
      file.borrows_meta = true
      hold(holders, file)
    end
  end
end

return identity
