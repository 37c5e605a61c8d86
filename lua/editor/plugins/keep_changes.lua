-- Carries chosen changes from the live world back to its document, as one undo step.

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

---@return editor.Tweak[]
local function open_tweaks()
  local found = {}
  for _, tweak in ipairs((editor.play.tweaks())) do
    found[#found + 1] = is_open(tweak) and tweak or nil
  end
  return found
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

local function choose()
  local tweaks, _, document = open_tweaks(), editor.play.tweaks()
  local dropped, rows = {}, { gap = 4, max_height = 320 }
  for index, tweak in ipairs(tweaks) do
    rows[index] = ui.checkbox({
      id = "tweak." .. index,
      text = describe(tweak),
      value = true,
      on_change = function(kept)
        dropped[tweak] = not kept
      end,
    })
  end

  local function keep()
    assert(document):edit("Keep changes from Play", function()
      for _, tweak in ipairs(tweaks) do
        if not dropped[tweak] then
          tweak.target[tweak.key] = tweak.value
        end
      end
    end)
    for _, tweak in ipairs(tweaks) do
      tweak.kept = true
    end
  end
  assert(editor.window()):dialog({
    title = "Keep changes in " .. assert(document).path,
    width = 520,
    content = ui.scroll(rows),
    buttons = { { text = "Cancel" }, { text = "Keep", primary = true, on_click = keep } },
  })
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ---@return boolean
    local function enabled()
      return editor.window() ~= nil and open_tweaks()[1] ~= nil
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
          tooltip = "Copy what you changed while playing into the scene",
          visible = enabled,
          on_click = choose,
        })
      end,
    })
  end,
}
