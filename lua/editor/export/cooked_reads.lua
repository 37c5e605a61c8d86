-- Warns of the images and models that a game's scripts may open as files. An export has them only
-- cooked, since their sources hold the folders of the people who made them.

local database = require("engine.assets.database")
local kinds = require("engine.assets.kinds")
local project_files = require("editor.export.project_files")

local COOKED = "%s is exported cooked, so only engine.asset can read it"

--- These hand on what they are given.
local CARRIERS = { ipairs = true, pairs = true, insert = true, string = true, format = true }

--- Whether a word is the name of a kind whose assets only ever come from cooked files.
---@param word string
---@return any
local function is_cooked(word)
  local kind = kinds.find(word)
  return kind and (kind.extensions and kind or kinds.get(kind.inside)).importer
end

---@param call string
---@return string
local function last_name(call)
  return call:match("[^.]*$")
end

--- The innermost function around a string that has a name and parameters.
---@param mention editor.Mention
---@return string?
local function function_around(mention)
  local around = mention.around
  while around and not around.defines do
    around = around.outer
  end
  return around and around.defines
end

--- The calls that a string is an argument of, or part of one, innermost first.
---@param mention editor.Mention
---@return string[]
local function calls_around(mention)
  local calls, around = { mention.call }, mention.around
  while around and not around.is_function do
    calls[#calls + 1], around = around.call, around.outer
  end
  return calls
end

--- A function opens files if it gives a path that it does not spell out to one that does. Across
--- scripts, functions are known by their last names.
---@param mentions editor.Mention[]
---@param readers table<string, true> Lua's own, by their whole names.
---@return fun(call?: string): boolean
local function find_openers(mentions, readers)
  local helpers = {}

  ---@param call? string
  ---@return boolean
  local function opens(call)
    -- A library may have an `instantiate` too, but the one that is given a model is the scene's.
    if not call or call:find("^engine%.") or last_name(call) == "instantiate" then
      return false
    end
    return readers[call] or helpers[last_name(call)] or false
  end

  repeat
    local grown = false
    for _, mention in ipairs(mentions) do
      local name = mention.text:find("%z") and opens(mention.call) and function_around(mention)
      if name and not helpers[name] then
        helpers[name], grown = true, true
      end
    end
  until not grown
  return opens
end

--- A cooked asset that a string names, or could lead to.
---@param usage editor.Usage
---@param mention editor.Mention
---@return string?
local function cooked_in(usage, mention)
  local shape = project_files.shape_of(mention.text)
  local typed = kinds.of_file(shape) ~= nil
  local paths = usage.assets:named_in(mention.text)
  if not paths[1] and typed and shape:find("%z") then
    paths = usage.assets:fitting("\0" .. shape)
  end
  for _, path in ipairs(paths) do
    -- "hero.png.json" is another file than "hero.png".
    local is_other = mention.text:find(path:match("[^/]*$") .. ".", 1, true)
    if kinds.get(database.by_path[path].kind).importer and not is_other then
      return path
    end
  end
end

---@param usage editor.Usage
---@param readers table<string, true> The whole names of Lua's functions that open a file.
return function(usage, readers)
  local opens = find_openers(usage.mentions, readers)

  -- By script, a call that opens who knows what, and one that opens the `path` of something.
  local blind, by_path = {}, {}
  for _, mention in ipairs(usage.mentions) do
    if mention.text == "\0" and opens(mention.call) then
      blind[mention.path] = mention.call
      by_path[mention.path] = mention.last_name == "path" and mention.call or by_path[mention.path]
    end
  end

  for _, mention in ipairs(usage.mentions) do
    local calls, opener, is_loose = calls_around(mention), nil, true
    for _, call in ipairs(calls) do
      opener = opener or opens(call) and call
      is_loose = is_loose and CARRIERS[last_name(call)]
    end
    opener = opener or is_loose and blind[mention.path]

    local cooked = opener and cooked_in(usage, mention)
    if by_path[mention.path] and is_cooked(mention.text) and (calls[1] or ""):find("asset$") then
      opener, cooked = by_path[mention.path], "a " .. mention.text
    end
    if cooked then
      usage:caution(mention, (COOKED .. ", and not %s"):format(cooked, opener))
    end
  end
end
