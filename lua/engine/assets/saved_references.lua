-- The ids that a project's saved files refer to, and the paths that they give beside them.

local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")

--- By id, the set of paths beside it. A bare id has "", and a model's texture only its name.
---@alias engine.SavedReferences table<string, table<string, true>>

local saved_references = {}

local OPENING_BRACE = ("{"):byte()
local QUOTED_ID = "[\"'](" .. ("%x"):rep(16) .. ")[\"']"

--- Decodes only the objects that have an id, so a large scene is quick and a broken one is read.
---@param text string
---@param note fun(id: any, path: any)
local function read_json(text, note)
  local seen, at = {}, text:find('"id"', 1, true)
  while at do
    local start = at
    while start > 1 and text:byte(start) ~= OPENING_BRACE do
      start = start - 1
    end
    local object = text:match("^%b{}", start) or ""
    local reference = not seen[object] and json.decode(object, "")
    if json.is_map(reference) then
      note(reference.id, reference.path)
    end
    seen[object], at = true, text:find('"id"', at + 1, true)
  end
end

--- What the text of an asset refers to.
---@param path string
---@param text string
---@return string[] references Each id, and then the path beside it.
function saved_references.read(path, text)
  local references, seen, kind = {}, {}, assert(kinds.of_file(path))
  ---@param id any
  ---@param beside any
  local function note(id, beside)
    beside = type(beside) == "string" and beside or ""
    if type(id) == "string" and not seen[id .. "\0" .. beside] then
      seen[id .. "\0" .. beside] = true
      references[#references + 1], references[#references + 2] = id, beside
    end
  end

  if kinds.is_document(kind) then
    read_json(text, note)
  elseif kind.language == "lua" then
    for id in text:gmatch(QUOTED_ID) do
      note(id)
    end
  end
  return references
end

--- Notes the references among import settings.
---@param value any
---@param note fun(id: any, path: any)
local function read_settings(value, note)
  if type(value) == "table" then
    note(value.id, value.path)
    for _, item in pairs(value) do
      read_settings(item, note)
    end
  end
end

--- What all of a project refers to.
---@param root string
---@param ... table<any, engine.FoundFile> Its asset files.
---@return engine.SavedReferences
function saved_references.gather(root, ...)
  local references = {}
  ---@param id any
  ---@param path any
  local function note(id, path)
    if type(id) == "string" then
      references[id] = references[id] or {}
      references[id][type(path) == "string" and path or ""] = true
    end
  end

  for _, found in ipairs({ ... }) do
    for _, file in pairs(found) do
      local listed = file.summary and file.summary.references
      for index = 1, type(listed) == "table" and #listed or 0, 2 do
        note(assert(listed)[index], assert(listed)[index + 1])
      end
      read_settings(file.meta and file.meta.settings, note)
      if file.meta and file.kind.links then
        for written, id in pairs(file.kind.links(file.meta) or {}) do
          note(id, tostring(written):match("[^/\\]*$"))
        end
      end
    end
  end

  local settings = json.decode(files.read(root .. "/project.json") or "", "")
  local ids = json.is_map(settings) and settings.ids
  for path, id in pairs(json.is_map(ids) and ids or {}) do
    note(id, path)
  end
  return references
end

return saved_references
