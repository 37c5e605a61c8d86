-- Registering types of asset, and running their importers. Those write ordinary assets beside the
-- source, so a game needs no plugin to use them. The source's .meta records what was made, and from
-- what.

local assets = require("engine.assets")
local cooked = require("engine.native.cooked")
local database = require("engine.assets.database")
local declared_kinds = require("engine.assets.declared_kinds")
local errors = require("engine.runtime.scripts.errors")
local files = require("engine.core.files")
local held_by = require("engine.assets.asset").held
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local loading = require("engine.assets.loading")
local log = require("engine.core.log")
local registry = require("editor.core.registries").asset_types
local tasks = require("editor.core.tasks")

--- A file as an importer sees it.
---@class editor.Source
---@field path string
---@field settings table<string, any>
---@field package task? editor.Task
---@field package before table<string, { id: string, hash: string }> What the last import wrote.
---@field package outputs table<string, { id: string, hash: string }> By extension.
---@field package inputs table<string, string> By path, the hash of each other asset that was read.
local Source = {}
Source.__index = Source

local types = {}

--- By type and then by asset id, the imports that are under way or came to nothing.
---@type table<editor.AssetType, table<string, { task: editor.Task?, key: string, source: table }>>
local attempts = {}

--- Git may change line endings.
---@param contents string
---@return string
local function hash(contents)
  return cooked.hash((contents:gsub("\r\n", "\n")))
end

--- What the last import left in the .meta, without anything that makes no sense there.
---@param entry engine.AssetEntry
---@return { key: string?, inputs: table, outputs: table }
local function record_of(entry)
  local stored = entry.meta.imported ---@diagnostic disable-line: undefined-field
  stored = json.is_map(stored) and stored or {}
  -- A copy's .meta names what was made from the original, which is not the copy's to write.
  local inherited, outputs = entry.meta.copied and stored.source ~= entry.id, {}
  for extension, output in pairs(json.is_map(stored.outputs) and stored.outputs or {}) do
    if json.is_map(output) and output.id then
      local path = entry.path .. "." .. extension
      local file = database.find(not inherited and output.id or nil, path)
      outputs[extension] =
        { id = file and file.id or inherited and "" or output.id, hash = output.hash }
    end
  end
  local inputs = json.is_map(stored.inputs) and stored.inputs or {}
  return { key = stored.key, inputs = inputs, outputs = outputs }
end

---@param entry engine.AssetEntry
---@return editor.Source
local function source_of(entry)
  local source = { path = entry.path, settings = entry.settings, inputs = {}, outputs = {} }
  source.before = record_of(entry).outputs
  return setmetatable(source, Source)
end

---@return string contents
function Source:read()
  local contents, cause = files.read(database.root .. "/" .. self.path)
  return contents or error(cause, 0)
end

---@param of engine.Asset
---@param inputs table<string, string> Gets the files that it inherits values from.
local function note_bases(of, inputs)
  for other in pairs(held_by(of)) do
    local entry = other.kind == of.kind and database.by_id[other.id]
    if entry and not inputs[entry.path] then
      inputs[entry.path] = entry.hash
      note_bases(other, inputs)
    end
  end
end

--- Loads another asset, and has this one imported again whenever that changes.
---@param path string
---@param kind? string
---@return engine.Asset
function Source:asset(path, kind)
  local entry = assets.entry(path)
  self.inputs[entry and entry.path or path] = entry and entry.hash or ""
  local asset =
    assets.get(entry and entry.path or error(path .. ": there is no such asset", 0), kind)
  while self.task and tasks.take_turns and assets.state(asset) == "pending" do
    coroutine.yield()
    loading.open(asset) -- Nothing retains it, so it may have been unloaded meanwhile.
  end
  loading.finish(asset)
  if asset.error then
    error(asset.error, 0)
  end
  note_bases(asset, self.inputs)
  return asset
end

---@param fraction? number
function Source:progress(fraction)
  if self.task then
    self.task:progress(fraction)
  end
end

--- Writes the asset PATH.EXTENSION, or wherever that has been moved to, unless it has been edited.
---@param extension string
---@param contents string|table A table is written as JSON.
---@return engine.StoredReference
function Source:write(extension, contents)
  local before = self.before[extension]
  local moved = before and database.by_id[before.id]
  local path = moved and moved.path or self.path .. "." .. extension
  local text = type(contents) == "table" and json.encode(contents) or contents --[[@as string]]
  if not self.task or extension:find("/") or not kinds.of_file(path) then
    error(
      ("%s: only an importer can write, and only a type of file that is an asset"):format(path),
      0
    )
  end

  local present, made = files.read(database.root .. "/" .. path), hash(text)
  local found = present and hash(present)
  if found and found ~= made and found ~= (before and before.hash) then
    if made ~= (before and before.hash) then
      log.warning(path .. ": it has been edited, so it is kept; delete it to have it made again")
    end
  elseif found ~= made then
    assert(files.write(database.root .. "/" .. path, text))
  end
  local id = assert(assets.entry(path)).id
  self.outputs[extension] = { id = id, hash = made }
  return { id = id, path = path }
