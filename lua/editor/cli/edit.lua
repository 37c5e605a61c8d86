-- `lluna [PROJECT]`: the editor.

local App = require("editor.app")
local Launcher = require("editor.launcher")
local appearance = require("editor.shell.appearance")
local log = require("engine.core.log")
local loop = require("editor.app.loop")
local project = require("engine.runtime.project")
local recent = require("editor.shell.recent")
local safe_mode = require("editor.shell.safe_mode")
local settings = require("editor.shell.settings")
local stubs = require("editor.stubs")
local tasks = require("editor.core.tasks")
local window = require("engine.native.window")
local workspace = require("editor.shell.workspace")

require("editor.built_in")

local WIDTH, HEIGHT = 1280, 720

---@return editor.ui.RootOptions
local function root_options()
  local width, height = window.size()
  return { width = width, height = height, scale = appearance.scale() }
end

---@param folder? string
---@param safely? boolean
---@return true? ok
---@return string? problem
local function edit(folder, safely)
  local ok, problem = true, nil ---@type any, string?
  if folder then
    ok, problem = project.read_settings(folder)
  end
  if not ok then
    return nil, problem
  end

  settings.load()
  ok, problem = window.open({
    title = "Lluna",
    width = WIDTH,
    height = HEIGHT,
    least_scale = math.max(1, appearance.scale()),
    vsync = true,
  })
  if not ok then
    return nil, "lluna: " .. problem
  end

  if not folder then
    local launcher = Launcher.new(root_options())
    loop(launcher)
    launcher.root:destroy()
    folder = launcher.chosen
  end
  if not folder then
    return true
  end

  stubs.refresh(folder)
  safe_mode.begin(folder, safely)
  tasks.take_turns = true -- Plugins' imports that are due must not keep the editor from showing.
  ok, problem = workspace.open_project(folder)
  if ok then
    recent.add(project.root)
    local app = App.new(root_options())
    loop(app --[[@as editor.Interface]])
    app:close()
    workspace.close_project()
  end
  safe_mode.started()
  return ok, problem
end

---@param options { project?: string, safe_mode?: boolean }
---@return integer status
return function(options)
  local ok, problem = edit(options.project, options.safe_mode)
  if not ok then
    log.error(problem --[[@as string]])
  end
  return ok and 0 or 1
end
