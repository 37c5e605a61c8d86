-- The ids that a project's saved files refer to, and the paths that they give beside them.

local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")

--- By id, the set of paths beside it. A bare id has "", and a model's texture only its name.
---@alias engine.SavedReferences table<string, table<string, true>>

local JSON_KINDS = { scene = true, prefab = true, material = true, data = true }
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

---@param root string
---@param found { path: string, meta: engine.Meta? }[] The project's asset files.
---@return engine.SavedReferences
return function(root, found)
  local references = {}
  ---@param id any
  ---@param path any
  local function note(id, path)
    if type(id) == "string" then
      references[id] = references[id] or {}
      references[id][type(path) == "string" and path or ""] = true
    end
  end

  for _, file in ipairs(found) do
    local kind = assert(kinds.of_file(file.path)).name
    if JSON_KINDS[kind] then
      read_json(files.read(root .. "/" .. file.path) or "", note)
    elseif kind == "script" then
      for id in (files.read(root .. "/" .. file.path) or ""):gmatch(QUOTED_ID) do
        note(id)
      end
    end
    for written, id in pairs(file.meta and file.meta.textures or {}) do
      note(id, tostring(written):match("[^/\\]*$"))
    end
  end

  local settings = json.decode(files.read(root .. "/project.json") or "", "")
  local ids = json.is_map(settings) and settings.ids
  for path, id in pairs(json.is_map(ids) and ids or {}) do
    note(id, path)
  end
  return references
end
