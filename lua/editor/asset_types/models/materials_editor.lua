-- The editor of the `materials` setting: a row for each material of one model or of many.

local Binding = require("editor.document.binding")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local editor = require("editor")
local field = require("engine.assets.field")
local field_row = require("editor.plugins.common.field_row")
local model_settings = require("engine.assets.models.settings")
local parts = require("editor.assets.parts")
local uv = require("luv")

local ui = editor.ui

local READING_NANOSECONDS = 8e6

--- Of many models, only so many names are shown.
local MOST_SHARED_ROWS = 64

--- A name, and the models that have a material of it or else that replace one all the same.
---@class editor.MaterialRow
---@field name string
---@field targets { id: string }[]
---@field is_gone boolean None of them has it.

---@param binding editor.Binding
---@return editor.MaterialRow[] rows
---@return boolean is_late There are more models to be read than there was time for.
local function find_rows(binding)
  local rows, by_name, is_late = {}, {}, false
  local deadline = uv.hrtime() + READING_NANOSECONDS
  for _, target in ipairs(binding.targets) do
    local entry, replaced = database.by_id[target.id], binding.read(target)
    local own = entry and parts.of(entry, "material", deadline)
    is_late = is_late or not own and uv.hrtime() >= deadline

    local names = {}
    for index, part in ipairs(own or {}) do
      names[index], replaced[part.name] = part.name, nil
    end
    local count = #names
    for name in pairs(replaced) do
      names[#names + 1] = name
    end
    for index, name in ipairs(names) do
      if not by_name[name] then
        by_name[name] = { name = name, targets = {}, is_gone = true }
        rows[#rows + 1] = by_name[name]
      end
      table.insert(by_name[name].targets, target)
      by_name[name].is_gone = by_name[name].is_gone and own ~= nil and index > count
    end
  end
  table.sort(rows, function(a, b)
    return a.name < b.name
  end)
  return rows, is_late
end

--- A reference as it is now: the path beside an id may be one that the file has left.
---@param stored string|engine.StoredReference|false|nil
---@return engine.StoredReference?
local function current(stored)
  local reference = type(stored) == "string" and { path = stored } or stored --[[@as table?]]
  if reference then
    local entry = database.find(reference.id, reference.path) or reference
    return { id = entry.id, path = entry.path or entry.id, part = reference.part }
  end
end

---@param binding editor.Binding
---@param row editor.MaterialRow
---@return editor.ui.Widget
local function row_widget(binding, row)
  local name, count = row.name, #binding.targets
  local tooltip = row.is_gone and name .. " is no longer in the model"
    or count > 1 and ("%s, in %d of %d models"):format(name, #row.targets, count)
    or nil
  local label = row.is_gone and name .. " (gone)" or name
  local of = field.asset("material", { label = label, tooltip = tooltip })
  of.none_text = "The model's own"

  local own = Binding.new({
    id = binding.id .. "." .. name,
    step = binding.step,
    document = binding.document,
    targets = row.targets,
    read = function(target)
      return current(binding.read(target)[name])
    end,
    write = function(target, value)
      local replaced = binding.read(target)
      replaced[name] = value or nil
      binding.write(target, replaced)
    end,
  })
  return field_row(of, own, nil, true)
end

---@param binding editor.Binding
---@return editor.ui.Widget
local function extract_button(binding)
  ---@param button editor.ui.Widget
  local function extract(button)
    local paths, root = {}, button.root
    for _, target in ipairs(binding.targets) do
      paths[#paths + 1] = (assets.entry(target.id) or {}).path
    end
    editor.assets.extract_materials(paths, nil, function(made)
      local text = made[2]
          and ("Extracted %d materials to %s"):format(#made, made[1]:match("(.*)/"))
        or made[1] and "Extracted " .. made[1]
      root:toast(text or "Every material has been replaced already")
    end)
  end

  return ui.row({
    ui.button({
      id = binding.id .. ".extract",
      text = "Extract Materials",
      icon = "unarchive",
      tooltip = "Make a file of each that is not replaced yet, and replace it with that",
      on_click = extract,
    }),
  })
end

---@param _ engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
local function create(_, binding)
  local rows, holder
  holder = ui.column({
    gap = 4,
    key = function()
      local is_late
      rows, is_late = find_rows(binding)
      if is_late and holder and holder.root then
        holder.root:after(0, function() end)
      end
      local shape = {}
      for index, row in ipairs(rows) do
        shape[index] = ("%s %d %s"):format(row.name, #row.targets, row.is_gone)
      end
      return table.concat(shape, "\0")
    end,
    build = function()
      local widgets, most = {}, binding.targets[2] and MOST_SHARED_ROWS or #rows
      for index = 1, math.min(#rows, most) do
        widgets[index] = row_widget(binding, rows[index])
      end
      if not rows[1] then
        return ui.label({ text = "None", color = "text_faint" })
      elseif #rows > most then
        local text = ("%d more show with fewer models"):format(#rows - most)
        widgets[#widgets + 1] = ui.label({ text = text, color = "text_faint" })
      end
      widgets[#widgets + 1] = extract_button(binding)
      return widgets
    end,
  })
  return holder
end

return {
  kind = "map",
  wide = true,
  create = create,
  ---@param of engine.Field
  ---@return boolean
  matches = function(of)
    return of == model_settings.schema.by_name.materials
  end,
}
