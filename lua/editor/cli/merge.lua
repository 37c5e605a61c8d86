-- `lluna merge`: git's merge driver for a project's JSON files.

local file = require("engine.scene.file")
local files = require("engine.files")
local formats = require("engine.formats")
local json = require("engine.json")
local log = require("engine.log")
local merge = require("editor.document.merge")

-- For the formats that it defines.
require("engine.project")

local SIDES = { "base", "ours", "theirs" }

--- How to read, merge and write one kind of file.
---@class editor.MergeMethod
---@field decode fun(text: string, name: string): any, string?
---@field merge fun(base: any, ours: any, theirs: any): any, editor.Conflict[]
---@field encode fun(data: any): string

--- Goes by what the files say they are, as git gives them temporary names.
---@param texts table<string, string>
---@param path string
---@return editor.MergeMethod
local function method_for(texts, path)
  local format, has_objects
  for _, side in ipairs(SIDES) do
    local data = json.decode(texts[side], path)
    if json.is_map(data) then
      format, has_objects = format or formats.all[data.format], has_objects or data.objects
    end
  end
  format = format or has_objects and file.format_of(path)
  if not format then
    return { decode = json.decode, merge = merge.data, encode = json.encode }
  end

  local is_scene = format.name == "scene" or format.name == "prefab"
  return {
    decode = function(text, name)
      return format:decode(text, name)
    end,
    merge = is_scene and merge.scenes or merge.data,
    encode = function(data)
      return format:encode(data)
    end,
  }
end

---@param problem string
---@return integer status
local function refuse(problem)
  log.error(problem .. "; nothing was merged")
  return 1
end

---@param options { base: string, ours: string, theirs: string, path?: string }
---@return integer status
return function(options)
  local texts, data, path = {}, {}, options.path or options.ours
  for _, side in ipairs(SIDES) do
    local text, cause = files.read(options[side])
    if not text then
      return refuse(("%s: %s"):format(options[side], cause))
    end
    -- The base is empty when both sides added the file.
    texts[side] = side == "base" and text == "" and "{}" or text
  end

  local method = method_for(texts, path)
  for _, side in ipairs(SIDES) do
    local problem
    data[side], problem = method.decode(texts[side], options.path or options[side])
    if problem then
      return refuse(("%s (in %s)"):format(problem, side))
    end
  end

  local merged, conflicts = method.merge(data.base, data.ours, data.theirs)
  local text = texts.ours
  if not json.equal(merged, data.ours) then
    text = json.equal(merged, data.theirs) and texts.theirs or method.encode(merged)
    local ok, cause = files.write(options.ours, text)
    if not ok then
      return refuse(("%s: cannot save: %s"):format(path, cause))
    end
  end

  for _, conflict in ipairs(conflicts) do
    log.error(
      ("%s:%d: conflict: %s"):format(path, json.line_of(text, conflict.keys), conflict.cause)
    )
  end
  return conflicts[1] and 1 or 0
end
