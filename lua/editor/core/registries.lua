-- Everything that plugins have added to the editor.

local Registry = require("editor.core.registry")

return {
  commands = Registry.new(),
  keys = Registry.new(),
  menus = Registry.new(),
  toolbar = Registry.new(),
  panels = Registry.new(),
  inspectors = Registry.new(),
  field_editors = Registry.new(),
  tools = Registry.new(),
  gizmos = Registry.new(),
  asset_types = Registry.new(),
  themes = Registry.new(),
  export_steps = Registry.new(),
  settings = Registry.new(),
  listeners = Registry.new(),
}
