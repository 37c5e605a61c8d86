-- Carries chosen changes from the live world back to their documents, as one undo step of each.

local editor = require("editor")

local ui = editor.ui

local LONGEST_VALUE = 28

--- Whether the document lacks a tweak's value, and could take it.
---@param tweak editor.Tweak
---@return boolean
local function is_open(tweak)
  local target = tweak.target
  return tweak.object.alive
    and (rawequal(target, tweak.object.transform) or target.alive)
    and not tweak.kept
end

---@param tweak editor.Tweak
---@return string
local function describe(tweak)
  local owner = rawequal(tweak.target, tweak.object) and ""
    or editor.type_of(tweak.target).name .. " "
  local value = type(tweak.value) == "number" and ("%.5g"):format(tweak.value)
    or type(tweak.value) ~= "table" and tostring(tweak.value)
  local shown = value and #value <= LONGEST_VALUE and ": " .. value or ""
  return ("%s › %s%s%s"):format(tweak.object.name, owner, tweak.key:gsub("_", " "), shown)
end

--- The documents that have tweaks to take, and those of each.
---@return editor.Document[]
---@return table<editor.Document, editor.Tweak[]>
local function by_document()
  local documents, tweaks = {}, {}
  for _, document in ipairs(editor.documents()) do
    local open = {}
    for _, tweak in ipairs((editor.play.tweaks(document))) do
      open[#open + 1] = is_open(tweak) and tweak or nil
    end
    if open[1] then
      documents[#documents + 1], tweaks[document] = document, open
    end
  end
  return documents, tweaks
end

--- Whether what a document inherits may change once the others are saved.
---@param document editor.Document
---@param tweaks table<editor.Document, editor.Tweak[]>
---@return boolean
local function awaits_prefab(document, tweaks)
  for _, other in ipairs(editor.documents()) do
    if
      other ~= document
      and editor.assets.type(other.path).placeable
      and (other:modified() or tweaks[other])
    then
      return true
    end
  end
  return false
end

---@param document editor.Document
---@param tweaks editor.Tweak[]
---@param dropped table<editor.Tweak, boolean>
---@param pins boolean A value is stored even if the saved prefab has it.
local function keep(document, tweaks, dropped, pins)
  document:edit("Keep changes from Play", function()
    for _, tweak in ipairs(tweaks) do
      if pins and not dropped[tweak] then
        document:pin(tweak.target, tweak.key, tweak.value)
      elseif not dropped[tweak] then
        tweak.target[tweak.key] = tweak.value
      end
    end
  end)
  for _, tweak in ipairs(tweaks) do
    tweak.kept = true
  end
end

local function choose()
  local documents, tweaks = by_document()
  local dropped, rows, count = {}, { gap = 4, max_height = 320 }, 0
  for _, document in ipairs(documents) do
    rows[#rows + 1] = documents[2] and ui.label({ text = document.path, font = "bold" })
    for _, tweak in ipairs(tweaks[document]) do
      count = count + 1
      rows[#rows + 1] = ui.checkbox({
        id = "tweak." .. count,
        text = describe(tweak),
        value = true,
        on_change = function(kept)
          dropped[tweak] = not kept
        end,
      })
    end
  end

  local function keep_all()
    for _, document in ipairs(documents) do
      keep(document, tweaks[document], dropped, awaits_prefab(document, tweaks))
    end
    -- So that it shows, and is what Undo takes back.
    if not tweaks[editor.active()] then
      editor.open(documents[1].path)
    end
  end
  assert(editor.window()):dialog({
    title = "Keep changes in " .. (documents[2] and #documents .. " files" or documents[1].path),
    width = 520,
    content = ui.scroll(rows),
    buttons = { { text = "Cancel" }, { text = "Keep", primary = true, on_click = keep_all } },
  })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ---@return boolean
    local function enabled()
      return editor.window() ~= nil and by_document()[1] ~= nil
    end
    ctx:command({ id = "play.keep", title = "Keep Changes…", enabled = enabled, run = choose })
    ctx:menu({ menu = "Game", order = 61, items = { "play.keep" } })
    ctx:toolbar({
      side = "right",
      order = 0,
      create = function()
        return ui.button({
          id = "play.keep",
          text = "Keep Changes…",
          tooltip = "Copy what you changed while playing into its scene or prefab",
          visible = enabled,
          on_click = choose,
        })
      end,
    })
  end,
}
