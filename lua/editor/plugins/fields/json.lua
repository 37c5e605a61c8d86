-- The editor of any plain data: a row for each value in it, and one for it all as JSON.

local editor = require("editor")
local engine = require("engine")
local field_row = require("editor.plugins.common.field_row")

local ui = editor.ui

local MOST_ROWS = 64

--- Lists the numbers, strings and booleans in a value, each with the keys that lead to it.
---@param value any
---@param keys (string|integer)[]
---@param leaves { keys: (string|integer)[], label: string, kind: string }[]
---@return table[] leaves
local function list_leaves(value, keys, leaves)
  if type(value) ~= "table" then
    leaves[#leaves + 1] = { keys = keys, label = table.concat(keys, "."), kind = type(value) }
    return leaves
  end

  local own = {}
  for key in pairs(value) do
    own[#own + 1] = key
  end
  table.sort(own)
  for _, key in ipairs(own) do
    if #leaves <= MOST_ROWS then
      local path = { unpack(keys) }
      path[#path + 1] = key
      list_leaves(value[key], path, leaves)
    end
  end
  return leaves
end

---@param leaf table
---@param binding editor.Binding
---@return editor.ui.Widget
local function row(leaf, binding)
  for _, key in ipairs(leaf.keys) do
    binding = binding:part(key, function(whole)
      if type(whole) == "table" then
        return whole[key]
      end
    end, function(whole, value)
      whole[key] = value
      return whole
    end)
  end
  local field = engine.field[leaf.kind](nil, { label = leaf.label, tooltip = leaf.label })
  return field_row(field, binding, nil, true)
end

---@param field engine.JsonField
---@param binding editor.Binding
---@return editor.ui.Widget
local function text_row(field, binding)
  local text = binding:part("$json", field.to_text, function(_, typed)
    return field.from_text(typed)
  end)
  local tooltip = "All of it. Edit this to add or remove a key"
  return field_row(
    engine.field.string("{}", { label = "As JSON", tooltip = tooltip }),
    text,
    nil,
    true
  )
end

---@param field engine.JsonField
---@param binding editor.Binding
---@return editor.ui.Widget
return function(field, binding)
  local shape = binding:part(nil, function(value)
    local parts = {}
    for index, leaf in ipairs(list_leaves(value, {}, {})) do
      parts[index] = table.concat(leaf.keys, "\0") .. "\0" .. leaf.kind
    end
    return table.concat(parts, "\n")
  end, error)

  return ui.column({
    gap = 4,
    key = function()
      return shape:shared() or false
    end,
    build = function(shared)
      if not shared then
        return ui.label({ text = "The selected objects differ", color = "text_faint" })
      end
      local rows = {}
      for index, leaf in ipairs(list_leaves(binding:get(), {}, {})) do
        rows[index] = index <= MOST_ROWS and row(leaf, binding)
          or ui.label({ text = "and more", color = "text_faint" })
      end
      rows[#rows + 1] = text_row(field, binding)
      return rows
    end,
  })
end
