-- The three commands that every change to a document is made of. They are plain data, so they can
-- be written out as JSON, and each has an inverse.

local json = require("engine.core.json")

---@class editor.Command
---@field op "add"|"remove"|"update"
---@field path string[] Keys from the top of the file down.
---@field value? any What an add or an update puts there.
---@field old? any What a remove or an update takes away.

--- What a scene's step did to a prefab's file. It stands among the step's commands.
---@class editor.PrefabChange
---@field id string
---@field path string
---@field old? string The file's text before; nil if the step made it.
---@field new string

local commands = {}

local is_map = json.is_map

---@param path string[]
---@param value any
---@param old any
---@return editor.Command
local function new(path, value, old)
  local op = old == nil and "add" or value == nil and "remove" or "update"
  return { op = op, path = path, value = json.copy(value), old = json.copy(old) }
end

--- The command that leaves `value` at `path`, or nothing for nil; nil if that is so already. Tables
--- on the way are made as needed, and go when left empty, except for the first `kept` of them.
---@param data table
---@param path string[]
---@param value any
---@param kept integer
---@return editor.Command?
function commands.put(data, path, value, kept)
  local along = { [0] = data }
  for depth, key in ipairs(path) do
    along[depth] = along[depth - 1][key]
    if along[depth] == nil or depth < #path and not is_map(along[depth]) then
      for below = #path, depth + 1, -1 do
        value = value ~= nil and { [path[below]] = value } or nil
      end
      return value ~= nil and new({ unpack(path, 1, depth) }, value, along[depth]) or nil
    end
  end

  local depth = #path
  if value ~= nil then
    return not json.equal(value, along[depth]) and new(path, value, along[depth]) or nil
  end
  while depth - 1 > kept and next(along[depth - 1], (next(along[depth - 1]))) == nil do
    depth = depth - 1
  end
  return new({ unpack(path, 1, depth) }, nil, along[depth])
end

---@param data table
---@param command editor.Command
function commands.apply(data, command)
  local path = command.path
  for depth = 1, #path - 1 do
    data = data[path[depth]]
  end
  data[path[#path]] = json.copy(command.value)
end

--- Iterates over a step's changes: as they are, or last first with each command's inverse.
---@param changes table[]
---@param forwards boolean
---@return fun(): any
function commands.each(changes, forwards)
  local index = forwards and 0 or #changes + 1
  return function()
    index = index + (forwards and 1 or -1)
    local change = changes[index]
    local is_inverted = change and change.op and not forwards
    return is_inverted and new(change.path, change.old, change.value) or change
  end
end

--- The commands that turn one file's data into another's: a key, or a scene's object, at a time.
---@param from table
---@param to table
---@return editor.Command[]
function commands.between(from, to)
  local list = {}
  ---@param old table
  ---@param wanted table
  ---@param above? string
  local function compare(old, wanted, above)
    for _, side in ipairs({ old, wanted }) do
      for key in pairs(side) do
        local was, now = old[key], wanted[key]
        local is_first_visit = side == old or was == nil
        if is_first_visit and not above and key == "objects" and is_map(was) and is_map(now) then
          compare(was, now, key)
        elseif is_first_visit and not json.equal(was, now) then
          list[#list + 1] = new(above and { above, key } or { key }, now, was)
        end
      end
    end
  end
  compare(from, to)
  return list
end

--- Commands on these keys of an object, or on a whole one, make sense only in the order given.
local STRUCTURAL = { parent = true, order = true, prefab = true, removed = true }

--- Notes a command's path in a tree of keys, and returns its node. Nil if an earlier command there
--- is above or below it.
---@param tree table
---@param path string[]
---@return { index?: integer, below?: table }?
local function node_for(tree, path)
  local node = tree
  for _, key in ipairs(path) do
    if node.index then
      return nil
    end
    node.below = node.below or {}
    node.below[key] = node.below[key] or {}
    node = node.below[key]
  end
  return not node.below and node or nil
end

--- The same effect in fewer commands: a drag's many changes to one value become one, or none.
--- Changes to prefabs' files come first, as the commands may need them.
---@param list (editor.Command|editor.PrefabChange)[]
---@return (editor.Command|editor.PrefabChange)[]
function commands.compact(list)
  local prefabs, merged, tree = {}, {}, {}
  for _, change in ipairs(list) do
    local command, path =
      change, --[[@as editor.Command]]
      change.path --[=[@as string[]]=]
    local is_structural = path[1] == "objects" and (not path[3] or STRUCTURAL[path[3]])
    local node = command.op and not is_structural and node_for(tree, path)
    if not command.op then
      prefabs[#prefabs + 1] = change
    elseif node and node.index then
      merged[node.index] = new(path, command.value, merged[node.index].old)
    else
      merged[#merged + 1] = command
      if node then
        node.index = #merged
      else
        tree = {}
      end
    end
  end

  local effective, count = prefabs, #prefabs
  for _, command in ipairs(merged) do
    effective[#effective + 1] = not json.equal(command.value, command.old) and command or nil
  end
  return #effective > count and effective or {}
end

return commands
