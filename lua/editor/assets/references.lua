-- Which files name which. A file names an asset by holding its id or its path in quotes, and a
-- script also by requiring it or by using its behaviour.

local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local mentions = require("editor.assets.mentions")
local open = require("editor.document.open")
local project = require("engine.runtime.project")
local types = require("engine.scene.component_types")

---@class editor.FileReference
---@field path string The file that names the asset.
---@field kind string That file's, or "project".
---@field line? integer In a script.
---@field count integer How often the file, or that line, names it.

local references = {}

--- Whether a kind names other assets in its files, rather than in their .meta.
---@param kind engine.AssetKind
---@return boolean
local function names_others(kind)
  return kinds.is_document(kind) or kind.language == "lua"
end

--- The text in which a file names others.
---@param entry engine.AssetEntry
---@return string
local function saved_text(entry)
  local kind = kinds.of(entry)
  if names_others(kind) then
    return files.read(database.root .. "/" .. entry.path) or ""
  end
  local links = kind.links and kind.links(entry.meta) or {}
  return (entry.meta.settings or next(links)) and json.encode({ entry.meta.settings or {}, links })
    or ""
end

--- Calls `visit` for each asset that the text of a scene or the like names.
---@param text string
---@param visit fun(entry: engine.AssetEntry)
local function each_stored(text, visit)
  -- An id is followed by the path that it had, which may be another file's by now.
  local after_id = false
  for name, colon, rest in text:gmatch('"([^"\n]*)"%s*(:?)()') do
    if colon == "" then
      local path = database.by_id[name] and text:match('^,%s*"path"%s*:%s*"([^"\n]*)"', rest)
      local entry = database.find(name, path) or not after_id and database.by_path[name]
      after_id = database.by_id[name] ~= nil
      if entry then
        visit(entry)
      end
    elseif name ~= "path" then
      after_id = false
    end
  end
end

--- The same, and then for the script of each behaviour in it.
---@param text string
---@param visit fun(entry: engine.AssetEntry)
local function each_used(text, visit)
  each_stored(text, visit)
  for name in text:gmatch('"type"%s*:%s*"([^"\n]*)"') do
    local script = database.by_path[(types.find(name) or {}).path]
    if script then
      visit(script)
    end
  end
end

---@param text string
---@param visit fun(entry: engine.AssetEntry, line: integer)
local function each_in_script(text, visit)
  local number, by_path = 0, database.by_path
  for line in text:gmatch("([^\n]*)\n?") do
    number = number + 1
    for _, name in line:gmatch("([\"'])(.-)%1") do
      local stem = line:find("require", 1, true) and "assets/" .. name:gsub("%.", "/")
      local entry = by_path[name]
        or stem and (by_path[stem .. ".lua"] or by_path[stem .. "/init.lua"])
      if entry then
        visit(entry, number)
      end
    end
  end
end

