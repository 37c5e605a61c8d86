-- Says which members are public, of the classes that have some for Lluna's own use. Every other
-- class that the API hands out is public whole, but for what is private or starts with "_".

local WIDGET = "editor.ui.Widget"

--- By class, its public members, which it may inherit, and the parent that scripts see.
---@type table<string, { [1]: string, parent?: string }>
local PUBLIC = {
  ["engine.Field"] = {
    "kind name default rank choices asset_kind item schema schema_of is_rect initial decode",
    parent = "engine.FieldOptions",
  },
  ["engine.Lines"] = { "add" },
  ["engine.Random"] = { "number integer pick shuffle direction" },
  ["engine.Schema"] = { "fields" },
  ["engine.View"] = {
    [[position rotation orthographic field_of_view size near far clear_color background camera
    buffer width height axes pixel_size project ray unproject view_matrix projection_matrix]],
  },

  ["editor.Binding"] = { "id document targets whole get shared set part props" },
  ["editor.CheckedFile"] = { "path text fail warn" },
  ["editor.CommandDescription"] = { "id title run enabled checked shortcut icon" },
  ["editor.Document"] = {
    [[path scene selection live source begin edit undo redo step_names steps revision modified save
    changed_on_disk reload move duplicate copy paste swap_components overrides pin revert
    make_prefab instance_of missing_components preview draw_gizmos moves_since]],
    parent = "editor.Undoable",
  },
  ["editor.FileHistory"] = { "touched undo redo step_names steps", parent = "editor.Undoable" },
  ["editor.SettingsEditor"] = {
    "get is_default begin edit bind undo redo step_names",
    parent = "editor.Undoable",
  },
  ["editor.Sheet"] = { "id kind base fields is_set get begin set revert bind" },

  [WIDGET] = {
    "[string] props children parent root rect set append set_children detach find redraw",
  },
  ["editor.ui.CodeBuffer"] = {
    [[lines caret anchor version on_replace text place select range between selected replace insert
    set_text undo can_undo matches find]],
  },
  ["editor.ui.Custom"] = { "pixel_size", parent = WIDGET },
  ["editor.ui.Dock"] = {
    "add remove show hide is_shown focus_panel focus_next layout set_layout",
    parent = WIDGET,
  },
  ["editor.ui.Layer"] = { "widget close" },
  ["editor.ui.LayerOptions"] = { "anchor modal on_close" },
  ["editor.ui.List"] = { "reveal rename", parent = WIDGET },
  ["editor.ui.Menu"] = { "", parent = WIDGET },
  ["editor.ui.Painter"] = {
    [[scale clipped fill border shadow gradient line circle polygon texture target measure text
    icon]],
  },
  ["editor.ui.Pointer"] = { "captured" },
  ["editor.ui.Root"] = {
    [[rect scale theme focused clipboard pointer call refresh focus after find locate popup
    choose_files dialog menu pick toast]],
  },
  ["editor.ui.TextField"] = { "halves fill", parent = WIDGET },
  ["editor.ui.Tree"] = { "expand", parent = "editor.ui.List" },
  ["editor.ui.Viewport"] = { "view stats render objects_in rects", parent = "editor.ui.Custom" },
}

--- Finds a field's line or a method, in a class or else its ancestors.
---@param declared table<string, editor.Declaration>
---@param class string
---@param name string
---@return string|editor.Signature|nil
local function find_member(declared, class, name)
  for _, method in ipairs(declared[class].methods) do
    if method.name == name then
      return method
    end
  end

  local parent
  for _, line in ipairs(declared[class].comment) do
    if line:match("^%-%-%-@field ([^%s?]+)") == name then
      return line
    end
    parent = parent or line:match("^%-%-%-@class %S+: (%S+)")
  end
  return parent and find_member(declared, parent, name)
end

--- Leaves only the public members in the declarations of those classes.
---@param declared table<string, editor.Declaration>
return function(declared)
  local narrowed = {}
  for class, public in pairs(PUBLIC) do
    local parent = public.parent and ": " .. public.parent or ""
    local comment, methods = { "---@class " .. class .. parent }, {}
    for name in public[1]:gmatch("%S+") do
      local member = assert(find_member(declared, class, name), class .. " has no " .. name)
      table.insert(type(member) == "string" and comment or methods, member)
    end
    narrowed[class] = { comment = comment, methods = methods }
  end

  for class, declaration in pairs(narrowed) do
    declared[class] = declaration
  end
end
