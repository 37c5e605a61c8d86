-- Objects as text, for copying them between documents, projects and editors.

local Store = require("editor.document.scene.store")
local file = require("engine.scene.file")
local hierarchy = require("editor.document.scene.hierarchy")
local ids = require("engine.core.ids")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")

local clipboard = {}

local NAME = "the clipboard"

--- A scene file's text that holds the objects with their descendants.
---@param objects engine.Object[] None inside another.
---@return string
function clipboard.copy(objects)
  local copied = {}
  for order, object in ipairs(objects) do
    local store, top = Store.of(object)
    if inherit.instance_of(top) then
      hierarchy.expect_own(object, "copied")
    end
    for _, id in ipairs(hierarchy.entries(object)) do
      copied[id] = json.copy(store.data.objects[id])
    end
    copied[top].parent, copied[top].order = nil, order
  end
  return file.format_of(NAME):encode({ objects = copied })
end

--- References among the copies stay among them. Others hold if the document has their object.
---@param scene engine.Scene
---@param text string
---@param parent? engine.Object
---@return engine.Object[] tops
function clipboard.paste(scene, text, parent)
  local store, data =
    Store.of_scene(scene),
    text:find('"lluna.scene"', 1, true) and file.format_of(NAME):decode(text, NAME)
  if not data then
    error("the clipboard holds no objects", 0)
  end

  local new_ids, children, inner = {}, { [""] = {} }, {}
  for id, stored in pairs(data.objects) do
    local instance = inherit.instance_of(id)
    if instance then
      inner[instance] = inner[instance] or {}
      table.insert(inner[instance], id)
    else
      local above = stored.parent and stored.parent:match("^[^/]*") or ""
      new_ids[id], children[above] = ids.new(), children[above] or {}
      table.insert(children[above], id)
    end
  end
  ---@param id string
  ---@return string?
  local function rename(id)
    local renamed = id:gsub("^[^/]*", new_ids, 1)
    return (renamed ~= id or store:resolved(id)) and renamed or nil
  end

  ---@param id string
  ---@return engine.Object
  local function add(id)
    local copy = json.copy(inherit.rename_references(data.objects[id], rename))
    copy.parent = copy.parent and rename(copy.parent)
    if not copy.parent then
      hierarchy.append(store, copy, parent)
    end
    store:put(new_ids[id], {}, copy)
    for _, part in ipairs(inner[id] or {}) do
      store:put(assert(rename(part)), {}, inherit.rename_references(data.objects[part], rename))
    end
    for _, child in ipairs(inherit.sort(children[id] or {}, data.objects)) do
      add(child)
    end
    return store.mirror:object(new_ids[id])
  end

  local tops = {}
  for index, id in ipairs(inherit.sort(children[""], data.objects)) do
    tops[index] = add(id)
  end
  hierarchy.refuse_cycles(store)
  return tops
end

return clipboard
