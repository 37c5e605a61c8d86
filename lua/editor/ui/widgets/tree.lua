-- A virtual tree: a list of the items whose ancestors are all expanded.

local List = require("editor.ui.widgets.list")
local outline = require("editor.ui.outline")
local rect = require("editor.ui.rect")
local values = require("editor.ui.values")

---@class editor.ui.Tree: editor.ui.List
---@field depths integer[]
---@field expansions table<any, boolean>
---@field private firstborn table<any, any> A child that each branch was last seen with.
---@field private listed? any The version that `items` is of.
local Tree = List:extend()

local INDENT = 16
local NONE = {}

function Tree:init()
  self.depths, self.expansions = {}, self.props.expansions or setmetatable({}, { __mode = "k" })
  self.firstborn = {}
  List.init(self)
end

---@param item any
---@return boolean
function Tree:is_expanded(item)
  local expanded = self.expansions[item]
  return expanded or (expanded == nil and self.props.expanded or false)
end

---@param item any
---@param expanded boolean
function Tree:expand(item, expanded)
  self.expansions[item], self.outdated = expanded, true
  self:load_items()
end

--- Lists the items that show, in order, with their depths.
---@param items any[]
---@param depths integer[]
function Tree:walk(items, depths)
  local children = self.props.children
  local levels, positions = { children and children(nil) or NONE }, { 0 }
  local depth, count = 1, 0
  while depth > 0 do
    positions[depth] = positions[depth] + 1
    local item = levels[depth][positions[depth]]
    if item == nil then
      depth = depth - 1
    else
      count = count + 1
      items[count], depths[count] = item, depth - 1
      local below = self:is_expanded(item) and children(item)
      if below and below[1] ~= nil then
        depth = depth + 1
        levels[depth], positions[depth] = below, 0
      end
    end
  end
end

--- Follows the model's latest `moves`, which spares a large tree the walk. False if it cannot.
---@private
---@param since any
---@return boolean
function Tree:follow(since)
  local moves = since ~= nil and self:ask("moves", since)
  for index, move in ipairs(moves or NONE) do
    local passing = not move.gone and (moves[index + 1] or NONE).item == move.item
    if not (passing or outline.move(self, move)) then
      return false
    end
  end
  return moves and true or false
end

--- With a `version`, looks at the model only when that has changed.
function Tree:load_items()
  local version, since = self.props.version, self.listed
  if not self.root or (not self.outdated and version ~= nil and values.same(version, since)) then
    return
  end
  self.listed = version
  if not self.outdated and self:follow(since) then
    self:invalidate()
    return
  end

  local items, depths = {}, {}
  self.outdated, self.firstborn = self.outdated or version ~= nil, {}
  self.root:guard(self.walk, self, items, depths)

  if
    self.outdated
    or not values.same(items, self.items, 1)
    or not values.same(depths, self.depths)
  then
    self:invalidate()
  end
  self.items, self.depths, self.outdated = items, depths, false
end

--- Expands an item's ancestors, which takes the `parent` property, and scrolls it into view.
---@param item any
function Tree:reveal(item)
  local ancestor = self:ask("parent", item)
  while ancestor ~= nil do
    self.outdated = self.outdated or not self:is_expanded(ancestor)
    self.expansions[ancestor] = true
    ancestor = self:ask("parent", ancestor)
  end
  self:load_items()
  List.reveal(self, item)
end

---@param item any
---@return boolean
function Tree:is_branch(item)
  local child = self.firstborn[item]
  if child == nil or self:ask("parent", child) ~= item then
    child = (self:ask("children", item) or NONE)[1]
    self.firstborn[item] = child
  end
  return child ~= nil
end

---@param item any
---@return editor.ui.Row
function Tree:describe(item)
  return values.merge(List.describe(self, item), { branch = self:is_branch(item) })
end

---@param index integer
---@return editor.ui.Rect
function Tree:content_rect(index)
  return (select(2, rect.cut(List.content_rect(self, index), (self.depths[index] + 1) * INDENT)))
end

---@param index integer
---@return editor.ui.Rect
function Tree:arrow_rect(index)
  local content = self:content_rect(index)
  return rect.new(content.x - INDENT - 4, content.y, INDENT + 4, content.height)
end

---@param item any
function Tree:activate(item)
  if self.props.on_activate then
    List.activate(self, item)
  else
    self:expand(item, not self:is_expanded(item))
  end
end

---@param event engine.Event
---@return boolean
function Tree:mouse_down(event)
  local index = self:index_at(event.y)
  local item = event.button == "left" and self.items[index] or nil
  if item ~= nil and rect.contains(self:arrow_rect(index), event) and self:is_branch(item) then
    self:expand(item, not self:is_expanded(item))
    return true
  end
  return List.mouse_down(self, event)
end

---@param event engine.Event
---@return boolean
function Tree:key_down(event)
  local opens = event.key == "right"
  local index = (opens or event.key == "left") and values.index_of(self.items, self.current)
  if not index or event.ctrl or event.alt then
    return List.key_down(self, event)
  end

  local branch, depth = self:is_branch(self.current), self.depths[index]
  if branch and self:is_expanded(self.current) ~= opens then
    self:expand(self.current, opens)
  elseif opens and branch then
    self:choose(index + 1, {})
  elseif not opens and depth > 0 then
    while self.depths[index] >= depth do
      index = index - 1
    end
    self:choose(index, {})
  end
  self:reveal(self.current)
  return true
end

---@param payload table
function Tree:drop(payload)
  local item = self.items[self.landing.index]
  if item ~= nil and self.landing.place == "into" then
    self.expansions[item], self.outdated = true, true
  end
  List.drop(self, payload)
end

---@param painter editor.ui.Painter
---@param index integer
---@param look table
function Tree:paint_row(painter, index, look)
  local arrow = self:arrow_rect(index)
  for level = 1, math.min(self.depths[index], math.floor(self.rect.width / INDENT)) do
    painter:fill(rect.new(arrow.x + 10 - level * INDENT, arrow.y, 1, arrow.height), "border")
  end
  if look.branch then
    local open = self:is_expanded(self.items[index])
    painter:icon(open and "expand_more" or "chevron_right", arrow, "text_dim")
  end
  List.paint_row(self, painter, index, look)
end

return Tree
