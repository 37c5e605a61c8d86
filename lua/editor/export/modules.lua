-- The scripts that a game needs besides the project's own: those that links bring from outside it,
-- and ignored ones. Also the modules that cannot go with it.

local database = require("engine.assets.database")
local files = require("engine.core.files")
local host = require("lluna.host")
local kinds = require("engine.assets.kinds")
local literals = require("editor.export.literals")
local project_files = require("editor.export.project_files")
local scripts = require("engine.runtime.scripts")

local modules = {}

local CARRIED = { engine = true, cjson = true, luv = true, argparse = true }
local DECLARES = { behaviour = true, data_type = true, asset_type = true }
local GLOBAL_FORMS = { "\n%s*NAME%s*=", "\n%s*function%s+NAME%s*%(", "%f[%w_]_G%A+NAME%f[^%w_]" }

--- What each script that may be left out declares, for as long as its entry lasts.
---@type table<engine.AssetEntry, table<string, true>>
local declared = setmetatable({}, { __mode = "k" })

--- The paths at which `require` looks for a module in the project.
---@param name string
---@return string[]
local function places_of(name)
  local stem = name:gsub("%.", "/")
  stem = stem:find("^plugins/") and stem or "assets/" .. stem
  return { database.normalize(stem .. ".lua"), database.normalize(stem .. "/init.lua") }
end

---@param name string
---@return string?
local function file_of(name)
  for _, path in ipairs(places_of(name)) do
    if files.kind(database.root .. "/" .. path) == "file" then
      return path
    end
  end
end

--- Adds a module that a script finds by changing `package.path`, if it can go in.
---@param usage editor.Usage
---@param mention editor.Mention
---@return boolean found
local function add_from_search_path(usage, mention)
  local stem, found, outside = mention.text:gsub("%.", "/"), false, nil
  for _, tail in ipairs({ stem .. ".lua", stem .. "/init.lua", stem .. ".so" }) do
    for _, set in ipairs({ usage.assets, usage:others() }) do
      for _, path in ipairs(set:ending_in(tail)) do
        if project_files.in_game(path) and files.extension(path) == "lua" then
          usage:add(path)
          found = true
        else
          outside = path
        end
      end
    end
  end
  if outside and not found then
    local cause = "'%s' is %s, and only Lua files under assets/ are exported"
    usage:caution(mention, cause:format(mention.text, outside))
  end
  return found or outside ~= nil
end

---@param usage editor.Usage
---@param mention editor.Mention
---@param name string
local function caution_if_installed(usage, mention, name)
  local file = package.searchpath(name, package.path .. ";" .. package.cpath)
  local cause = "'%s' is installed on this computer and is not exported; copy it into assets/"
  if not file or CARRIED[name] then
    return
  elseif file:find(host.share .. "/lua/", 1, true) then
    local left_out = not name:find("^engine%.") or name:find("^engine%.dev%.testing")
    cause = left_out and not mention.guarded and "'%s' is not in an exported game" or ""
  elseif files.extension(file) ~= "lua" then
    cause = "'%s' is a native module of this computer, and is not exported"
  end
  if cause ~= "" then
    usage:caution(mention, cause:format(name))
  end
end

---@param usage editor.Usage
---@param mention editor.Mention
local function add_required(usage, mention)
  local name = mention.text
  local path = name ~= "engine" and name ~= "editor" and file_of(name)
  local searches = usage.names["package.path"] or usage.names["package.cpath"]
  if path then
    usage:add(path)
  elseif CARRIED[name] or not (searches and add_from_search_path(usage, mention)) then
    caution_if_installed(usage, mention, name)
  end
end

--- The file that a library means by a name that it puts after its own, as in `... .. ".util"`.
---@param path string Of the script that requires it.
---@param ending string
---@return string?
local function relative_module(path, ending)
  local folder = path:gsub("%.lua$", "")
  while project_files.in_game(folder .. "/") do
    local found = file_of((folder:gsub("^assets/?", "")) .. "/" .. ending)
    if found then
      return found
    end
    folder = files.folder(folder)
  end
