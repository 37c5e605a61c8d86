-- A custom widget with a scene behind what it paints. The picture is kept until something changes.

local Custom = require("editor.ui.widgets.custom")
local RenderScale = require("editor.ui.render_scale")
local View = require("engine.core.math.view")
local render = require("engine.native.render")
local scene_queries = require("editor.ui.scene_queries")

---@class editor.ui.Viewport: editor.ui.Custom
---@field view engine.View Its size is the widget's, in units.
---@field lines engine.Lines
---@field plain? integer A target with the scene alone.
---@field serial? integer The renderer's, when that was drawn.
---@field stats? table<string, number> Of the last picture.
---@field private scaler? editor.ui.RenderScale
---@field private is_best? boolean Whether the last picture is the one to rest at.
---@field private cancel_rest? fun()
local Viewport = Custom:extend()

function Viewport:init()
  Custom.init(self)
  self.view, self.lines = View.new(), render.lines()
end

---@private
function Viewport:decorate()
  if self.root then
    self.root.unprepared[self] = true
    self:redraw()
  end
end

--- Has the scene drawn again.
function Viewport:render()
  self.serial = nil
  self:decorate()
end

---@param name string
function Viewport:changed(name)
  if name == "scene" or name == "version" or name == "timed" or name == "render_scale" then
    self:render()
  elseif name == "highlighted" or name == "game_ui" then
    self:decorate()
  end
end

function Viewport:arrange()
  Custom.arrange(self)
  self.view.width, self.view.height = self.rect.width, self.rect.height
  if self.size ~= table.concat({ self:pixel_size() }, "x") then
    self:render()
  end
end

function Viewport:drop_picture()
  if self.props.target then
    render.destroy_target(self.props.target)
    render.destroy_target(self.plain)
  end
  self.props.target, self.plain, self.size, self.serial = nil, nil, nil, nil
end

---@param root editor.ui.Root?
function Viewport:attach(root)
  Custom.attach(self, root)
  self:drop_picture()
end

--- The objects whose meshes show in an area of the widget, which is at least one pixel.
---@param area editor.ui.Rect
---@return engine.Object[]
function Viewport:objects_in(area)
  local scale, width, height = self.root.scale, self:pixel_size()
  local left, top = math.floor(math.max(area.x, 0) * scale), math.floor(math.max(area.y, 0) * scale)
  local right = math.min(math.floor((area.x + area.width) * scale) + 1, width)
  local bottom = math.min(math.floor((area.y + area.height) * scale) + 1, height)
  if not self.props.target or right <= left or bottom <= top then
    return {}
  end
  local pixels = { left, top, right - left, bottom - top }
  return scene_queries.call(self.props.scene, "objects_in", self.view, self.props.target, pixels)
end

--- Where the rectangles of the game's UI lie in the widget, back to front.
---@return editor.LaidOut[]
function Viewport:rects()
  local rects, scale =
    scene_queries.call(self.props.scene, "rects", self:pixel_size()), self.root.scale
  for _, each in ipairs(rects) do
    each.scale = each.scale / scale
    for index = 1, 4 do
      each.box[index], each.parent[index] = each.box[index] / scale, each.parent[index] / scale
    end
    for _, matrix in ipairs({ each.matrix, each.parent_matrix }) do
      matrix[5], matrix[6] = matrix[5] / scale, matrix[6] / scale
    end
  end
  return rects
end

--- Has a picture that was drawn in a hurry drawn again, unless another comes first.
---@param frame editor.ui.FrameTime
function Viewport:presented(frame)
  local scaler = assert(self.scaler)
  scaler:presented(self.root.clock(), frame)
  if self.cancel_rest then
    self.cancel_rest()
  end
  self.cancel_rest = not self.is_best
      and self.root:after(RenderScale.REST, function()
        scaler:rest()
        self:render()
      end)
    or nil
end

--- The root calls this before it paints, since a scene cannot be drawn in the middle of that.
function Viewport:prepare()
  local props = self.props
  if not props.scene then
    return self:drop_picture()
  end

  local width, height = self:pixel_size()
  self.scaler = self.scaler or RenderScale.new()
  if self.size ~= width .. "x" .. height then
    self.scaler:resized()
    self:drop_picture()
    props.target, self.plain =
      render.create_target(width, height), render.create_target(width, height)
    self.size = width .. "x" .. height
  end

  -- A new selection needs only new outlines, as long as the renderer still has this scene's depth.
  local root, scene, view = self.root, props.scene, self.view
  if self.serial ~= render.serial() then
    if props.render_scale then
      view.scale = props.render_scale
    else
      view.scale, self.is_best = self.scaler:choose(root.clock())
      table.insert(root.rendered, self)
    end
    self.lines:clear()
    self:ask("on_render", view, self.lines)
    self.stats = root:guard(
      scene_queries.call,
      scene,
      "draw",
      view,
      self.plain,
      self.lines:save(),
      props.timed
    )
    self.serial = render.serial()
  end
  render.copy_target(self.plain, props.target)
  local ui_size = props.game_ui and { width, height } or nil
  root:guard(
    scene_queries.call,
    scene,
    "decorate",
    view,
    props.target,
    props.highlighted or {},
    ui_size
  )
end

return Viewport
