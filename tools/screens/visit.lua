-- One run of the editor, offscreen, that is driven by input and photographed.

local App = require("editor.app")
local Launcher = require("editor.launcher")
local canvas = require("engine.native.canvas")
local driver = require("spec.support.ui")
local files = require("engine.core.files")
local log = require("engine.core.log")
local rect = require("editor.ui.rect")
local render = require("engine.native.render")
local settings = require("editor.shell.settings")
local templates = require("editor.launcher.templates")
local uv = require("luv")
local window = require("engine.native.window")
local workspace = require("editor.shell.workspace")

require("editor.built_in")

---@class screens.Visit
---@field size { name: string, width: integer, height: integer, scale: number }
---@field folder string The project's.
---@field count integer Of the pictures taken.
---@field user any The driver of spec/support/ui.lua.
---@field root editor.ui.Root
---@field private prefix string
---@field private skipped number Seconds by which the interface's clock is ahead.
---@field private problem? string The first error in a widget's callback or binding.
---@field private target integer
---@field private shown? editor.App|editor.Launcher
local Visit = {}
Visit.__index = Visit

local MARGIN = 12
local MOST_TURNS = 400

---@param size table
---@param folder string
---@param prefix string What its pictures' paths start with.
---@return screens.Visit
function Visit.new(size, folder, prefix)
  assert(templates.create(folder, "sample"))
  files.make_folders(files.folder(prefix))
  log.to_terminal = false
  local target = render.create_target(size.width, size.height)
  return setmetatable(
    { size = size, folder = folder, prefix = prefix, target = target, count = 0, skipped = 0 },
    Visit
  )
end

---@param path string Within the project.
---@param text string
function Visit:write(path, text)
  assert(files.write(self.folder .. "/" .. path, text, { disposable = true }))
end

---@private
---@param class editor.App|editor.Launcher
function Visit:show(class)
  local shown = class.new({
    width = self.size.width,
    height = self.size.height,
    scale = self.size.scale,
    clock = function()
      return window.clock() + self.skipped
    end,
  })
  self.shown, self.root = shown, shown.root
  shown.root.on_error = function(problem)
    self.problem = self.problem or tostring(problem)
  end
  self.user = driver.attach({
    scale = self.size.scale,
    dispatch = function(_, event)
      shown:handle(event)
      shown:turn()
    end,
    locate = function(_, id, part)
      shown:turn()
      self:reveal(id)
      return shown.root:locate(id, part)
    end,
  })
  self:settle()
end

function Visit:open_editor()
  assert(workspace.open_project(self.folder))
  self:show(App)
end

function Visit:open_launcher()
  settings.load()
  self:show(Launcher)
end

--- Scrolls a widget into view.
---@param id string
function Visit:reveal(id)
  local widget = self.root:find(id)
  local ancestor = widget and widget.parent
  while ancestor do
    self.root:send(ancestor, "scroll_to", widget.rect)
    ancestor = ancestor.parent
  end
end

---@param count integer
function Visit:turns(count)
  for _ = 1, count do
    if assert(self.shown):turn() then
      self.root:draw(self.target)
    end
  end
end

--- Waits for imports and thumbnails.
function Visit:settle()
  for _ = 1, MOST_TURNS do
    self:turns(1)
    local app = self.shown --[[@as editor.App]]
    if not (app.import or app.animating) then
      return
    end
    uv.sleep(10)
  end
end

--- Lets the interface's time pass at once.
---@param seconds number
function Visit:skip(seconds)
  self.skipped = self.skipped + seconds
  self:turns(1)
end

--- Saves a picture of the whole window, or of a part.
---@param name string
---@param area? editor.ui.Rect
function Visit:picture(name, area)
  self:settle()
  self.root:draw(self.target)
  assert(not self.problem, self.problem)
  area = rect.intersection(area or self.root.rect, self.root.rect)

  local size, floor = self.size, math.floor
  local part = render.create_target(floor(area.width * size.scale), floor(area.height * size.scale))
  canvas.begin(part)
  canvas.target(
    self.target,
    -floor(area.x * size.scale),
    -floor(area.y * size.scale),
    size.width,
    size.height
  )
  canvas.finish()
  self.count = self.count + 1
  local path = ("%s-%02d-%s.png"):format(self.prefix, self.count, name:lower():gsub("%W+", "_"))
  assert(render.save_png(part, path))
  render.destroy_target(part)
end

--- Saves a picture of a panel with its tabs.
---@param id string
---@param name? string
function Visit:panel(id, name)
  self:turns(1)
  local dock = self.root:find("dock")
  dock:show(id)
  self:settle()
  local tab = assert(dock:locate(id), id)
  self:picture(name or id, rect.inset(rect.union(dock.panels[id].rect, tab), -2))
end

--- Saves a picture of the pop-ups that are open.
---@param name string
function Visit:look(name)
  self:turns(1)
  local area
  for _, layer in ipairs(self.root.layers.stack) do
    area = area and rect.union(area, layer.widget.rect) or layer.widget.rect
  end
  self:picture(name, rect.inset(assert(area, name .. " did not open"), -MARGIN))
end

--- As `look`, and then closes them.
---@param name string
function Visit:popup(name)
  self:look(name)
  self:dismiss()
end

function Visit:dismiss()
  local stack = self.root.layers.stack
  while stack[1] do
    stack[#stack]:close(true)
  end
end

--- Saves a picture of what a click opens.
---@param name string
---@param id string
---@param part? any
---@param button? "left"|"right"
function Visit:opened_by(name, id, part, button)
  self.user:click(id, part, { button = button })
  self:popup(name)
end

function Visit:close()
  local shown = self.shown
  if shown and shown == App.current then
    shown:close()
    workspace.close_project()
  elseif shown then
    shown.root:destroy()
  end
  render.destroy_target(self.target)
  files.remove(self.folder)
  files.remove(settings.path())
end

return Visit
