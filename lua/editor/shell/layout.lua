-- How the panels are arranged at first, and where the user's own arrangement is kept. A small
-- window has one of its own, as five groups of panels would leave each too little room.

local files = require("engine.core.files")
local json = require("engine.core.json")
local project = require("engine.runtime.project")

---@class editor.Layout
---@field file string Within the project.
---@field default editor.ui.DockNode
local Layout = {}
Layout.__index = Layout

--- A window that is both narrower and lower than this is small.
local ROOMY_WIDTH, ROOMY_HEIGHT = 800, 480

local USUAL = setmetatable({
  file = "/.lluna/layout.json",
  default = {
    split = "row",
    children = {
      {
        split = "column",
        share = 75,
        children = {
          {
            split = "row",
            share = 66,
            children = {
              { tabs = { "hierarchy" }, share = 17 },
              { tabs = { "scene", "game", "script" }, share = 58 },
            },
          },
          {
            split = "row",
            share = 34,
            children = {
              { tabs = { "assets", "profiler" }, share = 58 },
              { tabs = { "console" }, share = 42 },
            },
          },
        },
      },
      { tabs = { "inspector" }, share = 25 },
    },
  },
}, Layout)

local SMALL = setmetatable({
  file = "/.lluna/small_layout.json",
  default = {
    split = "row",
    children = {
      { tabs = { "hierarchy", "assets" }, share = 24 },
      { tabs = { "scene", "game", "script", "console", "profiler" }, share = 46 },
      { tabs = { "inspector" }, share = 30 },
    },
  },
}, Layout)

---@param area editor.ui.Rect The window's, in units.
---@return editor.Layout
function Layout.suiting(area)
  return area.width < ROOMY_WIDTH and area.height < ROOMY_HEIGHT and SMALL or USUAL
end

--- A layout is only a convenience, so one that cannot be read or written is passed over.
---@return any
function Layout:read()
  local path = project.root .. self.file
  return json.decode(files.read(path) or "", path) or self.default
end

---@param arrangement editor.ui.DockNode
function Layout:write(arrangement)
  files.write(project.root .. self.file, json.encode(arrangement), { disposable = true })
end

function Layout:forget()
  files.remove_file(project.root .. self.file)
end

return Layout
