-- The files that a game's scripts reach with Lua's own functions, and not as assets.

local caution_against_cooked = require("editor.export.cooked_reads")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local kinds = require("engine.assets.kinds")
local project = require("engine.runtime.project")
local project_files = require("editor.export.project_files")

local opened_files = {}

--- These read the files inside an exported game too.
local READERS =
  { ["io.open"] = true, ["io.lines"] = true, ["io.input"] = true, dofile = true, loadfile = true }

local RUNNERS = { ["io.popen"] = true, ["os.execute"] = true }
local WRITERS = { ["io.output"] = true, ["os.remove"] = true, ["os.rename"] = true }
local LINKERS = { ["ffi.load"] = true, ["package.loadlib"] = true }

--- What any Linux has, or is the player's own.
local SYSTEM_FOLDERS = { dev = true, etc = true, proc = true, run = true, sys = true, tmp = true }

--- Whether a string is given to one of Lua's functions as the name of a file.
---@param mention editor.Mention
---@return boolean
function opened_files.opens(mention)
  return READERS[mention.call] == true or mention.call == "io.output"
end

--- Warns of what no exported game can do.
---@param usage editor.Usage
---@param mention editor.Mention
---@param shape string
---@return boolean warned
local function caution_against_call(usage, mention, shape)
  local call = mention.call or ""
  local cause
  local in_game = (" " .. shape):find("[^%w_]assets%f[/%z%s]") or project_files.in_game(shape)
  if LINKERS[call] or call:find("%.load$") and shape:find("%.so%f[%A]") then
    cause = "%s loads a native library, which is not exported"
  elseif RUNNERS[call] or call:find("%.fs_%w+$") then
    local names_file = in_game or usage:others():named_in(shape)[1]
    cause = names_file and "%s cannot reach the project's files once exported"
  elseif WRITERS[call] or call == "io.open" and (mention.mode or ""):find("[wa+]") then
    cause = in_game and "%s cannot write among the game's files once exported; use engine.saves"
  else
    return false
  end
  if cause then
    usage:caution(mention, cause:format(call))
  end
  return true
end

--- Warns of a file that a script reads from elsewhere on this computer.
---@param usage editor.Usage
---@param mention editor.Mention
local function caution_against_outside(usage, mention)
  local path, top = mention.text, mention.text:match("^/([^/]*)")
  local in_project = top and path:sub(1, #database.root) == database.root
  local elsewhere = top and not SYSTEM_FOLDERS[top] or path:find("^%.%./")
  if (in_project or elsewhere and READERS[mention.call]) and not path:find("%z") then
    if files.kind(top and path or database.root .. "/" .. path) then
      usage:caution(mention, path .. " is on this computer only")
    end
  end
end

--- The files, other than assets that the game loads, that a string names or could lead to.
---@param usage editor.Usage
---@param mention editor.Mention
---@param shape string
---@return string[] paths
---@return boolean certain False if too little is known of them to put them in.
local function candidates(usage, mention, shape)
  local others, typed = usage:others(), files.extension(shape):find("^%w+$") ~= nil
  if not shape:find("%z") then
    local path = database.normalize(shape)
    local exists = files.kind(database.root .. "/" .. path) == "file"
    if exists and (READERS[mention.call] or not database.by_path[path]) then
      return { path }, true
    elseif typed or not shape:find("/") then
      return others:named_in(mention.text), true
    end
    shape = shape .. "\0"
  end
  local known = shape:gsub("%.%w+$", ""):find("[^/%z]") ~= nil
  local worth_listing = typed or known and (READERS[mention.call] or shape:find("/"))
  return worth_listing and others:fitting(shape) or {}, typed and known
end

--- Adds the files under assets/ that a string leads to, and warns of any elsewhere.
---@param usage editor.Usage
---@param mention editor.Mention
---@param shape string
local function add_read(usage, mention, shape)
  local paths, certain = candidates(usage, mention, shape)
  local doubted, exact = {}, not shape:find("%z") and database.normalize(shape)
  for _, path in ipairs(paths) do
    local kind, in_game = kinds.of_file(path), project_files.in_game(path)
    local is_ignored_source = kind and kind.importer and in_game and not database.by_path[path]
    if files.extension(path) == "meta" or is_ignored_source and path == exact then
      usage:caution(mention, path .. " is not exported")
    elseif in_game and (path == exact or not database.is_ignored(path)) then
      doubted[#doubted + 1] = path
      if certain then
        usage:add(path)
      end
    elseif not in_game and path ~= project.FILE and not shape:find("^%z") then
      if path == exact or READERS[mention.call] or shape:find("/") then
        local cause = "%s is not exported, because it is outside assets/"
        usage:caution(mention, cause:format(path))
        return
      end
    end
  end
  if doubted[1] and (READERS[mention.call] or not usage:assets_fitting(shape .. "\0")[1]) then
    usage:doubt(mention, doubted)
  end
end

--- Adds the files that the scripts which are in so far may open.
---@param usage editor.Usage
function opened_files.add_used(usage)
  local reads = false
  for name in pairs(READERS) do
    reads = reads or usage.names[name] == true
  end
  for _, mention in ipairs(usage.mentions) do
    local shape = project_files.shape_of(mention.text)
    caution_against_outside(usage, mention)
    local is_module = mention.call == "require"
    if not caution_against_call(usage, mention, shape) and reads and not is_module then
      add_read(usage, mention, shape)
    end
  end
  caution_against_cooked(usage, READERS)
end

return opened_files
