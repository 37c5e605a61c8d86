-- The cache of cooked files. Each has a receipt beside it that says what it was made from.

local cooked = require("engine.native.cooked")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local importer = require("engine.assets.importer")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local log = require("engine.core.log")
local scan = require("engine.assets.scan")
local uv = require("luv")

---@class engine.Receipt
---@field recipe string
---@field source engine.Ingredient
---@field inputs table<string, engine.Ingredient> By path from the source's folder.

--- A file as it was. Both members are nil for one that was looked for and not found.
---@class engine.Ingredient
---@field stamp? string
---@field hash? string

---@class engine.Cook
---@field entry engine.AssetEntry
---@field output string
---@field import engine.Import
---@field receipt engine.Receipt
---@field started number In seconds since 1970.
---@field done? boolean
---@field cancelled? boolean
---@field problem? string

local cooking = {}

--- Raise it when the importer gives another result for the same file.
local IMPORTER_VERSION = 4

---@type table<string, engine.Cook>
local running = {}

--- The cooked file of an entry.
---@param entry engine.AssetEntry
---@return string
function cooking.file(entry)
  return ("%s/%s.cooked"):format(database.cache, entry.id)
end

---@param entry engine.AssetEntry
---@return string
local function receipt_file(entry)
  return ("%s/%s.json"):format(database.cache, entry.id)
end

---@param entry engine.AssetEntry
---@return string
local function source_file(entry)
  return database.root .. "/" .. entry.path
end

---@param entry engine.AssetEntry
---@param input string
---@return string
local function input_file(entry, input)
  local relative = input:sub(1, 1) ~= "/"
  return database.normalize(relative and files.folder(source_file(entry)) .. "/" .. input or input)
end

---@param entry engine.AssetEntry
---@return string
local function recipe(entry)
  local options = table.concat(kinds.get(entry.kind).importer(entry), " ")
  return ("%d %s %s"):format(IMPORTER_VERSION, files.extension(entry.path), options)
end

---@param file string
---@return engine.Ingredient
local function ingredient(file)
  return { stamp = scan.stamp(file), hash = cooked.hash_file(file) }
end

---@param entry engine.AssetEntry
---@param receipt engine.Receipt
local function save_receipt(entry, receipt)
  files.write(receipt_file(entry), json.encode(receipt), { disposable = true })
end

--- The receipt of the entry's cooked file, if that is up to date.
---@param entry engine.AssetEntry
---@return engine.Receipt?
function cooking.fresh(entry)
  local receipt = json.decode(files.read(receipt_file(entry)) or "", "")
  if not json.is_map(receipt) or receipt.recipe ~= recipe(entry) then
    return nil
  elseif not json.is_map(receipt.inputs) or not files.kind(cooking.file(entry)) then
    return nil
  end

  local touched = false
  ---@param file string
  ---@param before any
  ---@return boolean
  local function unchanged(file, before)
    if not json.is_map(before) then
      return false
    elseif scan.stamp(file) == before.stamp then
      return true
    end
    local now = ingredient(file)
    before.stamp, touched = now.stamp, true
    return now.hash == before.hash
  end

  local fresh = unchanged(source_file(entry), receipt.source)
  for input, before in pairs(receipt.inputs) do
    fresh = fresh and unchanged(input_file(entry, input), before)
  end
  if fresh and touched then
    save_receipt(entry, receipt)
  end
  return fresh and receipt or nil
end

--- Starts cooking an entry, unless that is under way.
---@param entry engine.AssetEntry
---@return engine.Cook
function cooking.start(entry)
  local output = cooking.file(entry)
  if not running[output] then
    local writable, cause = files.make_folders(files.folder(output))
    files.remove_file(receipt_file(entry))

    local seconds, microseconds = uv.gettimeofday()
    local source = source_file(entry)
    local receipt = { recipe = recipe(entry), source = ingredient(source), inputs = {} }
    running[output] = {
      entry = entry,
      output = output,
      receipt = receipt,
      started = seconds + microseconds / 1e6,
      import = writable
          and importer.start({ source, output, unpack(kinds.get(entry.kind).importer(entry)) })
        or importer.failed("cannot write in the cache: " .. cause),
    }
  end
  return running[output]
end

---@param cook engine.Cook
---@param report engine.ImportReport
local function finish(cook, report)
  local entry, settled = cook.entry, true
  for _, input in ipairs(report.inputs) do
    local file = input_file(entry, input)
    cook.receipt.inputs[input] = ingredient(file)

    -- One that changed during the import may have been read either way.
    local status = uv.fs_stat(file)
    settled = settled and not (status and status.ctime.sec + status.ctime.nsec / 1e9 > cook.started)
  end

  cook.problem = report.error and ("%s: %s"):format(entry.path, report.error)
  if not report.error and settled then
    save_receipt(entry, cook.receipt)
  end
  for _, warning in ipairs(not report.error and report.warnings or {}) do
    log.warning(("%s: %s"):format(entry.path, warning))
  end
end

--- Whether a cook has ended, with its `problem` set if it failed.
---@param cook engine.Cook
---@return boolean
function cooking.is_done(cook)
  if not cook.done and cook.import.report then
    cook.done, running[cook.output] = true, nil
    finish(cook, cook.import.report)
  end
  return cook.done == true
end

---@param cook engine.Cook
function cooking.wait_for(cook)
  while not cooking.is_done(cook) do
    importer.wait()
  end
end

--- Stops a cook, leaving nothing half made.
---@param cook engine.Cook
function cooking.cancel(cook)
  if not cook.done then
    cook.cancelled = true
    cook.import.stop("the import was cancelled")
    cooking.wait_for(cook)
  end
end

function cooking.cancel_all()
  for _, cook in pairs(running) do
    cooking.cancel(cook)
  end
end

--- Cooks the file being loaded if need be, and reads what was cooked. If that fails on a cooked
--- file that was already there, it is cooked afresh.
---@generic T
---@param load engine.AssetLoad
---@param read fun(file: string): T?, string?
---@return T? result
---@return string? problem
function cooking.read(load, read)
  local entry = load.entry
  local file = cooking.file(entry)
  if database.packed then
    return read(file)
  elseif running[file] then
    cooking.wait_for(running[file])
  end

  local receipt = cooking.fresh(entry)
  local result, problem
  if receipt then
    result = read(file)
  end
  if not result then
    local cook = cooking.start(entry)
    cooking.wait_for(cook)
    receipt, problem = cook.receipt, cook.problem
    if not problem then
      result, problem = read(file)
    end
  end

  for input in pairs(assert(receipt).inputs) do
    load:watch(input_file(entry, input))
  end
  return result, problem
end

return cooking
