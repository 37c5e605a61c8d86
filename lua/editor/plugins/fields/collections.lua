-- Editors for arrays, maps and records, made of the editors of their items.

local editor = require("editor")
local field_row = require("editor.plugins.common.field_row")

local ui = editor.ui

local collections = {}

local KEY_WIDTH = 80

--- A binding's value is a copy, so it can be changed in place and given back.
---@param binding editor.Binding
---@param key string|integer
---@param keeps_place boolean An empty reference is false, not nil.
---@return editor.Binding
local function member(binding, key, keeps_place)
  return binding:part(key, function(whole)
    return whole[key]
  end, function(whole, value)
    whole[key] = value
    if value == nil and keeps_place then
      whole[key] = false
    end
    return whole
  end)
end

---@param binding editor.Binding
---@param change fun(items: table)
local function reshape(binding, change)
  local function replace(items)
    change(items)
    return items
  end
  binding:part(nil, error, replace):set(true)
end

---@param items table
---@return (string|integer)[]
local function keys_of(items)
  local keys = {}
  for key in pairs(items) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@class editor.CollectionKind
---@field head fun(binding: editor.Binding, key: any): editor.ui.Widget Shows an item's key.
---@field new_key fun(items: table): any
---@field remove fun(items: table, key: any)

---@param kind editor.CollectionKind
---@param item engine.Field
---@param binding editor.Binding
---@param key string|integer
---@return editor.ui.Widget
local function item_row(kind, item, binding, key)
  local remove = ui.button({
    id = ("%s.%s.remove"):format(binding.id, key),
    icon = "close",
    flat = true,
    tooltip = "Remove",
    on_click = function()
      reshape(binding, function(items)
        kind.remove(items, key)
      end)
    end,
  })
  local widget = editor.field_widget(item, member(binding, key, true))
  return ui.row({ gap = 4, kind.head(binding, key), ui.column({ grow = 1, widget }), remove })
end

---@param kind editor.CollectionKind
---@return fun(field: engine.Field, binding: editor.Binding): editor.ui.Widget
local function collection(kind)
  return function(field, binding)
    local item = assert(field.item)
    local shape = binding:part(nil, function(items)
      return table.concat(keys_of(items), "\0")
    end, error)

    local function add()
      reshape(binding, function(items)
        items[kind.new_key(items)] = item:initial() or false
      end)
    end

    return ui.column({
      gap = 4,
      key = function()
        return shape:shared() or false
      end,
      build = function(shared)
        if not shared then
          return ui.label({ text = "The selected ones differ", color = "text_faint" })
        end
        local rows = {}
        for index, key in ipairs(keys_of(binding:get())) do
          rows[index] = item_row(kind, item, binding, key)
        end
        local button = { id = binding.id .. ".add", text = "Add", icon = "add", on_click = add }
        rows[#rows + 1] = ui.row({ ui.button(button) })
        return rows
      end,
    })
  end
end

collections.array = collection({
  head = function(_, index)
    return ui.label({ text = tostring(index), color = "text_faint", width = 20 })
  end,
  new_key = function(items)
    return #items + 1
  end,
  remove = table.remove,
})

collections.map = collection({
  head = function(binding, key)
    return ui.text_field({
      id = ("%s.%s.key"):format(binding.id, key),
      width = KEY_WIDTH,
      value = function()
        return key
      end,
      on_commit = function(renamed)
        reshape(binding, function(items)
          if items[renamed] ~= nil then
            error(("there is a key '%s' already"):format(renamed), 0)
          end
          items[renamed], items[key] = items[key], nil
        end)
      end,
    })
  end,
  new_key = function(items)
    local number = 1
    while items["key" .. number] ~= nil do
      number = number + 1
    end
    return "key" .. number
  end,
  remove = function(items, key)
    items[key] = nil
  end,
})

---@param field engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
function collections.record(field, binding)
  local rows = { gap = 4 }
  for _, each in ipairs(field.schema.fields) do
    rows[#rows + 1] = not each.hidden
        and field_row(each, member(binding, each.name, false), nil, true)
      or nil
  end
  return ui.column(rows)
end

---@param field engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
function collections.rect(field, binding)
  local widgets = {}
  for index, part in ipairs(field.schema.fields) do
    widgets[index] = ui.number_field(member(binding, part.name, false):props({
      grow = 1,
      axis = index <= 2 and part.name or nil,
      unit = index > 2 and (index == 3 and "wide" or "high") or nil,
      min = part.min,
      step = field.step,
    }))
  end
  local x, y, width, height = unpack(widgets)
  return ui.column({ gap = 4, ui.row({ gap = 4, x, y }), ui.row({ gap = 4, width, height }) })
end

return collections
