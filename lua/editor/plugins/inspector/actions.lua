-- The menu of a section of the inspector: reset, copy, paste, move and remove.

local editor = require("editor")
local overrides = require("editor.plugins.inspector.overrides")

--- The values last copied, and the name of their type.
---@type { type: string, values: table<string, any> }?
local copied

--- Assets go by their paths, so that they cross between documents and the running game.
---@param field engine.Field
---@param value any
---@return any
local function portable(field, value)
  if field.asset_kind then
    return value and value.path
  end
  return value
end

---@param document editor.Document
---@param targets any[]
local function copy(document, targets)
  local of = editor.type_of(targets[1])
  copied = { type = of.name, values = {} }
  for _, field in ipairs(of.fields) do
    copied.values[field.name] = portable(field, editor.bind(document, targets, field.name):get())
  end
end

--- A value that cannot be taken here, such as an object of another scene, is left as it is.
---@param document editor.Document
---@param targets any[]
---@param verb string
---@param value_of fun(field: engine.Field): any
local function fill(document, targets, verb, value_of)
  local of = editor.type_of(targets[1])
  document:edit(verb .. " " .. of.name, function()
    for _, field in ipairs(of.fields) do
      local binding = editor.bind(document, targets, field.name)
      local ok, problem = pcall(binding.set, binding, value_of(field))
      if not ok then
        assert(editor.window()):toast(tostring(problem), { level = "warning" })
      end
    end
  end)
end

---@param document editor.Document
---@param components engine.Component[]
---@param by 1|-1
---@return table item
local function move_item(document, components, by)
  local all, neighbour = components[1].object:components(), nil
  for index, each in ipairs(all) do
    neighbour = each == components[1] and all[index + by] or neighbour
  end
  return {
    text = by < 0 and "Move Up" or "Move Down",
    icon = by < 0 and "arrow_upward" or "arrow_downward",
    enabled = neighbour ~= nil and #components == 1 and not document.live,
    run = function()
      document:swap_components(components[1], neighbour --[[@as engine.Component]])
    end,
  }
end

---@param document editor.Document
---@param targets any[] Components of one type, or transforms.
---@return table[] items
return function(document, targets)
  local of = editor.type_of(targets[1])
  ---@type any[]
  local items = {
    {
      text = "Reset",
      icon = "restart_alt",
      run = function()
        fill(document, targets, "Reset", function(field)
          return portable(field, field:initial())
        end)
      end,
    },
    {
      text = "Copy Values",
      icon = "content_copy",
      run = function()
        copy(document, targets)
      end,
    },
    {
      text = "Paste Values",
      icon = "content_paste",
      enabled = copied ~= nil and copied.type == of.name,
      run = function()
        fill(document, targets, "Paste", function(field)
          return assert(copied).values[field.name]
        end)
      end,
    },
  }
  if of.name == "Transform" then
    return items
  end

  local function remove()
    document:edit("Remove " .. of.name, function()
      for _, component in ipairs(targets) do
        component.object:remove(component)
      end
    end)
  end
  local function launch()
    editor.assets.launch(of.path)
  end
  for _, group in ipairs({
    { "-", move_item(document, targets, -1), move_item(document, targets, 1) },
    overrides(document, targets[1].object, targets).items(),
    of.path and { "-", { text = "Edit Script", icon = "open_in_new", run = launch } } or {},
    { "-", { text = "Remove", icon = "delete", run = remove } },
  }) do
    for _, item in ipairs(group) do
      items[#items + 1] = item
    end
  end
  return items
end