end

--- Text that changes with anything that an import rests on.
---@param of editor.AssetType
---@param entry engine.AssetEntry
---@param inputs table<string, string>
---@return string
local function key_of(of, entry, inputs)
  local parts = { of.version or 1, entry.hash, entry.meta.settings or {}, inputs }
  return cooked.hash(json.encode(parts))
end

--- The same files, with the hashes that they have now.
---@param inputs table<string, string>
---@return table<string, string>
local function current(inputs)
  local now = {}
  for path in pairs(inputs) do
    now[path] = database.by_path[path] and database.by_path[path].hash or ""
  end
  return now
end

---@param of editor.AssetType
---@param entry engine.AssetEntry
---@return boolean
local function is_due(of, entry)
  local attempt, record = attempts[of][entry.id], record_of(entry)
  if attempt then
    local running = not attempt.task or attempt.task.state == "running"
    return not running and attempt.key ~= key_of(of, entry, current(attempt.source.inputs))
  end
  for _, output in pairs(record.outputs) do
    if not database.by_id[output.id] then
      return true
    end
  end
  return record.key ~= key_of(of, entry, current(record.inputs))
end

---@param of editor.AssetType
---@param entry engine.AssetEntry
local function import(of, entry)
  local source, started = source_of(entry), attempts[of]
  local attempt, whole = { source = source, key = "" }, false
  started[entry.id] = attempt
  attempt.task = tasks.start("Importing " .. files.name(entry.path), function(task)
    source.task = task
    local ok, failure = errors.call(of.import, source)
    if not ok then
      log.error(("%s: cannot be imported: %s"):format(entry.path, failure.message), failure.stack)
    end
    whole = ok
  end, function()
    -- One that was cut short still has to know its own files next time.
    local now = database.by_id[entry.id]
    for extension, output in pairs(not whole and source.before or {}) do
      source.outputs[extension] = source.outputs[extension] or output
    end
    attempt.key = key_of(of, entry, source.inputs)
    local record = { key = whole and attempt.key or nil, outputs = source.outputs }
    record.source = entry.meta.copied and entry.id
    record.inputs = next(source.inputs) and source.inputs or nil
    local saved = now
      and (whole or next(source.outputs))
      and database.remember(now, "imported", record)
    started[entry.id] = not (whole and saved) and attempt or nil
    assets.scan({})
  end)
end

--- Imports the files that are new or have changed as of the last scan.
function types.import_due()
  for _, of in ipairs(registry.items) do
    for _, entry in ipairs(of.import and assets.list(of.id) or {}) do
      if not entry.error and is_due(of, entry) then
        import(of, entry)
      end
    end
  end
end

--- Without `extensions`, it is for a kind that the engine has already.
---@param of editor.AssetType
---@return fun() unregister
function types.register(of)
  local unregister
  if of.extensions then
    local kind = declared_kinds.describe(of --[[@as engine.AssetTypeDescription]])
    kind.editor_only = true
    unregister = assets.register_kind(kind)
  elseif not kinds.find(of.id) or of.settings or of.fields or of.text then
    error("ctx:asset_type needs 'extensions', unless it only adds to an engine.asset_type", 0)
  end
  attempts[of] = {}
  return function()
    for _, attempt in pairs(attempts[of]) do
      attempt.task:cancel()
    end
    attempts[of] = nil
    if unregister then
      unregister()
    end
  end
end

--- The `thumbnail` of an entry's type, if it has one; and text that changes with what that draws.
---@param entry engine.AssetEntry
---@return (fun(size: integer): string?)? draw
---@return string version
function types.painter(entry)
  local of = registry:find("id", entry.kind)
  if not (of and of.thumbnail) then
    return nil, ""
  end

  -- What has not been imported yet, or cannot be, has no picture.
  local record = record_of(entry)
  local key = key_of(of, entry, current(record.inputs))
  local ready = not of.import or record.key == key

  ---@param size integer
  ---@return string?
  local function paint(size)
    if not ready then
      return nil
    end
    local ok, pixels = errors.call(of.thumbnail, source_of(entry), size)
    if not ok then
      error(errors.placed(pixels, of.blame), 0)
    elseif pixels and (type(pixels) ~= "string" or #pixels ~= size * size * 4) then
      error(("%s: 'thumbnail' must return %d RGBA pixels"):format(of.blame, size * size), 0)
    end
    return pixels
  end
  return paint, ready and key or ""
end

return types
