-- `lluna [PROJECT]`: the editor.

local App = require("editor.shell.app")
local Launcher = require("editor.shell.launcher")
local log = require("engine.log")
local loop = require("editor.shell.loop")
local project = require("engine.project")
local window = require("engine.native.window")
local workspace = require("editor.shell.workspace")

local WIDTH, HEIGHT = 1280, 720

---@return editor.ui.RootOptions
local function root_options()
  local width, height = window.size()
  local scale = tonumber(os.getenv("LLUNA_SCALE") or "") or 1
  return { width = width, height = height, scale = math.max(0.5, math.min(scale, 4)) }
end

---@param folder? string
---@return true? ok
---@return string? problem
local function edit(folder)
  local ok, problem = true, nil ---@type any, string?
  if folder then
    ok, problem = project.read_settings(folder)
  end
  if not ok then
    return nil, problem
  end
  ok, problem = window.open({ title = "Lluna", width = WIDTH, height = HEIGHT, vsync = true })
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

  ok, problem = workspace.open_project(folder)
  if ok then
    Launcher.remember(project.root)
    local app = App.new(root_options())
    loop(app --[[@as editor.Interface]])
    app:close()
    workspace.close_project()
  end
  return ok, problem
end

---@param options { project?: string }
---@return integer status
return function(options)
  local ok, problem = edit(options.project)
  if not ok then
    log.error(problem --[[@as string]])
  end
  return ok and 0 or 1
end
