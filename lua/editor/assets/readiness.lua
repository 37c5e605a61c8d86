-- Whether an asset can be shown without waiting for the importer, and what its look rests on.

local assets = require("engine.assets")
local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local descriptors = require("editor.assets.descriptors")
local importer = require("engine.assets.importer")
local json = require("engine.core.json")
local loading = require("engine.assets.loading")
local references = require("editor.assets.references")

--- Whether an asset changes how a thing that uses it looks.
---@param entry engine.AssetEntry
---@return any
local function is_visible(entry)
  local of = descriptors.of(entry.kind)
  return of.stage or of.thumbnail or assets.kind(entry.kind).needs_gpu
end

--- The last import that was started here for each asset, by id.
---@type table<string, { cook: engine.Cook, version: string }>
local attempts = {}

--- What was cooked, as text. It starts the import if need be, but tries a broken file only once.
---@param entry engine.AssetEntry
---@param version string
---@return string? ingredients Nil until the import has ended.
---@return boolean? failed
local function imported(entry, version)
  local attempt = attempts[entry.id]
  if attempt and not cooking.is_done(attempt.cook) then
    importer.poll()
    return nil
  end

  local receipt = cooking.fresh(entry)
  if receipt then
    attempts[entry.id] = nil
    local hashes = {}
    for input, ingredient in pairs(receipt.inputs) do
      hashes[input] = ingredient.hash
    end
    return json.encode(hashes)
  elseif
    attempt
    and attempt.version == version
    and attempt.cook.problem
    and not cooking.is_worth_retrying(attempt.cook)
  then
    return "", true
  end
  local cook = cooking.hurry(entry)
  attempts[entry.id] = cook and { cook = cook, version = version }
  importer.poll()
end

--- Text that changes with anything that the asset's look rests on. It never waits: while one of
--- those files is being imported it gives nil, and should be asked again.
---@param top engine.AssetEntry
---@return string? fingerprint
---@return string? problem Why one of the files cannot be imported.
return function(top)
  local queue, seen, parts, problem = { top }, { [top] = true }, {}, nil
  for _, entry in ipairs(queue) do
    local version = ("%s %s"):format(entry.hash, json.encode(entry.meta.settings or {}))
    local ingredients, failed = "", nil ---@type string?, boolean?
    local kind = assets.kind(entry.kind)
    if kind.importer then
      ingredients, failed = imported(entry, database.root .. version)
    end
    if not ingredients or loading.has_deferred(entry.id) then
      return nil
    elseif failed then
      problem = problem or attempts[entry.id].cook.problem
    elseif kind.links and not kind.links(entry.meta) then
      -- Its first loading notes which images it uses.
      assets.get(entry.path)
    end

    parts[#parts + 1] = version .. ingredients
    for _, other in ipairs(references.from(entry)) do
      queue[#queue + 1] = not seen[other] and is_visible(other) and other or nil
      seen[other] = true
    end
  end
  return cooked.hash(table.concat(parts, "\n")), problem
end
