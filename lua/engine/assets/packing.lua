-- Writing the assets of a shipped game: a folder that opens with no sources and no importer.

local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local files = require("engine.files")
local kinds = require("engine.assets.kinds")

--- Calls `visit` with each asset in a value, at any depth.
---@param value any
---@param visit fun(found: engine.Asset)
local function each_asset(value, visit)
  if asset.is(value) then
    visit(value)
  elseif type(value) == "table" then
    for _, item in pairs(value) do
      each_asset(item, visit)
    end
  end
end

--- The files of some assets, and of those that they use.
---@param references engine.AssetReference[]
---@return table<string, engine.AssetEntry> entries By id.
---@return string[] problems
local function closure(references)
  local entries, problems, seen = {}, {}, {}

  ---@param problem string?
  local function note(problem)
    if problem and not seen[problem] then
      problems[#problems + 1], seen[problem] = problem, true
    end
  end

  ---@param each engine.Asset
  local function visit(each)
    if seen[each] then
      return
    end
    seen[each] = true

    note(each.error)
    for _, problem in ipairs(each.kind == "model" and each.problems or {}) do
      note(problem)
    end
    local entry = database.find(each.id, each.path)
    if entry then
      entries[entry.id] = entry
    end

    for other in pairs(asset.held(each)) do
      visit(other)
    end
    for _, material in ipairs(each.kind == "model" and each.materials or {}) do
      visit(cache.get(material))
    end
    each_asset(rawget(each, "values"), visit)
  end

  for _, reference in ipairs(references) do
    visit(cache.get(reference))
  end
  return entries, problems
end

---@param entry engine.AssetEntry
---@param folder string
---@return string? problem
local function copy(entry, folder)
  local from, to = database.root .. "/" .. entry.path, folder .. "/" .. entry.path
  if kinds.get(entry.kind).importer then
    from = cooking.file(entry)
    to = ("%s/%s/%s"):format(folder, database.PACK_FOLDER, files.name(from))
    if not cooking.fresh(entry) then
      cooking.wait_for(cooking.start(entry))
    end
  end

  local contents, cause = files.read(from)
  if contents then
    cause = select(2, files.write(to, contents, { disposable = true }))
  end
  return cause and ("%s: cannot be packed: %s"):format(entry.path, cause)
end

--- Packs the assets named, and the textures, materials and bases that they use. What a scene, a
--- prefab or a script uses is for the caller to name. Nothing is written if any of it is broken.
---@param references engine.AssetReference[]
---@param folder string
---@return string[] problems
return function(references, folder)
  cache.refresh()
  local entries, problems = closure(references)
  if problems[1] then
    table.sort(problems)
    return problems
  end

  local metas = {}
  for _, entry in pairs(entries) do
    problems[#problems + 1] = copy(entry, folder)
    metas[entry.path] = entry.meta
  end
  local _, problem = database.PACK_FORMAT:write(folder, database.PACK_INDEX, { files = metas })
  problems[#problems + 1] = problem
  return problems
end