end

--- Of the scripts that a built name could lead to, adds those whose last name some string gives.
---@param usage editor.Usage
---@param mention editor.Mention
local function add_computed(usage, mention)
  local shape = project_files.shape_of(mention.text):gsub("%.", "/")
  local ending, doubted, any = shape:match("[^%z]*$"), {}, false
  local relative = shape == "\0" .. ending
    and ending ~= ""
    and relative_module(mention.path, ending)
  if relative then
    usage:add(relative)
    return
  end

  for _, place in ipairs(places_of(shape)) do
    for _, set in ipairs({ usage.assets, usage:others() }) do
      for _, path in ipairs(set:fitting(place)) do
        local name = files.name((path:gsub("%.lua$", ""):gsub("/init$", "")))
        local near = not shape:find("^%z") or files.folder(mention.path) == files.folder(path)
        if ending:find(name, 1, true) or near and usage.words[name] then
          usage:add(path)
        end
        doubted[#doubted + 1], any = database.by_path[path] and path, true
      end
    end
  end
  usage:doubt(mention, doubted)

  local library = not any and mention.text:match("^([^%z]+)%.%z")
  if library then
    caution_if_installed(usage, mention, library)
  end
end

--- The behaviours, data types and globals that a script makes when the project opens.
---@param entry engine.AssetEntry
---@return table<string, true>
local function declarations_of(entry)
  if not declared[entry] then
    local names, text = {}, files.read(database.root .. "/" .. entry.path) or ""
    for _, each in ipairs(scripts.modules[entry.path].types) do
      names[each.name] = true
    end
    for _, literal in ipairs((literals(text))) do
      names[literal.text] = DECLARES[(literal.call or ""):match("[%w_]*$")] or names[literal.text]
    end
    for name in pairs(scripts.globals()) do
      local word = _G[name] == nil and tostring(name):match("^[%w_]+$")
      for _, form in ipairs(word and GLOBAL_FORMS or {}) do
        names[name] = ("\n" .. text):find((form:gsub("NAME", name))) and true or names[name]
      end
    end
    declared[entry] = names
  end
  return declared[entry]
end

--- Whether what goes in uses something that a script declares.
---@param usage editor.Usage
---@param entry engine.AssetEntry
---@param built editor.Mention[] The strings that scripts put together.
---@return boolean
local function is_used(usage, entry, built)
  for name in pairs(scripts.modules[entry.path] and declarations_of(entry) or {}) do
    if usage.words[name] or usage.names[name] and scripts.globals()[name] ~= nil then
      return true
    end
    for _, mention in ipairs(built) do
      if name:find("^" .. mention.text:gsub("%z", ".*") .. "$") then
        usage:doubt(mention, { entry.path })
      end
    end
  end
  local module = entry.path:gsub("^assets/", ""):gsub("%.lua$", ""):gsub("/init$", "")
  return module:find("/") ~= nil
    and (usage.words[module] or usage.words[module:gsub("/", ".")]) == true
end

--- Adds the scripts that what is in so far needs.
---@param usage editor.Usage
function modules.add_used(usage)
  local built = {}
  for _, mention in ipairs(usage.mentions) do
    local computed = mention.text:find("%z") or mention.text:find("%%%a")
    if mention.call == "require" then
      (computed and add_computed or add_required)(usage, mention)
    elseif computed and mention.text:find("^[%w_%z]+$") and mention.text:find("%a") then
      built[#built + 1] = mention
    end
  end

  for path, module in pairs(scripts.modules) do
    for _, needed in ipairs(usage:has(path) and module.needs or {}) do
      usage:add(needed)
    end
  end
  for _, entry in ipairs(database.entries) do
    if kinds.of(entry).module and not usage:has(entry.path) and is_used(usage, entry, built) then
      usage:add(entry.path)
    end
  end
end

return modules
