-- Joins the window to an interface, until that quits. It sleeps whenever there is nothing to do.

local InputMethod = require("engine.runtime.input_method")
local Pacer = require("engine.runtime.pacer")
local display = require("engine.native.display")
local follow_typing = require("editor.app.text_input")
local play = require("editor.play")
local presenter = require("engine.runtime.presenter")
local safe_mode = require("editor.shell.safe_mode")
local window = require("engine.native.window")

---@class editor.Interface
---@field root editor.ui.Root
---@field quitting boolean
---@field handle fun(self, event: engine.Event)
---@field turn fun(self): boolean Says whether there is anything to draw.
---@field timeout fun(self): number
---@field title fun(self): string

--- Draws and shows a frame, and waits out the rest of it where vsync has not.
---@param root editor.ui.Root
---@param pacer engine.Pacer
---@param began number When its turn did.
local function show(root, pacer, began)
  local busy = window.clock() - began
  root:draw()
  presenter.present(began)
  root:presented({ seconds = window.clock() - began, busy = busy, withheld = presenter.withheld })

  local rate = Pacer.limit(0, true)
  pacer:begin(began, rate)
  display.sleep(pacer:remaining(window.clock(), rate))
end

---@param interface editor.Interface
return function(interface)
  local root, title, locked = interface.root, nil, false
  local input_method, pacer = InputMethod.new(), Pacer.new()
  while not interface.quitting do
    local width, height = window.size()
    if width ~= root.width or height ~= root.height then
      root:resize(width, height)
    end
    local began = window.clock()
    if interface:turn() then
      if not display.is_hidden() then
        show(root, pacer, began)
      end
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
