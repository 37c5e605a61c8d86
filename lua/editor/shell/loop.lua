-- Joins the window to an interface, until that quits. It sleeps whenever there is nothing to do.

local InputMethod = require("engine.input.input_method")
local follow_typing = require("editor.shell.text_input")
local play = require("editor.play")
local safe_mode = require("editor.shell.safe_mode")
local window = require("engine.native.window")

---@class editor.Interface
---@field root editor.ui.Root
---@field quitting boolean
---@field handle fun(self, event: engine.Event)
---@field turn fun(self): boolean Says whether there is anything to draw.
---@field timeout fun(self): number
---@field title fun(self): string

---@param interface editor.Interface
return function(interface)
  local root, title, locked = interface.root, nil, false
  local input_method = InputMethod.new()
  while not interface.quitting do
    local width, height = window.size()
    if width ~= root.width or height ~= root.height then
      root:resize(width, height)
    end
    if interface:turn() then
      root:draw()
      window.swap()
      safe_mode.started()
    end

    if interface:title() ~= title then
      title = interface:title()
      window.set_title(title)
    end
    local wanted = play.wants_cursor() and root.focused ~= nil and root.focused.props.id == "game"
    if wanted ~= locked then
      locked = wanted
      window.lock_cursor(locked)
    end
    window.set_cursor(root:cursor())
    follow_typing(input_method, root)

    local event = window.poll(interface:timeout())
    while event do
      input_method:hear(event)
      interface:handle(event)
      event = window.poll()
    end
  end
  input_method:follow(nil)
end
