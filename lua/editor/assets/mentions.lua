-- Which files may name an asset, so that a search for its users need read no others. What a file
-- mentions is kept in the cache, by the hash of its contents.

local database = require("engine.assets.database")
local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local types = require("engine.scene.component_types")

local mentions = {}

--- Fewer new files than this are quicker to read again than all of it is to save.
local WORTH_SAVING = 16

local TYPE_PREFIX = "type "

--- By hash, the set of a file's words; and the cache that it is for.
---@type table<string, table<string, true>>, string?
local known, known_cache = {}, nil
local unsaved = 0

--- The paths, ids and component types in a document, but not the ids of its own objects.
---@param text string
---@return table<string, true>
local function words_of_json(text)
  local words, keys, key = {}, {}, nil
  for name, colon in text:gmatch('"([^"\n]*)"%s*(:?)') do
    if colon ~= "" then
      keys[name], key = true, name
    elseif key == "type" then
      words[TYPE_PREFIX .. name] = true
    end
    if colon == "" and (name:find("/", 1, true) or name:find("^%x+$")) then
      words[name] = words[name] or key == "id"
    end
  end
  for word, is_reference in pairs(words) do
    words[word] = (is_reference or not keys[word] or word:find("/", 1, true)) and true or nil
  end
  return words
end

--- The paths in a script, and those that it may require, without their endings.
---@param text string
---@return table<string, true>
local function words_of_lua(text)
  local words = {}
  for line in text:gmatch("[^\n]+") do
    for _, name in line:gmatch("([\"'])(.-)%1") do
      words[name] = name:find("/", 1, true) and true or nil
      if line:find("require", 1, true) then
        words["assets/" .. name:gsub("%.", "/")] = true
      end
    end
  end
  return words
end

---@return string
local function cache_file()
  return database.cache .. "/mentions.json"
end

---@param entry engine.AssetEntry
---@return table<string, true>
local function words_of(entry)
  if known_cache ~= database.cache then
    local stored = json.decode(files.read(cache_file()) or "", "")
    known, known_cache, unsaved = json.is_map(stored) and stored or {}, database.cache, 0
  end
  local words = known[entry.hash]
  if type(words) ~= "table" then
    local read = kinds.of(entry).language == "lua" and words_of_lua or words_of_json
    words = read(files.read(database.root .. "/" .. entry.path) or "")
    known[entry.hash or ""], unsaved = words, unsaved + 1
  end
  return words
end

--- A test of whether a document or a script, as of the last scan, may name one of some assets.
---@param wanted table<engine.AssetEntry, true>
---@return fun(entry: engine.AssetEntry): boolean
function mentions.of(wanted)
  local names = {}
  for entry in pairs(wanted) do
    names[entry.id], names[entry.path] = true, true
    names[(entry.meta.copied or entry).id or ""] = true
    names[entry.path:gsub("%.lua$", "")], names[entry.path:gsub("/init%.lua$", "")] = true, true
  end

  return function(entry)
    for word in pairs(words_of(entry)) do
      local declared = word:sub(1, #TYPE_PREFIX) == TYPE_PREFIX
        and types.find(word:sub(#TYPE_PREFIX + 1))
      if names[word] or declared and names[declared.path] then
        return true
      end
    end
    return false
  end
end

--- Keeps what has been learnt for the next time that the project is open.
function mentions.save()
  if unsaved >= WORTH_SAVING then
    local current = {}
    for _, entry in ipairs(database.entries) do
      current[entry.hash or ""] = known[entry.hash]
    end
    known, unsaved = current, 0
    files.write(cache_file(), json.encode(known), { disposable = true })
  end
end

return mentions
