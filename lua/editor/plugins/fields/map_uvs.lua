-- The editor of a material's `map_uvs`: for each map that it has, a switch, and under that its UVs.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

--- Switching it on changes nothing yet: the map starts with the material's own transform.
---@param map engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
local function switch(map, binding)
  local function read(entries)
    return entries[map.name] and true or false
  end
  local function write(entries, on)
    local material = binding.whole:get()
    local usual =
      { scale = material.uv_scale, offset = material.uv_offset, rotation = material.uv_rotation }
    entries[map.name] = on and (entries[map.name] or usual) or nil
    return entries
  end
  return ui.checkbox(binding:part(map.name .. ".own", read, write):props({
    text = looks.label(map) .. " has its own",
    tooltip = "Gives this map a UV set and a transform of its own",
  }))
end

---@param map engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
local function entry(map, binding)
  local function read(entries)
    return entries[map.name] or map:initial()
  end
  local function write(entries, uvs)
    entries[map.name] = uvs
    return entries
  end
  return (editor.field_widget(map, binding:part(map.name, read, write)))
end

---@param field engine.Field
---@param binding editor.Binding A part of the binding of the material.
---@return editor.ui.Widget
return function(field, binding)
  local maps = assert(field.schema).fields

  return ui.column({
    gap = 4,
    key = function()
      local entries, material, states = binding:get(), binding.whole:get(), {}
      for index, map in ipairs(maps) do
        states[index] = entries[map.name] and "own" or material[map.name] and "usual" or "none"
      end
      return table.concat(states, " ")
    end,
    build = function()
      local entries, material, rows = binding:get(), binding.whole:get(), {}
      for _, map in ipairs(maps) do
        rows[#rows + 1] = (entries[map.name] or material[map.name]) and switch(map, binding) or nil
        rows[#rows + 1] = entries[map.name] and entry(map, binding) or nil
      end
      return rows[1] and rows or ui.label({ text = "It has no maps", color = "text_faint" })
    end,
  })
end
