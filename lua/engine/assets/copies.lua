-- Files whose .meta files hold one id: which keeps it, and what the others become. Only what is
-- committed decides the meaning of a reference, never a file's age or what an earlier scan saw.

local cooked = require("engine.native.cooked")
local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")
local meta = require("engine.assets.meta")

--- What a scan has to go on.
---@class engine.IdEvidence
---@field references engine.SavedReferences
---@field known table<string, engine.KnownFile> By path.
---@field derived_id fun(file: engine.FoundFile, path?: string): string

local copies = {}

--- The .meta of a copy. It goes on answering to references that give the old id with its path.
---@param original engine.Meta
---@param path string The copy's.
---@param taken table<string, any> The ids in use.
---@return engine.Meta
function copies.meta_for(original, path, taken)
  local copy = json.copy(original)
  repeat
    copy.id = cooked.hash(copy.id .. "\0" .. path)
  until not taken[copy.id]
  copy.path, copy.copied = nil, { id = original.id, path = path }
  return copy
end

--- Where the .meta of the asset at `path` is, or would be written, with no links on the way.
---@param root string
---@param path string
---@return string
function copies.real_meta(root, path)
  local file = root .. "/" .. path .. meta.SUFFIX
  return files.real_path(file)
    or (files.real_path(files.folder(file)) or files.folder(file)) .. "/" .. files.name(file)
end

--- Of files that links give one .meta, all but one, each with that one.
---@param root string
---@param found engine.FoundFile[] Sorted.
---@return table<engine.FoundFile, engine.FoundFile>
function copies.linked(root, found)
  local counts = {}
  for _, file in ipairs(found) do
    if file.meta then
      counts[file.meta.id] = (counts[file.meta.id] or 0) + 1
    end
  end

  local places, holders = {}, {}
  for _, file in ipairs(found) do
    if not file.meta or counts[file.meta.id] > 1 then
      local place = copies.real_meta(root, file.path)
      local direct = place == root .. "/" .. file.path .. meta.SUFFIX
      places[file], holders[place] = place, not direct and holders[place] or file
    end
  end

  local linked = {}
  for file, place in pairs(places) do
    linked[file] = holders[place] ~= file and holders[place] or nil
  end
  return linked
end

--- Whether a reference names something in the first folder of `path` that `other` is not in.
---@param references engine.SavedReferences
---@param folders table<string, true> Filled at the first call.
---@param path string
---@param other string
---@return boolean
local function in_used_folder(references, folders, path, other)
  for _, paths in pairs(next(folders) and {} or references) do
    for named in pairs(paths) do
      local folder = ""
      for name in named:gmatch("[^/]*/") do
        folder = folder .. name
        folders[folder] = true
      end
    end
  end

  local folder = ""
  for name in path:gmatch("[^/]*/") do
    folder = folder .. name
    if other:sub(1, #folder) ~= folder then
      return folders[folder] == true
    end
  end
  return false
end

--- The paths that references give with the files' id, and that none of the files is at.
---@param rivals engine.FoundFile[]
---@param references engine.SavedReferences
---@return string[]
local function former_paths(rivals, references)
  local present, former = {}, {}
  for _, file in ipairs(rivals) do
    present[file.path] = true
  end
  for path in pairs(references[rivals[1].meta.id] or {}) do
    former[#former + 1] = not present[path] and path or nil
  end
  table.sort(former)
  return former
end

--- What says that a file had its id first, strongest first.
---@param file engine.FoundFile
---@param former string[]
---@param evidence engine.IdEvidence
---@return boolean[]
local function signs(file, former, evidence)
  local id, before = file.meta.id, evidence.known[file.path]
  -- Where no reference depends on who keeps the id, the original's .meta is better left alone.
  local unused = not evidence.references[id]
  local same_name, same_contents = false, false
  for _, path in ipairs(former) do
    same_name = same_name or files.name(path) == files.name(file.path)
    same_contents = same_contents or evidence.derived_id(file, path) == id
  end
  return {
    file.meta.path == file.path,
    (evidence.references[id] or {})[file.path] == true,
    (file.meta.copied or {}).path == file.path or evidence.derived_id(file) == id,
    same_name,
    same_contents,
    unused and before ~= nil and before.meta.id == id,
  }
end

---@param rivals engine.FoundFile[] Sorted.
---@param evidence engine.IdEvidence
---@param folders table<string, true> For `in_used_folder`.
---@return engine.FoundFile
local function original_among(rivals, evidence, folders)
  local former = former_paths(rivals, evidence.references)
  local best, guessed_over = rivals[1], nil
  for index = 2, #rivals do
    local file = rivals[index]
    local for_best, for_file = signs(best, former, evidence), signs(file, former, evidence)
    table.insert(for_best, in_used_folder(evidence.references, folders, best.path, file.path))
    table.insert(for_file, in_used_folder(evidence.references, folders, file.path, best.path))
    table.insert(for_best, #best.path <= #file.path)
    table.insert(for_file, #best.path > #file.path)

    local sign = 1
    while for_best[sign] == for_file[sign] do
      sign = sign + 1
    end
    if for_file[sign] then
      best, file, guessed_over = file, best, nil
    end
    guessed_over = sign == #for_best and best.hash ~= file.hash and file or guessed_over
  end

  if guessed_over and former[1] then
    local cause = "%s: it and %s had one id, and nothing tells which is the copy; what refers "
      .. "to %s now gets %s"
    local named = former[#former] ~= "" and former[#former] or best.meta.id
    log.warning(cause:format(best.path, guessed_over.path, named, best.path))
  end
  return best
end

--- Leaves each id to one file.
---@param root string
---@param holders table<string, engine.FoundFile[]> By id, sorted. It gains the new ids.
---@param evidence engine.IdEvidence
function copies.separate(root, holders, evidence)
  local shared, folders = {}, {}
  for id, rivals in pairs(holders) do
    shared[#shared + 1] = rivals[2] and id or nil
  end
  table.sort(shared)

  for _, id in ipairs(shared) do
    local rivals = holders[id]
    local original = original_among(rivals, evidence, folders)
    for _, file in ipairs(rivals) do
      if file ~= original then
        -- A .meta outside the project holds the id by which other projects know the file.
        local inside = copies.real_meta(root, file.path):sub(1, #root + 1) == root .. "/"
        file.meta = copies.meta_for(file.meta, file.path, holders)
        file.unsaved, file.borrows_meta = inside, not inside or nil
        holders[file.meta.id] = { file }
      end
    end
    holders[id] = { original }
  end
end

return copies
