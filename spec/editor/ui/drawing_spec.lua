require("spec.support.graphics")

local driver = require("spec.support.ui")
local render = require("engine.native.render")
local ui = require("editor.ui")

local WIDTH, HEIGHT = 640, 400
local KEYS = {
  "tab",
  "return",
  "escape",
  "up",
  "down",
  "left",
  "right",
  "f2",
  "backspace",
  "ctrl+a",
  "ctrl+z",
  "space",
}

local function nothing() end

local function every_widget()
  local items =
    { { text = "One", shortcut = "F1" }, "-", { text = "More", items = { { text = "Two" } } } }
  local dock = ui.dock()
  local function panel(id, side, content)
    dock:add({ id = id, title = id, icon = "folder", side = side, content = content })
  end
  panel(
    "Fields",
    nil,
    ui.scroll({
      padding = 8,
      gap = 4,
      ui.text_field({ value = "Text שלום", tooltip = "Tip" }),
      ui.section({
        title = "Section",
        ui.number_field({ value = 1, axis = "x" }),
        ui.color_field({ value = { 1, 0, 0 }, alpha = true }),
      }),
      ui.dropdown({ value = "a", options = { "a", "b" } }),
      ui.checkbox({ text = "Check", on_drop = nothing }),
      ui.button({
        text = "Pick",
        on_click = function(button)
          button.root:pick({ items = { "a", "b" }, on_pick = nothing })
        end,
      }),
      ui.button({
        text = "Ask",
        on_click = function(button)
          button.root:dialog({ title = "Sure?" })
        end,
      }),
      ui.button({
        text = "Tell",
        on_click = function(button)
          button.root:toast("Done")
        end,
      }),
    })
  )
  panel(
    "Tree",
    "left",
    ui.tree({
      multiple = true,
      children = function(item)
        return #(item or "") < 3
            and { (item or "") .. "a", (item or "") .. "b", (item or "") .. "c" }
          or nil
      end,
      on_drag = function()
        return {}
      end,
      on_drop = nothing,
      on_rename = nothing,
      on_context_menu = function()
        return items
      end,
    })
  )
  panel("Empty", "right", ui.placeholder({ icon = "inbox", text = "Nothing here yet." }))
  return ui.column({
    ui.menu_bar({ menus = { { text = "File", items = items }, { text = "Edit", items = items } } }),
    dock,
  })
end

local function act_at_random(user)
  local choice, x, y = math.random(12), math.random(WIDTH), math.random(HEIGHT)
  if choice <= 3 then
    user:click(x, y, {
      button = choice == 1 and math.random(3) == 1 and "right" or "left",
      clicks = math.random(2),
    })
  elseif choice == 4 then
    user:move(x, math.random(3) == 1 and math.random(50) or y)
    user:press()
  elseif choice == 5 then
    user:release()
  elseif choice <= 7 then
    user:move(user.x + math.random(-60, 60), user.y + math.random(-60, 60))
  elseif choice <= 9 then
    user:key(KEYS[math.random(#KEYS)])
  elseif choice == 10 then
    user:type(("1é*"):sub(math.random(4)))
  elseif choice == 11 then
    user:send("wheel", { dy = math.random(-2, 2) })
  else
    user:wait(math.random())
  end
end

describe("drawing", function()
  local target, user

  local function picture()
    user.root:draw(target)
    user:check()
    return render.read_target(target, WIDTH, HEIGHT)
  end

  before_each(function()
    target = render.create_target(WIDTH, HEIGHT)
  end)

  after_each(function()
    user.root:destroy()
    render.destroy_target(target)
  end)

  it("repaints nothing when idle, and only the widget that asks", function()
    local painted = {}
    local function view(id)
      return ui.custom({
        id = id,
        on_paint = function()
          table.insert(painted, id)
        end,
      })
    end
    user = driver.new(ui.row({
      view("a"),
      view("b"),
      ui.label({
        text = function()
          return "same"
        end,
      }),
    }))
    picture()
    user.root:refresh()
    assert.is_false(user:wait(1))
    user.root:find("b"):redraw()
    assert.is_true(user:wait(0))
    picture()
    assert.same({ "a", "b", "b" }, painted)
  end)

  it("follows the theme, and survives a painter that raises", function()
    local errors = {}
    local broken = ui.custom({
      on_paint = function()
        error("broken")
      end,
    })
    local content = ui.column({ ui.column({ height = 10, background = "field" }), broken })
    user = driver.new(content, {
      on_error = function(message)
        table.insert(errors, message)
      end,
    })
    assert.equal("\25\27\32\255", picture():sub(1, 4))
    user.root:set_theme("light")
    assert.equal("\255\255\255\255", picture():sub(1, 4))
    assert.equal(1, #errors)
  end)

  for _, scale in ipairs({ 1, 1.33 }) do
    it("matches a whole repaint after random input at scale " .. scale, function()
      math.randomseed(scale)
      user = driver.new(every_widget(), { width = WIDTH, height = HEIGHT, scale = scale })
      for step = 1, 1500 do
        act_at_random(user)
        if user:wait(0) then
          user.root:draw(target)
        end
        if step % 10 == 0 then
          local patched = picture()
          user:send("redraw")
          assert.is_true(patched == picture(), "stale pixels by step " .. step)
        end
      end
    end)
  end
end)
