-- The Edit menu: undo, redo, and what can be done to the selected objects.

local editor = require("editor")
local engine = require("engine")
local looks = require("editor.plugins.common.looks")
local naming = require("editor.plugins.common.naming")
local prompt = require("editor.plugins.common.prompt")

---@return editor.Document
local function document()
  return assert(editor.shown())
end

---@return engine.Object?
local function selected()
  return editor.shown() and document().selection:primary()
end

--- The undo or the redo command.
---@param verb "Undo"|"Redo"
---@param shortcut string|string[]
---@return editor.CommandDescription
local function history_command(verb, shortcut)
  ---@return string?
  local function step()
    return (select(verb == "Undo" and 1 or 2, editor.history():step_names()))
  end
  return {
    id = "edit." .. verb:lower(),
    icon = verb:lower(),
    shortcut = shortcut,
    enabled = step,
    title = function()
      return step() and verb .. " " .. step() or verb
    end,
    run = function()
      local history = editor.history()
      history[verb:lower()](history)
    end,
  }
end

--- Does something to each selected object, as one step.
---@param verb string
---@param action fun(object: engine.Object): engine.Object?
---@return engine.Object[] results
local function for_selected(verb, action)
  local objects, results = document().selection:outermost(), {}
  local what = #objects == 1 and objects[1].name or #objects .. " objects"
  document():edit(verb .. " " .. what, function()
    for _, object in ipairs(objects) do
      results[#results + 1] = action(object)
    end
  end)
  return results
end

--- The nearest object that holds them all; nil if only the scene does.
---@param objects engine.Object[]
---@return engine.Object?
local function common_parent(objects)
  local counts = {}
  for _, object in ipairs(objects) do
    local above = object.parent
    while above do
      counts[above] = (counts[above] or 0) + 1
      if counts[above] == #objects then
        return above
      end
      above = above.parent
    end
  end
end

--- Puts objects under a new one at their middle, in the order that they have in the hierarchy.
---@param objects engine.Object[] None inside another.
---@param name string
---@return engine.Object
local function group(objects, name)
  local scene, sum, wanted = document().scene, engine.vec3.zero, {}
  for _, object in ipairs(objects) do
    sum, wanted[object] = sum + object.transform.world_position, true
  end
  local top = scene:create(name, common_parent(objects))
  top.transform.world_position = sum / #objects
  for _, object in ipairs(scene:objects()) do
    if wanted[object] then
      document():move(object, top)
    end
  end
  return top
end

--- A prefab has one top object, so several are grouped under a new one.
local function make_prefab()
  local objects = document().selection:outermost()
  local what = #objects == 1 and objects[1].name or #objects .. " objects"
  local stem = #objects == 1 and naming.stem(objects[1]) or "group"
  local name = looks.file_name(editor.assets.free_path("assets/" .. stem .. ".prefab"))

  prompt(("Make a prefab of %s in assets"):format(what), name, "Create", function(typed)
    local path = naming.path(typed, "prefab", "assets", ".prefab")
    local top = document():edit("Make prefab of " .. what, function()
      local object = objects[2] and group(objects, path:match("([^/]*)%.prefab$")) or objects[1]
      document():make_prefab(object, path)
      return object
    end)
    document().selection:set({ top })
  end)
end

---@type editor.CommandDescription[]
local COMMANDS = {
  history_command("Undo", "ctrl+z"),
  history_command("Redo", { "ctrl+shift+z", "ctrl+y" }),
  {
    id = "edit.duplicate",
    title = "Duplicate",
    icon = "content_copy",
    shortcut = "ctrl+d",
    enabled = selected,
    run = function()
      document().selection:set(for_selected("Duplicate", function(object)
        return document():duplicate(object)
      end))
    end,
  },
  {
    id = "edit.delete",
    title = "Delete",
    icon = "delete",
    shortcut = "delete",
    enabled = selected,
    run = function()
      for_selected("Delete", function(object)
        object:destroy()
      end)
    end,
  },
  {
    id = "edit.toggle",
    title = function()
      return selected() and not assert(selected()).enabled and "Enable" or "Disable"
    end,
    icon = "visibility",
    shortcut = "h",
    enabled = selected,
    run = function()
      local enabled = not assert(selected()).enabled
      for_selected(enabled and "Enable" or "Disable", function(object)
        object.enabled = enabled
      end)
    end,
  },
  {
    id = "edit.select_all",
    title = "Select All",
    shortcut = "ctrl+a",
    enabled = editor.shown,
    run = function()
      document().selection:set(document().scene:children())
    end,
  },
  {
    id = "edit.make_prefab",
    title = "Make Prefab…",
    icon = "widgets",
    enabled = function()
      return editor.window() and selected() and not document().live
    end,
    run = make_prefab,
  },
}

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for _, command in ipairs(COMMANDS) do
      ctx:command(command)
    end
    ctx:menu({ menu = "Edit", order = 30, items = { "edit.undo", "edit.redo" } })
    ctx:menu({
      menu = "Edit",
      order = 40,
      items = {
        "edit.duplicate",
        "edit.delete",
        "edit.toggle",
        "edit.select_all",
        "edit.make_prefab",
      },
    })
  end,
}
