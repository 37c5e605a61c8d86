-- Where the explorer is, what it is searching for and what is selected in it.

local editor = require("editor")
local kinds = require("editor.plugins.explorer.kinds")

---@class editor.Browser
---@field query string
---@field private place string
---@field private chosen string[]
---@field private chosen_at string The selection of objects at that time.
---@field private listed? { from: editor.Listing, key: string, paths: string[] }
local Browser = {}
Browser.__index = Browser

local TOP = "assets"

---@return editor.Browser
function Browser.new()
  return setmetatable({ query = "", place = TOP, chosen = {}, chosen_at = "" }, Browser)
end

---@param path? string
---@return editor.FileEntry?
function Browser.entry(path)
  return editor.assets.listing().by_path[path]
end

--- Nil above a folder that holds assets.
---@param path string
---@return string?
function Browser.parent(path)
  local above = path:match("^(.*)/")
  return Browser.entry(above) and above or nil
end

---@return string
local function objects_state()
  local document = editor.shown()
  return document and tostring(document.selection) .. document.selection.revision or ""
end

--- The folder that it shows or, while that is gone, the nearest above it.
---@return string
function Browser:folder()
  local folder = self.place ---@type string?
  while folder and not editor.assets.listing().contents[folder] do
    folder = folder:match("^(.*)/")
  end
  return folder or TOP
end

---@return boolean
function Browser:searching()
  return self.query:find("%S") ~= nil
end

--- The paths in the folder, or those that the search finds anywhere.
---@return string[]
function Browser:paths()
  local listing, key = editor.assets.listing(), self:folder() .. "\0" .. self.query
  if not self.listed or self.listed.from ~= listing or self.listed.key ~= key then
    local entries = self:searching() and editor.assets.search(self.query)
    self.listed = { from = listing, key = key, paths = {} }
    for index, entry in ipairs(entries or listing.contents[self:folder()]) do
      self.listed.paths[index] = entry.path
    end
  end
  return self.listed.paths
end

---@param folder string
function Browser:go(folder)
  self.place, self.query, self.chosen = folder, "", {}
end

--- The selected paths. Selecting objects ends it, so that Delete has one meaning at a time.
---@return string[]
function Browser:selection()
  local paths = {}
  for _, path in ipairs(self.chosen_at == objects_state() and self.chosen or {}) do
    paths[#paths + 1] = Browser.entry(path) and path or nil
  end
  return paths
end

--- Has the inspector show some files, or with none the folder.
---@private
---@param paths string[]
function Browser:inspect(paths)
  local entry = assert(Browser.entry(paths[#paths] or self:folder()))
  local subject, document, count = editor.inspected(), editor.shown(), math.max(#paths, 1)
  local id = editor.assets.id(entry.path)
  local all = paths[1] and table.move(paths, 1, #paths, 1, {}) or { entry.path }
  local is_same = subject and table.concat(subject.paths or {}, "\0") == table.concat(all, "\0")
  if subject and is_same and subject.id == id then
    return
  elseif document then
    document.selection:set({})
  end
  editor.inspect({
    kind = "asset",
    path = entry.path,
    paths = all,
    asset_kind = kinds.of_asset(entry.kind),
    id = id,
    count = count,
    history = editor.assets.history(),
  })
end

--- Selects without taking the inspector.
---@param paths string[]
function Browser:highlight(paths)
  self.chosen, self.chosen_at = paths, objects_state()
end

--- Selects as a click does. A folder leaves selected objects in the inspector, since the user may
--- be on the way to an asset to drag there.
---@param paths string[]
function Browser:select(paths)
  local last, document = Browser.entry(paths[#paths]), editor.shown()
  local subject = editor.inspected()
  local is_free = not (document and document.selection:primary())
  if last and (last.kind ~= "folder" or is_free) or subject and subject.kind == "asset" then
    self:inspect(paths)
  end
  self:highlight(paths)
end

--- Goes to where the last of some files is, unless it shows already.
---@param paths string[]
---@return string[] shown Those of them that show now.
function Browser:find(paths)
  local wanted, shown = {}, {}
  for _, path in ipairs(paths) do
    wanted[path] = true
  end
  for _, path in ipairs(self:paths()) do
    shown[#shown + 1] = wanted[path] and path or nil
  end

  local last = paths[#paths]
  if shown[1] or not (Browser.entry(last) and Browser.parent(last)) then
    return shown
  end
  self:go(assert(Browser.parent(last)))
  return self:find(paths)
end

--- Shows, selects and inspects some files.
---@param paths string[]
function Browser:reveal(paths)
  local shown = self:find(paths)
  self:inspect(shown)
  self:highlight(shown)
end

--- Changes files as one undo step, and shows the result.
---@param name string
---@param action fun()
---@param stays? boolean It does not follow what has moved away.
function Browser:edit(name, action, stays)
  editor.assets.edit(name, action)
  self:reveal(stays and {} or editor.assets.history().touched)
end

return Browser
