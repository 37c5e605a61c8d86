-- A scene's UI: a node for each active object under a canvas, made and laid out again only when
-- something has changed.

local Node = require("engine.features.ui.node")
local assets = require("engine.assets")
local box = require("engine.features.ui.box")
local layout = require("engine.features.ui.layout")
local native = require("engine.native.scene")
local slots = require("engine.scene.slots")

local clear = require("table.clear")

---@class engine.ui.Tree
---@field scene engine.Scene
---@field nodes engine.ui.Node[] In the order they are drawn.
---@field roots engine.ui.Node[] Those of the canvases, bottom first.
---@field node_of table<engine.ui.Record, engine.ui.Node>
---@field width number
---@field height number
---@field needs_nodes boolean
---@field needs_layout boolean
---@field needs_settling boolean Something has scrolled.
---@field version integer Rises whenever anything may have moved.
---@field floor integer The index of the first node that no modal canvas covers.
---@field now number Real seconds.
---@field elapsed number Since the last drawing.
---@field focused? engine.ui.Record
---@field hovered? engine.ui.Record
---@field pressed? engine.ui.Record
---@field popup? engine.ui.Popup
---@field first_press? engine.Event The frame's first, if the UI uses it.
---@field shows_focus? boolean The player is using the keyboard or a gamepad.
---@field drawn_at? number
---@field mouse_x? number Nil while the mouse is outside the window.
---@field mouse_y number
---@field hovered_version? integer The `version` at which `hovered` was found.
---@field held? engine.ui.Direction One that is held down, which repeats.
---@field repeat_at number
---@field sticks table<integer, table> How each gamepad's stick stands.
---@field held_back? { event: engine.Event, used: boolean }[] While a script awaits a press.
---@field bound_press? engine.Event One that a script has bound, while it is held.
---@field package spare? table<engine.Object, engine.ui.Node>
---@field package hierarchy? integer The scene's, when the nodes were made.
---@field package assets? integer Their revision, when it was laid out.
local Tree = {}
Tree.__index = Tree

--- The size that a document's UI is laid out for until it has been drawn.
local FIRST_WIDTH, FIRST_HEIGHT = 1280, 720

---@param scene engine.Scene
---@return engine.ui.Tree
function Tree.of(scene)
  if not scene._ui then
    local self = { scene = scene, width = FIRST_WIDTH, height = FIRST_HEIGHT, needs_nodes = true }
    self.version, self.now, self.elapsed, self.sticks, self.shows_focus = 0, 0, math.huge, {}, true
    scene._ui = setmetatable(self, Tree)
  end
  return scene._ui
end

--- A scene's UI, up to date for its game's window or else for the size it was last drawn at.
---@param scene engine.Scene
---@return engine.ui.Tree
function Tree.current(scene)
  local self = Tree.of(scene)
  local size = scene._game and scene._game.view or self
  self:update(size.width, size.height)
  return self
end

--- An empty node. It takes the table of the object's last one, since growing a new table
--- costs more than all the layout.
---@private
---@param object engine.Object
---@param parent? engine.ui.Node
---@return engine.ui.Node
function Tree:blank_node(object, parent)
  local node = self.spare[object] or Node.new({})
  self.spare[object] = nil
  clear(node)
  node.tree, node.object, node.parent, node.children = self, object, parent, {}
  return node
end

---@private
---@param object engine.Object
---@param parent? engine.ui.Node
function Tree:add_node(object, parent)
  local node = self:blank_node(object, parent)
  local has_parts = false
  local records = slots.components_of(object) --[[@as engine.ui.Record[] ]]
  for _, record in ipairs(records) do
    local slot = record.type.slot
    if slot and record.active and not node[slot] then
      node[slot], has_parts = record, true
    end
  end
  -- A canvas under another is a root of its own.
  if node.canvas and parent then
    return
  end

  for _, record in ipairs(records) do
    self.node_of[record] = node[record.type.slot or false] == record and node or nil
  end
  node.root = parent and parent.root or node
  node.theme, node.box = node.root.canvas.values, node.rect and node.rect.values or box.DEFAULT
  node.index = #self.nodes + 1
  self.nodes[node.index] = node

  local child = native.first_child(object._handle)
  while child do
    if native.enabled(child) then
      self:add_node(slots.objects[native.index(child)], node)
    end
    child = native.next_sibling(child)
  end

  node.last = #self.nodes
  if has_parts or node.children[1] then
    table.insert(parent and parent.children or self.roots, node)
  else
    self.nodes[node.index] = nil
  end
end

--- An object's place among its siblings, after that of each of its ancestors.
---@param handle number
---@return string
local function place_of(handle)
  local count, parent = 0, native.parent(handle)
  local sibling = native.previous_sibling(handle)
  while sibling do
    count, sibling = count + 1, native.previous_sibling(sibling)
  end
  return (parent and place_of(parent) or "") .. ("%08d"):format(count)
end

---@private
function Tree:make_nodes()
  local canvases, places = { unpack(self.scene:_active("Canvas")) }, {}
  for _, record in ipairs(canvases) do
    places[record] = canvases[2] and place_of(record.object._handle)
  end
  table.sort(canvases, function(a, b)
    if a.values.order ~= b.values.order then
      return a.values.order < b.values.order
    end
    return places[a] < places[b]
  end)

  self.spare = {}
  for _, node in ipairs(self.nodes or {}) do
    self.spare[node.object] = node
  end
  self.nodes, self.roots, self.node_of = {}, {}, {}
  for index, record in ipairs(canvases) do
    if index == 1 or canvases[index - 1].object ~= record.object then
      self:add_node(record.object)
    end
  end
  self.spare = nil
end

--- Brings the nodes into line with the scene and a window's size.
---@param width number
---@param height number
function Tree:update(width, height)
  local scene, revision = self.scene, assets.revision()
  if self.needs_nodes or self.hierarchy ~= scene._hierarchy then
    self.needs_nodes, self.hierarchy, self.needs_layout = false, scene._hierarchy, true
    self:make_nodes()
  end

  if
    self.needs_layout
    or width ~= self.width
    or height ~= self.height
    or revision ~= self.assets
  then
    self.width, self.height, self.assets = width, height, revision
    self.needs_layout, self.needs_settling, self.floor = false, true, 1
    self.version = self.version + 1
    for _, root in ipairs(self.roots) do
      layout.canvas(root, width, height)
      self.floor = root.theme.modal and root.index or self.floor
    end
  end

  if self.needs_settling then
    self.needs_settling, self.version = false, self.version + 1
    for _, node in ipairs(self.nodes) do
      node:settle()
    end
  end
end

--- The topmost node at a point that takes the mouse. A modal canvas takes what misses the rest.
---@param x number
---@param y number
---@return engine.ui.Node?
function Tree:node_at(x, y)
  for index = #self.nodes, self.floor, -1 do
    local node = self.nodes[index]
    local takes = node.control or node.image and node.image.values.blocks_mouse
    if takes and node:covers(x, y) or node.canvas and node.theme.modal then
      return node
    end
  end
end

--- The node of a control that the player could use now.
---@param record? engine.ui.Record
---@return engine.ui.Node?
function Tree:usable(record)
  local node = record and record.active and record.values.interactable and self.node_of[record]
  return node and node.index >= self.floor and node or nil
end

return Tree
