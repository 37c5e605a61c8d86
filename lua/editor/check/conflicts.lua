-- Finds the open project's files that hold merge conflicts.

local Codec = require("editor.document.merge.codec")
local Sources = require("editor.document.merge.sources")
local conflicts = require("editor.document.merge.conflicts")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local formats = require("engine.core.formats")
local kinds = require("engine.assets.kinds")
local markers = require("editor.document.merge.markers")
local meta = require("engine.assets.meta")
local plain_text = require("engine.core.plain_text")
local project = require("engine.runtime.project")
local wording = require("editor.document.merge.wording")

--- It has `data` with conflicts in it, or else git's markers.
---@class editor.ConflictedFile
---@field path string
---@field text string
---@field codec editor.MergeCodec
---@field data? table

local finder = {}

--- Whether a file that git merges by lines holds a whole set of its markers. In a script that
--- compiles, they are part of a string or a comment.
---@param path string
---@param text string
---@return boolean
local function is_marked(path, text)
  local compiles = assert(kinds.of_file(path)).language == "lua" and load(text, "=", "t")
  return not compiles and markers.split(text) ~= nil
end

--- Whether an asset is text other than JSON. An OBJ's importer would pass over markers.
---@param path string
---@return boolean
local function is_plain_text(path)
  local entry = database.by_path[path]
  local is_json = files.extension(path) == "json" or entry and kinds.is_document(kinds.of(entry))
  return entry ~= nil and not is_json and kinds.is_text(path)
end

--- Nil if it has no conflict.
---@param path string
---@return editor.ConflictedFile?
function finder.read(path)
  local text = files.read(project.root .. "/" .. path) or ""
  local has_markers = text:find("\n>>>>>>>", 1, true)
  if not (has_markers or text:find(conflicts.KEY, 1, true)) then
    return nil
  end
  local codec = Codec.of(path, { text })
  if is_plain_text(path) then
    return is_marked(path, text) and { path = path, text = text, codec = codec } or nil
  end
  local data = codec:decode(text, path)
  local has_any = data and conflicts.of(data)[1] or not data and has_markers
  return has_any and { path = path, text = text, codec = codec, data = data } or nil
end

--- As of the last scan.
---@return editor.ConflictedFile[]
function finder.all()
  local found = { finder.read(project.FILE) }
  for _, name in ipairs(files.list(project.root .. "/plugins")) do
    found[#found + 1] = finder.read(("plugins/%s/plugin.json"):format(name))
  end

  for _, entry in ipairs(database.entries) do
    if entry.marked then
      found[#found + 1] = finder.read(entry.path)
    end
    if entry.error or entry.meta[conflicts.KEY] then
      found[#found + 1] = finder.read(entry.path .. meta.SUFFIX)
    end
  end
  return found
end

--- What gives names to the conflicts of a scene or a prefab.
---@param kind? string
---@param data table
---@return editor.MergeScene?
function finder.scene_of(kind, data)
  local is_scene = kind and (kinds.find(kind) or {}).objects
  return is_scene and { objects = data.objects, sources = Sources.new(project.root) } or nil
end

--- Adds an error for each conflict.
---@param report editor.Report
function finder.report(report)
  for _, file in ipairs(finder.all()) do
    local scene = file.data and finder.scene_of(file.codec.kind, file.data)
    local flaws = wording.flaws(conflicts.of(file.data), scene)
    for _, problem in ipairs(formats.locate(flaws, file.text, file.path)) do
      report:add("error", problem)
    end
    if is_plain_text(file.path) then
      local line = plain_text.line_at(file.text, assert(("\n" .. file.text):find("\n<<<<<<<")))
      report:add("error", ("%s:%d: holds an unresolved merge conflict"):format(file.path, line))
    elseif not file.data then
      report:add("error", select(2, file.codec:decode(file.text, file.path)) --[[@as string]])
    end
  end
end

return finder
