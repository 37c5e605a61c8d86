-- The Assets panel: the project's files as a tree.

local drops = require("editor.plugins.common.drops")
local editor = require("editor")
local looks = require("editor.plugins.common.looks")
local prompt = require("editor.plugins.common.prompt")

local ui = editor.ui

local TOP = "assets"

local SCRIPT = [[
local engine = require("engine")
local vec3, field = engine.vec3, engine.field

local NAME = engine.behaviour("NAME", {
  speed = field.number(1, { unit = "rad/s" }),
})

function NAME:update(dt)
  self.object.transform:rotate(vec3(0, 1, 0), self.speed * dt)
end

return NAME
]]

local MATERIAL = '{\n  "format": "lluna.material",\n  "version": 1\n}\n'

---@class editor.FileIndex
---@field children table<string, string[]> By folder; "" is the top level.
---@field kinds table<string, string> By file.

---@param path string
---@return string
local function folder_of(path)
  return path:match("^(.*)/") or ""
end

--- The project's files by folder, or with a query those that match it, all at the top level.
---@param query string
---@return editor.FileIndex
local function index_files(query)
  local children, kinds = { [""] = {} }, {}

  ---@param path string
  local function add(path)
    local folder = folder_of(path)
    folder = (folder == TOP or query ~= "") and "" or folder
    if not children[folder] then
      children[folder] = {}
      add(folder)
    end
    table.insert(children[folder], path)
  end

  for _, entry in ipairs(editor.assets.list()) do
    kinds[entry.path] = entry.kind
    if looks.file_name(entry.path):lower():find(query:lower(), 1, true) then
      add(entry.path)
    end
  end
  for _, paths in pairs(children) do
    table.sort(paths, function(a, b)
      return (kinds[a] and "1" or "0") .. a:lower() .. a
        < (kinds[b] and "1" or "0") .. b:lower() .. b
    end)
  end
  return { children = children, kinds = kinds }
end

--- A script's behaviour is named after its file: "door_key.lua" declares DoorKey.
---@param path string
local function create_script(path)
  path = path:find("%.lua$") and path or path .. ".lua"
  local words = looks.file_name(path):gsub("%.lua$", ""):gsub("%f[%w]%l", string.upper)
  local name = words:gsub("%W", ""):gsub("^%d+", "")
  editor.assets.create(path, (SCRIPT:gsub("NAME", name ~= "" and name or "Behaviour")))
end

---@param folder string
---@return table[]
local function creation_items(folder)
  ---@param title string
  ---@param name string
  ---@param create fun(path: string)
  ---@return fun()
  local function asking(title, name, create)
    return function()
      prompt(title, editor.assets.unused(folder .. "/" .. name), "Create", create)
    end
  end
  local material = asking("New material", "surface.material", function(path)
    editor.assets.create(path, MATERIAL)
  end)
  return editor.menu_items({
    {
      text = "New Script…",
      icon = "code",
      run = asking("New script", "spin.lua", create_script),
    },
    { text = "New Material…", icon = "palette", run = material },
    "file.new_scene",
  })
end

---@param path string
---@param kind string
local function activate(path, kind)
  if kind == "scene" or kind == "prefab" then
    editor.open(path)
  elseif kind == "model" and editor.active() then
    drops.place(assert(editor.active()), path)
  else
    editor.assets.launch(path)
  end
end

---@param payload table
---@param folder string
local function drop(payload, folder)
  if payload.kind == "file" then
    editor.assets.import(payload.path, folder)
  elseif payload.kind == "objects" then
    for _, object in ipairs(payload.objects) do
      local name = object.name:lower():gsub("[%s%p]+", "_")
      assert(editor.active()):make_prefab(
        object,
        editor.assets.unused(folder .. "/" .. name .. ".prefab")
      )
    end
  elseif folder_of(payload.path) ~= folder then
    editor.assets.move(payload.path, folder .. "/" .. looks.file_name(payload.path))
  end
end

---@return editor.ui.Widget
local function create_panel()
  local query, indexed, index = "", nil, index_files("")

  ---@param path? string
  ---@param place? string
  ---@return string
  local function folder_at(path, place)
    local is_inside = path and not index.kinds[path] and (place or "into") == "into"
    return is_inside and path or path and folder_of(path) or TOP
  end

  local tree
  tree = ui.tree({
    id = "assets",
    expanded = true,
    version = function()
      local version = editor.assets.revision() .. " " .. query
      index, indexed = version == indexed and index or index_files(query), version
      return version
    end,
    children = function(path)
      return index.children[path or ""]
    end,
    describe = function(path)
      local kind = index.kinds[path]
      return { text = looks.file_name(path), icon = kind and looks.asset_icon(kind) or "folder" }
    end,
    on_activate = function(path)
      if index.kinds[path] then
        activate(path, index.kinds[path])
      else
        tree:expand(path, not tree:is_expanded(path))
      end
    end,
    on_rename = function(path, name)
      editor.assets.move(path, folder_of(path) .. "/" .. name)
    end,
    on_context_menu = function(path)
      local function rename()
        tree:rename(path)
      end
      local items = creation_items(folder_at(path))
      local first = { text = "Rename", icon = "edit", shortcut = "F2", run = rename }
      return path and { first, "-", unpack(items) } or items
    end,
    on_drag = function(paths)
      local path, kind = paths[1], index.kinds[paths[1]]
      local icon = kind and looks.asset_icon(kind) or "folder"
      return {
        kind = "asset",
        path = path,
        asset_kind = kind,
        text = looks.file_name(path),
        icon = icon,
      }
    end,
    accepts = function(payload)
      return payload.kind == "file" or payload.kind == "objects" or payload.kind == "asset"
    end,
    on_drop = function(payload, path, place)
      drop(payload, folder_at(path, place))
    end,
  })

  local search = ui.text_field({
    id = "assets.search",
    grow = 1,
    icon = "search",
    placeholder = "Search",
    on_change = function(text)
      query = text
    end,
  })
  local add = ui.button({
    id = "assets.new",
    flat = true,
    icon = "add",
    tooltip = "New asset",
    on_click = function(button)
      button.root:menu(creation_items(TOP), { anchor = button.rect })
    end,
  })
  return ui.column({ ui.row({ padding = 4, gap = 4, search, add }), tree })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:panel({ id = "assets", title = "Assets", icon = "folder", create = create_panel })
  end,
}
