-- Keeping the ids of a model's nodes when an artist exports it again.

local cooked = require("engine.native.cooked")
local json = require("engine.core.json")

--- What a .meta remembers of a node.
---@class engine.KnownNode
---@field path string Its ancestors' names and its own, joined by "/".
---@field geometry? string A hash of its vertices.
---@field order? integer How many earlier nodes have the same path.

---@param node engine.KnownNode
---@return string?
local function name_of(node)
  return node.path:match("[^/]+$")
end

--- What shows that two nodes are the same one, strongest first. An unnamed node's path says
--- little, so it counts last.
---@type (fun(node: engine.KnownNode): string?)[]
local LIKENESSES = {
  function(node)
    return node.path .. "\0" .. (node.geometry or "")
  end,
  function(node)
    return name_of(node) and node.path
  end,
  name_of,
  function(node)
    return node.geometry
  end,
  function(node)
    return node.path
  end,
}

---@param nodes { name: string, parent: integer?, geometry: string? }[]
---@param pause fun()
---@return engine.KnownNode[]
local function describe(nodes, pause)
  local described, counts = {}, {}
  for index, node in ipairs(nodes) do
    pause()
    local above = node.parent and described[node.parent].path .. "/" or ""
    local path = above .. node.name:gsub("/", "|")
    described[index] = { path = path, geometry = node.geometry, order = counts[path] }
    counts[path] = (counts[path] or 0) + 1
  end
  return described
end

--- The usable ids of a .meta's nodes, those that came last in the model first.
---@param known table<string, any>
---@return string[]
local function last_first(known)
  local ids = {}
  for id, node in pairs(known) do
    local sound = json.is_map(node) and type(node.path) == "string"
    if sound and type(node.geometry or "") == "string" and type(node.order or 0) == "number" then
      ids[#ids + 1] = id
    end
  end
  table.sort(ids, function(a, b)
    local order_a, order_b = known[a].order or 0, known[b].order or 0
    return order_a > order_b or (order_a == order_b and a > b)
  end)
  return ids
end

--- Gives each node an id: the one it had, or one that every clone would give it.
---@param nodes { name: string, parent: integer?, geometry: string? }[] Parents first.
---@param known table<string, engine.KnownNode> From the .meta.
---@param pause? fun() Called often, and may yield.
---@return string[] ids
---@return table<string, engine.KnownNode> known For the .meta.
return function(nodes, known, pause)
  pause = pause or function() end
  local described, known_ids = describe(nodes, pause), last_first(known)
  local ids, result = {}, {}

  for _, likeness in ipairs(LIKENESSES) do
    local waiting = {}
    for _, id in ipairs(known_ids) do
      pause()
      local key = not result[id] and likeness(known[id])
      if key then
        waiting[key] = waiting[key] or {}
        table.insert(waiting[key], id)
      end
    end
    for index, node in ipairs(described) do
      pause()
      local id = not ids[index] and table.remove(waiting[likeness(node)] or {})
      if id then
        ids[index], result[id] = id, node
      end
    end
  end

  for index, node in ipairs(described) do
    if not ids[index] then
      pause()
      local id = cooked.hash(node.path .. "\0" .. (node.order or 0))
      while result[id] do
        id = cooked.hash(id)
      end
      ids[index], result[id] = id, node
    end
  end
  return ids, result
end
