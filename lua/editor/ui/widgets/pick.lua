-- A popup list that is searched by typing.

local Box = require("editor.ui.widgets.box")
local List = require("editor.ui.widgets.list")
local TextField = require("editor.ui.widgets.text_field")
local basic = require("editor.ui.widgets.basic")

---@class editor.ui.PickOptions
---@field items any[]
---@field on_pick fun(item: any)
---@field describe? fun(item: any): editor.ui.Row|string
---@field placeholder? string
---@field empty? string What to say when nothing matches.
---@field anchor? editor.ui.Rect Without one it opens at the top, as a command palette does.
---@field width? number

local pick = {}

local LIST_HEIGHT = 296

--- One click picks, and the keyboard stays with the search field.
---@class editor.ui.PickList: editor.ui.List
local Choices = List:extend({ focusable = false })

---@param event engine.Event
function Choices:mouse_up(event)
  local scrolled, item = self.grip, self.items[self:index_at(event.y)]
  List.mouse_up(self, event)
  if not scrolled and item ~= nil and self.selected[item] and self:hit(event) then
    self:activate(item)
  end
end

--- Lower is better; nil unless each word of the query is in the text, its detail or its keywords.
---@param look editor.ui.Row
---@param query string In lower case.
---@return integer?
local function rank(look, query)
  local text, total = tostring(look.text):lower(), 0
  local rest = ((look.detail or "") .. " " .. (look.keywords or "")):lower()
  for word in query:gmatch("%S+") do
    local found = text:find(word, 1, true)
    if not found and not rest:find(word, 1, true) then
      return nil
    end
    total = total + (found == 1 and 0 or not found and 3 or text:find("^ ", found - 1) and 1 or 2)
  end
  local is_named = text == query or text:match(": (.*)") == query
  return is_named and -1 or total
end

---@param list editor.ui.List
---@param items any[]
---@param query string
---@return any[]
local function search(list, items, query)
  local ranks, found = {}, {}
  for index, item in ipairs(items) do
    ranks[index] = rank(list:describe(item), query:lower())
    found[#found + 1] = ranks[index] and index
  end
  table.sort(found, function(a, b)
    return ranks[a] < ranks[b] or (ranks[a] == ranks[b] and a < b)
  end)
  for position, index in ipairs(found) do
    found[position] = items[index]
  end
  return found
end

---@param root editor.ui.Root
---@param options editor.ui.PickOptions
---@return editor.ui.Layer
function pick.open(root, options)
  local layer
  local list = Choices:new({
    id = "pick.list",
    max_height = math.min(LIST_HEIGHT, root.rect.height * 0.6),
    describe = options.describe,
    on_activate = function(item)
      layer:close()
      options.on_pick(item)
    end,
  })
  local empty = basic.Label:new({
    text = options.empty or "Nothing matches",
    color = "text_dim",
    align = "center",
    height = 40,
  })

  ---@param query string
  local function filter(query)
    local found = search(list, options.items, query)
    list:set({ items = found, selection = { found[1] } })
    list:set_offset(0)
    empty:set({ visible = #found == 0 })
  end

  local field = TextField:new({
    id = "pick.search",
    icon = "search",
    placeholder = options.placeholder or "Search",
    on_change = filter,
  })
  field.stays, field.keeps_focus = true, true

  local width = options.width or options.anchor and math.max(options.anchor.width, 280) or 480
  local content =
    Box:new({ width = width, padding = 4, Box:new({ padding = 4, field }), empty, list })
  content.key_down = function(_, event)
    return list:key_down(event)
  end

  layer = root:popup(content, { anchor = options.anchor, side = "top" })
  filter("")
  root:focus(field)
  return layer
end

return pick
