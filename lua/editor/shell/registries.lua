-- Everything that plugins have added to the editor.

local Registry = require("editor.shell.registry")

return {
  commands = Registry.new(),
  menus = Registry.new(),
  toolbar = Registry.new(),
  panels = Registry.new(),
  inspectors = Registry.new(),
  field_editors = Registry.new(),
  settings = Registry.new(),
  listeners = Registry.new(),
}
