-- The three commands that every change to a document is made of. They are plain data, so they can
-- be written out as JSON, and each has an inverse.

local json = require("engine.core.json")

---@class editor.Command
---@field id integer Rises with each command made.
---@field op "add"|"remove"|"update"
---@field path string[] Keys from the top of the file down.
---@field value? any What an add or an update puts there.
---@field old? any What a remove or an update takes away.

local commands = {}

local INVERSES = { add = "remove", remove = "add", update = "update" }

local last_id = 0

---@param op "add"|"remove"|"update"
---@param path string[]
---@param value any
---@param old any
---@return editor.Command
local function new(op, path, value, old)
  last_id = last_id + 1
  return { id = last_id, op = op, path = path, value = json.copy(value), old = json.copy(old) }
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
    if along[depth] == nil then
      for below = #path, depth + 1, -1 do
        value = value ~= nil and { [path[below]] = value } or nil
      end
      return value ~= nil and new("add", { unpack(path, 1, depth) }, value) or nil
    end
  end

  local depth = #path
  if value ~= nil then
    return not json.equal(value, along[depth]) and new("update", path, value, along[depth]) or nil
  end
  while depth - 1 > kept and next(along[depth - 1], (next(along[depth - 1]))) == nil do
    depth = depth - 1
  end
  return new("remove", { unpack(path, 1, depth) }, nil, along[depth])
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

---@param command editor.Command
---@return editor.Command
function commands.inverse(command)
  return new(INVERSES[command.op], command.path, command.old, command.value)
end

--- The commands that turn one file's data into another's, an object at a time.
---@param from engine.SceneData
---@param to engine.SceneData
---@return editor.Command[]
function commands.between(from, to)
  local list = {}
  ---@param old table
  ---@param wanted table
  ---@param above? string
  local function compare(old, wanted, above)
    for _, side in ipairs({ old, wanted }) do
      for key in pairs(side) do
        local is_first_sight = side == old or old[key] == nil
        if
          is_first_sight
          and (above or key ~= "objects")
          and not json.equal(old[key], wanted[key])
        then
          local op = old[key] == nil and "add" or wanted[key] == nil and "remove" or "update"
          list[#list + 1] = new(op, above and { above, key } or { key }, wanted[key], old[key])
        end
      end
    end
  end
  compare(from, to)
  compare(from.objects, to.objects, "objects")
  return list
end

--- Commands on these keys of an object, or on a whole one, make sense only in the order given.
local STRUCTURAL = { parent = true, order = true, prefab = true, removed = true }

--- Notes a command's path in a tree of keys, and returns its node. Nil if an earlier command there
--- is above or below it.
---@param tree table
---@param path string[]
---@return { command?: editor.Command, below?: table }?
local function node_for(tree, path)
  local node = tree
  for _, key in ipairs(path) do
    if node.command then
      return nil
    end
    node.below = node.below or {}
    node.below[key] = node.below[key] or {}
    node = node.below[key]
  end
  return not node.below and node or nil
end

--- The same effect in fewer commands: a drag's many changes to one value become one, or none.
---@param list editor.Command[]
---@return editor.Command[]
function commands.compact(list)
  local merged, tree = {}, {}
  for _, command in ipairs(list) do
    local key = command.path[3]
    local node = key and not STRUCTURAL[key] and node_for(tree, command.path)
    if node and node.command then
      local first = node.command --[[@as editor.Command]]
      first.value = command.value
      first.op = first.old == nil and "add" or first.value == nil and "remove" or "update"
    else
      merged[#merged + 1] = command
      if node then
        node.command = command
      else
        tree = {}
      end
    end
  end

  local effective = {}
  for _, command in ipairs(merged) do
    effective[#effective + 1] = not json.equal(command.value, command.old) and command or nil
  end
  return effective
end

return commands
