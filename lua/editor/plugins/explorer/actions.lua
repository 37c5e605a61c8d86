-- What can be done to the files in the explorer.

local Browser = require("editor.plugins.explorer.browser")
local editor = require("editor")
local kinds = require("editor.plugins.explorer.kinds")
local looks = require("editor.plugins.common.looks")
local naming = require("editor.plugins.common.naming")

local ui = editor.ui

local actions = {}

local MOST_LISTED_ROWS = 6

---@return editor.ui.Root
local function window()
  return assert(editor.window(), "this needs the editor's window")
end

---@param paths string[]
---@return string
local function phrase(paths)
  return #paths == 1 and looks.file_name(paths[1]) or #paths .. " items"
end

---@param path string
---@param folder string
---@return boolean
local function within(path, folder)
  return (path .. "/"):sub(1, #folder + 1) == folder .. "/"
end

--- Leaves out what goes along with a folder that is among the paths.
---@param paths string[]
---@return string[]
local function outermost(paths)
  local given, kept = {}, {}
  for _, path in ipairs(paths) do
    given[path] = true
  end
  for _, path in ipairs(paths) do
    local above = Browser.parent(path)
    while above and not given[above] do
      above = Browser.parent(above)
    end
    kept[#kept + 1] = not above and path or nil
  end
  return kept
end

---@param reference editor.FileReference
---@return editor.ui.Row
local function describe_reference(reference)
  local times = reference.count > 1 and reference.count .. " times" or nil
  return {
    text = reference.path:gsub("^assets/", "") .. (reference.line and ":" .. reference.line or ""),
    detail = reference.kind == "project" and "Start scene" or times,
    icon = kinds.icon(reference.kind),
    icon_color = kinds.color(reference.kind),
  }
end

---@param browser editor.Browser
---@param path string
function actions.open(browser, path)
  local kind = assert(Browser.entry(path)).kind
  local of = editor.assets.type(kind)
  if kind == "folder" then
    browser:go(path)
  elseif of.open then
    of.open(path)
  elseif of.objects then
    editor.open(path)
    editor.inspect(nil)
  elseif of.values then
    browser:reveal({ path })
    editor.show_panel("inspector")
  else
    editor.assets.launch(path)
  end
end

--- Stored references follow a move, but a path that a script spells out cannot.
---@param paths string[]
---@param move fun()
local function moving(paths, move)
  local scripts = editor.assets.references(paths, "script")
  move()
  if scripts[1] then
    local others = #scripts > 1 and (" (and %d more)"):format(#scripts - 1) or ""
    local text = ("%s%s still uses the old path of %s"):format(
      describe_reference(scripts[1]).text,
      others,
      phrase(paths)
    )
    window():toast(text, { level = "warning", seconds = 10 })
  end
end

--- A name typed without the file's extension keeps it.
---@param browser editor.Browser
---@param path string
---@param name string
function actions.rename(browser, path, name)
  local entry = assert(Browser.entry(path))
  local extension = entry.kind ~= "folder" and entry.name:match(".(%.[^.]+)$") or ""
  name = name:match("^%s*(.-)%s*$")
  if not Browser.parent(path) then
    error(path .. ": this folder cannot be renamed", 0)
  elseif name == "" or name:find("[/\\]") then
    error(path .. ": a name cannot be empty or hold a slash", 0)
  end
  local renamed = Browser.parent(path) .. "/" .. name
  renamed = renamed .. (name:find("%.%a%w*$") and "" or extension)

  local shown = browser:folder()
  if renamed ~= path then
    moving({ path }, function()
      editor.assets.move(path, renamed)
    end)
    local is_inside = within(shown, path)
    if is_inside then
      browser:go(renamed .. shown:sub(#path + 1))
    end
    browser:reveal(is_inside and {} or { renamed })
  end
end

---@param browser editor.Browser
---@param paths string[]
function actions.duplicate(browser, paths)
  browser:edit("Duplicate " .. phrase(paths), function()
    for _, path in ipairs(outermost(paths)) do
      editor.assets.duplicate(path)
    end
  end)
end

--- Asks first if anything uses them.
---@param browser editor.Browser
---@param paths string[]
function actions.delete(browser, paths)
  local function delete()
    browser:edit("Delete " .. phrase(paths), function()
      for _, path in ipairs(outermost(paths)) do
        editor.assets.delete(path)
      end
    end)
    window():toast(("Moved %s to the trash"):format(phrase(paths)))
  end

  local users = editor.assets.references(paths)
  if not users[1] then
    delete()
    return
  end
  window():dialog({
    title = ("Move %s to the trash?"):format(phrase(paths)),
    text = ("%s in use here:"):format(#paths == 1 and "It is" or "They are"),
    content = ui.list({
      id = "assets.users",
      items = users,
      describe = describe_reference,
      background = "field",
      radius = 4,
      grow = 0,
      height = math.min(#users, MOST_LISTED_ROWS) * 24 + 8,
    }),
    buttons = {
      { text = "Cancel" },
      { text = "Move to Trash", primary = true, on_click = delete },
    },
  })
end

--- Lists what uses them. Picking a script opens it at the line; anything else is shown.
---@param browser editor.Browser
---@param paths string[]
function actions.find_references(browser, paths)
  window():pick({
    items = editor.assets.references(paths),
    placeholder = "References to " .. phrase(paths),
    empty = "No references",
    describe = describe_reference,
    on_pick = function(reference)
      if reference.line or reference.kind == "project" then
        editor.assets.launch(reference.path, reference.line or 1)
      else
        browser:reveal({ reference.path })
      end
    end,
  })
end

--- What dragging some files carries.
---@param paths string[]
---@return table?
function actions.payload(paths)
  local entry = assert(Browser.entry(paths[1]))
  return Browser.parent(entry.path)
      and {
        kind = "asset",
        path = entry.path,
        paths = paths,
        asset_kind = kinds.of_asset(entry.kind),
        text = phrase(paths),
        icon = kinds.icon(entry.kind),
      }
    or nil
end

--- The dragged files that are not in a folder already; none if it is one of them, or inside one.
---@param payload table
---@param folder string
---@return string[]
local function movable(payload, folder)
  local paths = {}
  for _, path in ipairs(outermost(payload.paths or { payload.path })) do
    if within(folder, path) then
      return {}
    end
    paths[#paths + 1] = Browser.entry(path) and Browser.parent(path) ~= folder and path or nil
  end
  return paths
end

---@param payload table
---@param folder string
---@return boolean
function actions.accepts(payload, folder)
  if payload.kind == "objects" then
    return editor.active() ~= nil and payload.objects[1].scene == editor.active().scene
  end
  return payload.kind == "file" or payload.kind == "asset" and movable(payload, folder)[1] ~= nil
end

--- One for each object. They stay in the inspector.
---@param browser editor.Browser
---@param objects engine.Object[]
---@param folder string
local function make_prefabs(browser, objects, folder)
  local document, made = assert(editor.active()), {}
  local what = #objects == 1 and objects[1].name or #objects .. " objects"
  editor.inspect(nil)
  document:edit("Make prefab of " .. what, function()
    for index, object in ipairs(objects) do
      made[index] = editor.assets.free_path(("%s/%s.prefab"):format(folder, naming.stem(object)))
      document:make_prefab(object, made[index])
    end
  end)
  browser:highlight(browser:find(made))
end

--- Files dropped together come as one event each, and are gathered until the next turn.
---@type { folder: string, sources: string[] }?
local arriving

---@param browser editor.Browser
---@param source string
---@param folder string
local function import(browser, source, folder)
  if arriving and arriving.folder == folder then
    table.insert(arriving.sources, source)
    return
  end
  local batch = { folder = folder, sources = { source } }
  arriving = batch
  window():after(0, function()
    arriving = arriving ~= batch and arriving or nil
    editor.assets.start_import(batch.sources, folder, function(paths)
      browser:reveal(folder == browser:folder() and paths or {})
    end)
  end)
end

---@param browser editor.Browser
---@param payload table
---@param folder string
function actions.drop(browser, payload, folder)
  if payload.kind == "objects" then
    make_prefabs(browser, payload.objects, folder)
  elseif payload.kind == "file" then
    import(browser, payload.path, folder)
  else
    local paths = movable(payload, folder)
    moving(paths, function()
      browser:edit("Move " .. phrase(paths), function()
        for _, path in ipairs(paths) do
          editor.assets.move(path, folder .. "/" .. looks.file_name(path))
        end
      end, true)
    end)
  end
end

return actions
