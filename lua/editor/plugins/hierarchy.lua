-- The Hierarchy panel: the active document's objects as a tree.

local drops = require("editor.plugins.common.drops")
local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

local MENU = {
  "edit.toggle",
  "-",
  "edit.cut",
  "edit.copy",
  "edit.paste",
  "edit.paste_inside",
  "edit.duplicate",
  "edit.delete",
  "-",
  "edit.make_prefab",
}
local EMPTY_MENU = { "edit.paste", "-", "create.empty", "create.cube", "create.point_light" }

local WEAK_KEYS = { __mode = "k" }

--- Which branches are open. It outlasts the tree, which Play or another tab replaces.
---@type table<editor.Document, table<engine.Object, boolean>>
local expansions = setmetatable({}, WEAK_KEYS)

---@param document editor.Document
---@param object engine.Object
---@return table
local function describe(document, object)
  if not object.alive then
    return { text = "Destroyed", color = "text_faint" }
  end
  local instance = document:instance_of(object)
  return {
    text = object.name,
    icon = instance == object and "widgets" or looks.object_icon(object) or "crop_free",
    detail = not object.enabled and "off" or nil,
    icon_color = instance and "accent" or nil,
    color = not object.active and "text_faint" or nil,
  }
end

--- Where a drop at a row puts things.
---@param document editor.Document
---@param object? engine.Object
---@param place "before"|"into"|"after"
---@return engine.Object? parent
---@return engine.Object? before
local function destination(document, object, place)
  if not object or place == "into" then
    return object
  elseif place == "before" then
    return object.parent, object
  end
  local siblings = (object.parent or document.scene):children()
  for index, sibling in ipairs(siblings) do
    if sibling == object then
      return object.parent, siblings[index + 1]
    end
  end
end

---@param document editor.Document
---@param payload table
---@param object? engine.Object
---@param place "before"|"into"|"after"
---@return boolean
local function accepts(document, payload, object, place)
  if payload.kind ~= "objects" then
    return drops.places(payload) or (place == "into" and drops.applies(payload, object))
  end

  for _, moved in ipairs(payload.objects) do
    local above, instance = destination(document, object, place), document:instance_of(moved)
    while above and above ~= moved do
      above = above.parent
    end
    if above or (instance and instance ~= moved) then
      return false
    end
  end
  return true
end

---@param document editor.Document
---@param payload table
---@param object? engine.Object
---@param place "before"|"into"|"after"
local function drop(document, payload, object, place)
  local parent, before = destination(document, object, place)
  if payload.kind ~= "objects" and not drops.places(payload) then
    drops.apply(document, payload, { (assert(object)) })
    return
  end

  document:edit((payload.objects and "Move " or "Place ") .. payload.text, function()
    local objects = payload.objects or drops.place(document, drops.sources(payload), parent)
    for _, moved in ipairs(objects) do
      document:move(moved, parent, before)
    end
    document.selection:set(objects)
  end)
end

---@param document editor.Document
---@param query fun(): string
---@return editor.ui.Widget
local function tree_of(document, query)
  expansions[document] = expansions[document] or setmetatable({}, WEAK_KEYS)
  local tree
  tree = ui.tree({
    id = "hierarchy",
    multiple = true,
    expansions = expansions[document],
    version = function()
      local any, structure = document:revision()
      return query() == "" and structure or query() .. " " .. (document.live and structure or any)
    end,
    moves = function(since)
      return query() == "" and type(since) == "number" and document:moves_since(since) or nil
    end,
    children = function(object)
      if query() == "" then
        return not object and document.scene:children() or object.alive and object:children() or {}
      end
      return not object and editor.search(document, query()) or {}
    end,
    parent = function(object)
      return object.alive and object.parent or nil
    end,
    describe = function(object)
      return describe(document, object)
    end,
    selection = function()
      return document.selection:objects()
    end,
    on_select = function(objects)
      document.selection:set(objects)
    end,
    on_activate = function()
      editor.run("scene.focus")
    end,
    on_rename = function(object, name)
      document:edit("Rename " .. object.name, function()
        object.name = name
      end)
    end,
    on_context_menu = function(object)
      local function rename()
        tree:rename(object)
      end
      local first = { text = "Rename", icon = "edit", shortcut = "F2", run = rename }
      return editor.menu_items(object and { first, unpack(MENU) } or EMPTY_MENU)
    end,
    on_drag = function(objects)
      local text = #objects == 1 and objects[1].name or #objects .. " objects"
      return { kind = "objects", objects = objects, text = text, icon = "crop_free" }
    end,
    accepts = function(...)
      return accepts(document, ...)
    end,
    on_drop = function(...)
      drop(document, ...)
    end,
  })
  return tree
end

---@param document? editor.Document
---@return editor.ui.Widget[]
local function build(document)
  if not document then
    return { ui.placeholder({ icon = "account_tree", text = "Open a scene to see its objects." }) }
  end

  local query = ""
  local search = ui.text_field({
    id = "hierarchy.search",
    icon = "search",
    placeholder = "Search",
    on_change = function(text)
      query = text
    end,
  })
  return {
    ui.column({ padding = 4, search }),
    tree_of(document, function()
      return query
    end),
  }
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:panel({
      id = "hierarchy",
      title = "Hierarchy",
      icon = "account_tree",
      create = function()
        return ui.column({ key = editor.shown, build = build })
      end,
    })
  end,
}