--- The assets that a file, as it is saved, names directly.
---@param entry engine.AssetEntry
---@return engine.AssetEntry[]
function references.from(entry)
  local named, seen = {}, {}
  each_stored(saved_text(entry), function(other)
    named[#named + 1], seen[other] = not seen[other] and other or nil, true
  end)
  return named
end

--- Whether a path, or a folder above it, is in a set.
---@param path? string
---@param given table<string, true>
---@return boolean
local function is_among(path, given)
  return path ~= nil and (given[path] or is_among(path:match("^(.*)/"), given))
end

--- Whether there is a file among some paths, or below them, that is no asset.
---@param paths string[]
---@return boolean
local function has_other_files(paths)
  for _, path in ipairs(paths) do
    local inside = files.walk(database.root .. "/" .. path)
    for index = files.kind(database.root .. "/" .. path) == "file" and 0 or 1, #inside do
      local file = index == 0 and path or path .. "/" .. inside[index]
      if not database.by_path[file:gsub("%.meta$", "")] then
        return true
      end
    end
  end
  return false
end

--- Whether importing a file read something among those given, as an OBJ reads its .mtl.
---@param entry engine.AssetEntry
---@param given table<string, true>
---@return boolean
local function reads(entry, given)
  local receipt = kinds.of(entry).importer and cooking.fresh(entry)
  for input, ingredient in pairs(receipt and receipt.inputs or {}) do
    local file = database.normalize(files.folder(entry.path) .. "/" .. input)
    if ingredient.hash and is_among(file, given) then
      return true
    end
  end
  return false
end

--- By path, the text of each open document and script that differs from its file.
---@return table<string, string>
local function unsaved_texts()
  local unsaved = {}
  for _, document in ipairs(open.documents) do
    unsaved[document.path] = document:modified() and json.encode(document._data) or nil
  end
  for _, text in ipairs(open.texts) do
    unsaved[text.path] = text:modified() and text.buffer:text() or unsaved[text.path]
  end
  return unsaved
end

--- Every file, and every document that has none yet.
---@param unsaved table<string, string>
---@return engine.AssetEntry[]
local function possible_users(unsaved)
  local entries = table.move(database.entries, 1, #database.entries, 1, {})
  for _, document in ipairs(open.documents) do
    local path = document.path
    local kind = unsaved[path] and not database.by_path[path] and kinds.of_file(path)
    if kind then
      entries[#entries + 1] = { path = path, kind = kind.name }
    end
  end
  return entries
end

---@param paths string[]
---@param kind? string
---@param unsaved table<string, string> Taken in place of the files.
---@return editor.FileReference[]
local function find(paths, kind, unsaved)
  local given, wanted = {}, {}
  local are_all_assets = true
  for _, path in ipairs(paths) do
    local entry = database.by_path[path]
    given[path], are_all_assets = true, are_all_assets and entry ~= nil
    if entry then
      wanted[entry] = true
    end
  end
  for _, entry in ipairs(are_all_assets and {} or database.entries) do
    wanted[entry] = is_among(entry.path, given) or nil
  end
  local may_name, has_others = mentions.of(wanted), has_other_files(paths)

  local found = {}
  local start_scene, icon = project.settings.start_scene, project.settings.icon
  if not kind and (wanted[database.by_path[start_scene]] or wanted[database.by_path[icon]]) then
    found[1] = { path = project.FILE, kind = "project", count = 1 }
  end
  for _, entry in ipairs(possible_users(unsaved)) do
    ---@param named engine.AssetEntry
    ---@param line? integer
    local function note(named, line)
      local last = found[#found]
      if wanted[named] and last and last.path == entry.path and last.line == line then
        last.count = last.count + 1
      elseif wanted[named] then
        found[#found + 1] = { path = entry.path, kind = entry.kind, line = line, count = 1 }
      end
    end
    if not wanted[entry] and (kind or entry.kind) == entry.kind then
      local of = kinds.of(entry)
      if unsaved[entry.path] or not names_others(of) or may_name(entry) then
        local search = of.language == "lua" and each_in_script or each_used
        local text = unsaved[entry.path] or saved_text(entry)
        if text ~= "" then
          search(text, note)
        end
      end
      -- Only a converter reads files that are assets themselves.
      local may_read = has_others or kinds.converter_of(entry)
      if may_read and (found[#found] or {}).path ~= entry.path and reads(entry, given) then
        found[#found + 1] = { path = entry.path, kind = entry.kind, count = 1 }
      end
    end
  end
  mentions.save()
  return found
end

--- What names these files, or anything in these folders, from outside them. Open documents count
--- as they stand, saved or not.
---@param paths string[]
---@param kind? string Looks only in files of this kind.
---@return editor.FileReference[]
function references.to(paths, kind)
  return find(paths, kind, unsaved_texts())
end

--- The paths of all that would miss these files and folders, as it stands or as it was last saved.
---@param paths string[]
---@return string[]
function references.users(paths)
  local users, seen, unsaved = {}, {}, unsaved_texts()
  for _, version in ipairs({ unsaved, next(unsaved) and {} }) do
    for _, reference in ipairs(find(paths, nil, version)) do
      users[#users + 1], seen[reference.path] =
        not seen[reference.path] and reference.path or nil, true
    end
  end
  return users
end

return references
