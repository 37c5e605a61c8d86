-- What `lluna` shows without a project: recent ones, and a way to open or make another.

local files = require("engine.files")
local json = require("engine.json")
local project = require("engine.project")
local templates = require("editor.shell.templates")
local ui = require("editor.ui")
local uv = require("luv")

---@class editor.Launcher: editor.Interface
---@field chosen? string
---@field private problem? string
local Launcher = {}
Launcher.__index = Launcher

local MOST_RECENT = 12

---@return string
local function recent_file()
  local state = os.getenv("XDG_STATE_HOME") or uv.os_homedir() .. "/.local/state"
  return state .. "/lluna/recent.json"
end

--- The projects opened lately that still exist, latest first.
---@return string[]
local function recent()
  local stored, found = json.decode(files.read(recent_file()) or "", ""), {}
  for _, folder in ipairs(json.is_array(stored) and stored or {}) do
    local exists = type(folder) == "string" and files.kind(folder .. "/" .. project.FILE)
    found[#found + 1] = exists and folder or nil
  end
  return found
end

---@param opened string
function Launcher.remember(opened)
  local folders = { opened }
  for _, folder in ipairs(recent()) do
    folders[#folders + 1] = folder ~= opened and #folders < MOST_RECENT and folder or nil
  end
  files.write(recent_file(), json.encode(folders), { disposable = true })
end

---@private
---@param typed string
---@param template? string Makes the project first.
function Launcher:choose(typed, template)
  local folder = typed:sub(1, 2) == "~/" and uv.os_homedir() .. typed:sub(2) or typed
  local ok, problem = folder ~= "", "Type a folder first." ---@type any, string?
  if ok and template then
    ok, problem = templates.create(folder, template)
  end
  if ok then
    ok, problem = project.read_settings(folder)
  end
  self.chosen, self.quitting, self.problem = ok and folder or nil, ok and true or false, problem
end

---@private
---@return editor.ui.Widget
function Launcher:content()
  local folders, typed, template = recent(), "~/my-game", "default"
  local list = ui.list({
    id = "recent",
    items = folders,
    describe = function(folder)
      return { text = files.name(folder), detail = folder, icon = "folder" }
    end,
    on_activate = function(folder)
      self:choose(folder)
    end,
  })
  local nothing = ui.placeholder({
    icon = "folder_open",
    title = "No recent projects",
    text = "Type a folder below, then create a project there or open one.",
  })

  local form = ui.row({
    gap = 8,
    ui.text_field({
      id = "folder",
      grow = 1,
      icon = "folder",
      value = typed,
      on_change = function(text)
        typed = text
      end,
    }),
    ui.button({
      id = "open",
      text = "Open",
      on_click = function()
        self:choose(typed)
      end,
    }),
    ui.dropdown({
      width = 110,
      tooltip = "The template for a new project",
      value = template,
      options = templates.names(),
      on_change = function(name)
        template = name
      end,
    }),
    ui.button({
      id = "create",
      text = "Create",
      primary = true,
      on_click = function()
        self:choose(typed, template)
      end,
    }),
  })

  return ui.column({
    align = "center",
    justify = "center",
    ui.column({
      width = 640,
      gap = 12,
      ui.label({ text = "Lluna", font = "bold", size = 28 }),
      ui.column({ height = 280, background = "panel", radius = 6, folders[1] and list or nothing }),
      form,
      ui.label({
        id = "problem",
        color = "error",
        wrap = true,
        min_height = 40,
        text = function()
          return self.problem or ""
        end,
      }),
    }),
  })
end

---@param options editor.ui.RootOptions
---@return editor.Launcher
function Launcher.new(options)
  local self = setmetatable({ root = ui.root(options), quitting = false }, Launcher)
  self.root:set_content(self:content())
  return self
end

---@param event engine.Event
function Launcher:handle(event)
  self.quitting = self.quitting or event.type == "quit"
  self.root:dispatch(event)
end

---@return boolean
function Launcher:turn()
  return self.root:update()
end

---@return number
function Launcher:timeout()
  return self.quitting and 0 or self.root:timeout() or math.huge
end

---@return string
function Launcher:title()
  return "Lluna"
end

return Launcher
