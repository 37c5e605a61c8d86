-- Which of the open project's files a game uses. docs/shipping.md has the rules.

local asset = require("engine.assets.asset")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local files = require("engine.files")
local host = require("lluna.host")
local included = require("editor.export.included")
local json = require("engine.json")
local kinds = require("engine.assets.kinds")
local literals = require("editor.export.literals")
local project = require("engine.project")
local registries = require("editor.shell.registries")

---@class editor.Usage
---@field entries table<string, engine.AssetEntry> By path.
---@field includes table<string, true> The paths of the files that shaders include.
---@field package listed table<string, true> The paths that the include list covers.
---@field package queue engine.AssetEntry[]
---@field package report editor.Report
---@field package warnings string[]
---@field package stems { start: string, place: string }[] How paths that scripts build begin.
local Usage = {}
Usage.__index = Usage

local JSON_KINDS = { scene = true, prefab = true, material = true, data = true }

--- A plugin's importer turns the files of its own types into ordinary assets.
---@param entry engine.AssetEntry
---@return boolean
local function is_loadable(entry)
  return not registries.asset_types:find("id", entry.kind)
end

---@param entry engine.AssetEntry?
function Usage:add(entry)
  if entry and not self.entries[entry.path] and is_loadable(entry) then
    self.entries[entry.path], self.queue[#self.queue + 1] = entry, entry
  end
end

---@param text string
---@return engine.AssetEntry?
local function named_by(text)
  return database.find(text, text:find("[/\\]") and database.normalize(text) or nil)
end

--- Adds what the data of a file names, at any depth.
---@param value any
function Usage:add_stored(value)
  if type(value) == "string" then
    self:add(named_by(value))
  elseif type(value) == "table" then
    -- Beside an id is the path that it had, which may be another file's by now.
    local referred = value.id and database.find(value.id, value.path)
    self:add(referred)
    for key, item in pairs(value) do
      self:add_stored(key)
      self:add_stored(not (referred and (key == "path" or key == "id")) and item)
    end
  end
end

---@param path string
---@param literal editor.Literal
function Usage:add_literal(path, literal)
  local text, place = literal.text:gsub("^%./", ""), ("%s:%d: "):format(path, literal.line)
  local entry = named_by(text)
  if literal.opened_by and (text:find("^assets/") or text:find("^plugins/")) then
    local cause = "%s cannot reach the project's files once exported; use engine.asset or require"
    table.insert(self.warnings, place .. cause:format(literal.opened_by))
  elseif entry then
    self:add(entry)
  elseif literal.required then
    local installed = package.searchpath(text, package.path .. ";" .. package.cpath)
    local carried = text == "cjson" or text == "luv" or text == "argparse"
    local stem = "assets/" .. text:gsub("%.", "/")
    local own = database.by_path[stem .. ".lua"] or database.by_path[stem .. "/init.lua"]
    if installed and not (carried or own or installed:find(host.share, 1, true)) then
      local cause = "'%s' is installed on this computer and is not exported; copy it into assets/"
      table.insert(self.warnings, place .. cause:format(text))
    end
  elseif text:find("^assets/") or text:find("^plugins/[^/]+/runtime/") then
    local start = text:match("^[^%%${*\n]*")
    if start == text and kinds.of_file(text) and not literal.joined then
      self.report:add("error", ("%sit names %s, and there is no such file"):format(place, text))
    else
      table.insert(self.stems, { start = start, place = place })
    end
  end
end

---@param entry engine.AssetEntry
function Usage:add_includes(entry)
  for file in pairs(assert(asset.last_load(assets.get(entry.path))).stamps) do
    local path = file:sub(#database.root + 2)
    if path:find("^%.%./") then
      self.report:add("error", ("%s: it includes %s, outside the project"):format(entry.path, path))
    end
    self.includes[path] = true
  end
end

---@param entry engine.AssetEntry
function Usage:follow(entry)
  self:add_stored({ entry.meta.settings, entry.meta.textures })
  local readable = JSON_KINDS[entry.kind] or entry.kind == "script" or entry.kind == "text"
  local text = readable and files.read(database.root .. "/" .. entry.path) or ""
  if entry.kind == "shader" then
    self:add_includes(entry)
  elseif entry.kind == "script" then
    for _, literal in ipairs(literals(text)) do
      self:add_literal(entry.path, literal)
    end
  elseif JSON_KINDS[entry.kind] or files.extension(entry.path) == "json" then
    self:add_stored((json.decode(text, entry.path)))
  else
    for cell in text:gsub("^\239\187\191", ""):gmatch('[^%c%s,;"][^%c,;"]*') do
      self:add(named_by((cell:gsub(" +$", ""))))
    end
  end
end

--- Warns of installed modules, and of each path that a script builds if none of the files that it
--- could lead to is in the include list and some are left out.
function Usage:warn()
  for _, warning in ipairs(self.warnings) do
    self.report:add("warning", warning)
  end
  for _, stem in ipairs(self.stems) do
    local left_out, listed = {}, false
    for _, entry in ipairs(database.entries) do
      if entry.path:sub(1, #stem.start) == stem.start and is_loadable(entry) then
        left_out[#left_out + 1] = not self.entries[entry.path] and entry.path or nil
        listed = listed or self.listed[entry.path]
      end
    end
    if left_out[1] and not listed then
      local more = left_out[2] and (" and %d more"):format(#left_out - 1) or ""
      local cause = 'a path built from "%s" could lead to %s%s, which nothing names; add what the '
        .. 'game loads to "include" in project.json'
      self.report:add("warning", stem.place .. cause:format(stem.start, left_out[1], more))
    end
  end
end

---@param report editor.Report Takes the errors at once, and the warnings on `warn`.
---@return editor.Usage
return function(report)
  local self = { entries = {}, includes = {}, listed = {}, queue = {}, stems = {}, warnings = {} }
  self.report = report
  setmetatable(self, Usage)
  self:add_stored({ project.settings.start_scene, project.settings.icon })
  for _, entry in ipairs(assets.list("script")) do
    self:add(entry)
  end
  for _, pattern in ipairs(project.settings.include) do
    for _, entry in ipairs(included(pattern)) do
      self:add(entry)
      self.listed[entry.path] = true
    end
  end

  while self.queue[1] do
    self:follow(table.remove(self.queue))
  end
  return self
end
