-- Looking at a scene. Each function runs in the Lua state that has the scene, so that documents and
-- running games are seen alike; its arguments and results must be able to cross between states.

local Tree = require("engine.features.ui.tree")
local View = require("engine.core.math.view")
local camera = require("engine.features.rendering.camera")
local component = require("engine.scene.component")
local draw_gizmos = require("engine.features.gameplay.gizmos")
local draw_scene = require("engine.features.rendering.draw")
local native = require("engine.native.scene")
local preview = require("engine.scene.preview")
local render = require("engine.native.render")
local slots = require("engine.scene.slots")
local uv = require("luv")

local scene_queries = {}

local NONE = {}

local lines = render.lines()

--- Calls one of the functions below, wherever the scene is.
---@param scene engine.Scene
---@param name string
---@param ... any
---@return any
function scene_queries.call(scene, name, ...)
  local remote = rawget(scene, "__remote")
  if remote then
    return remote:ask("scene_queries", name, ...)
  end
  return scene_queries[name](scene, ...)
end

---@param scene engine.Scene
---@param view engine.View
---@param target integer
---@param saved_lines string
---@param timed? boolean Waits for the GPU, and adds `milliseconds` to the result.
---@return table stats
function scene_queries.draw(scene, view, target, saved_lines, timed)
  local began = uv.hrtime()
  if view.background == "game" then
    local main = camera.main(scene)
    view.background = main and camera.background_of(main.values) == "color" and "color" or "sky"
    view.clear_color = main and main.values.clear_color or view.clear_color
  end
  lines:load(saved_lines)
  draw_scene(scene, setmetatable(view, View), target, lines)
  local stats = render.stats() --[[@as table]]
  if timed then
    render.finish()
    stats.milliseconds = (uv.hrtime() - began) / 1e6
  end
  return stats
end

--- Adds outlines, and the game's UI, to a picture of the scene that was drawn last.
---@param scene engine.Scene
---@param view engine.View
---@param target integer
---@param highlighted engine.Object[]
---@param ui_size? integer[] The target's. Without it there is no UI.
function scene_queries.decorate(scene, view, target, highlighted, ui_size)
  local handles = {}
  for index, object in ipairs(highlighted) do
    handles[index] = object._handle
  end
  if handles[1] then
    render.highlight(scene._handle, setmetatable(view, View), target, handles)
  end
  if ui_size then
    preview.overlay(scene, target, unpack(ui_size))
  end
end

--- The objects whose meshes show in an area of a view that has the target's size.
---@param scene engine.Scene
---@param view engine.View
---@param target integer
---@param area integer[] Its x, y, width and height, in pixels.
---@return engine.Object[]
function scene_queries.objects_in(scene, view, target, area)
  local found =
    render.objects_in(scene._handle, setmetatable(view, View), target, area, area[3] * area[4])
  local objects = {}
  for index, handle in ipairs(found) do
    objects[index] = slots.object_at(handle)
  end
  return objects
end

--- Every component whose type's name is in `names`, depth first.
---@param scene engine.Scene
---@param names table<string, any>
---@return engine.Component[]
function scene_queries.components(scene, names)
  local found = {}
  for handle in native.next, scene._root, scene._root do
    for _, record in ipairs(slots.components[native.index(handle)] or NONE) do
      found[#found + 1] = names[record.type.name] and component.proxy_of(record) or nil
    end
  end
  return found
end

--- The objects whose names hold some text, in any letter case.
---@param scene engine.Scene
---@param text string
---@return engine.Object[]
function scene_queries.search(scene, text)
  local found, wanted = {}, text:lower()
  for handle in native.next, scene._root, scene._root do
    if native.name(handle):lower():find(wanted, 1, true) then
      found[#found + 1] = slots.object_at(handle)
    end
  end
  return found
end

--- A RectTransform's place, in pixels.
---@class editor.LaidOut
---@field object engine.Object
---@field box number[] Its x, y, width and height, before any rotation or scale.
---@field parent number[] The same for the space that its anchors are in.
---@field scale number Pixels in a canvas unit.
---@field matrix number[] Takes a point of `box` to where it shows: xx, xy, yx, yy, dx, dy.
---@field parent_matrix number[] The same for `parent`.

---@param node engine.ui.Node
---@return number[]
local function matrix_of(node)
  return { node.xx, node.xy, node.yx, node.yy, node.dx, node.dy }
end

--- The game's UI as it lies in a picture of some size, back to front.
---@param scene engine.Scene
---@param width integer
---@param height integer
---@return editor.LaidOut[]
function scene_queries.rects(scene, width, height)
  local rects, tree = {}, scene:_active("Canvas")[1] and Tree.of(scene)
  if tree then
    tree:update(width, height)
  end
  for _, node in ipairs(tree and tree.nodes or NONE) do
    local parent = node.rect and node.parent
    rects[#rects + 1] = parent
      and {
        object = node.object,
        box = { node.x, node.y, node.width, node.height },
        parent = { node.x - node.left, node.y - node.top, parent.inner_width, parent.inner_height },
        scale = node.scale,
        matrix = matrix_of(node),
        parent_matrix = matrix_of(parent),
      }
  end
  return rects
end

--- What behaviours' `draw_gizmos` draw: for each line, its ends and its colour.
---@param scene engine.Scene
---@return any[][]
function scene_queries.gizmos(scene)
  local drawn = {}
  draw_gizmos(scene, function(...)
    drawn[#drawn + 1] = { ... }
  end)
  return drawn
end

return scene_queries
