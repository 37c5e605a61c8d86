local engine = require("engine")
local events_of = require("engine.dev.testing.events")
local files = require("engine.core.files")
local games = require("spec.support.game")
local time = require("engine.runtime.time")
local ui = require("spec.support.game_ui")

local RECIPE = assert(files.read("docs/input.md")):match("```lua\n(function KeyPrompt.-)```")

local USED_BY_MENUS = {
  "return",
  "space",
  "down",
  "tab",
  "mouse_left",
  "mouse_right",
  "wheel_down",
  "gamepad_a",
  "gamepad_dpad_down",
  "gamepad_left_stick_down",
}

local function script(name, body)
  local header = 'local engine = require("engine")\nlocal %s = engine.behaviour("%s", {})\n'
  return header:format(name, name) .. body
end

describe("rebinding in a menu", function()
  local prompt, clicks

  local function event_of(control, down)
    local event = events_of(control, down, {})
    if event then
      event.x, event.y = 20, 20
    end
    return event
  end

  --- Holds a control, with the mouse over the first button, for some frames or for less than one.
  local function press(control, frames)
    if frames == 0 then
      games.step(4, { event_of(control, true), event_of(control, false) })
    else
      games.step(frames, { event_of(control, true) })
      games.step(4, { event_of(control, false) })
    end
  end

  local function start(recipe, watched)
    ui.start({
      { name = "rebind", UIButton = {}, RectTransform = ui.at(0, 0, 90, 40) },
      { name = "quit", UIButton = {}, RectTransform = ui.at(0, 50, 90, 40) },
      { name = "prompt", KeyPrompt = {} },
      watched and { name = "watcher", Watcher = {} } or nil,
    }, {
      ["project.json"] = '{"actions": {"jump": ["j"]}}',
      ["assets/prompt.lua"] = script("KeyPrompt", recipe or RECIPE),
      ["assets/watcher.lua"] = script(
        "Watcher",
        "function Watcher:update() spec.seen = engine.input.any_pressed() or spec.seen end"
      ),
    })
    local button = ui.get("rebind", "UIButton")
    prompt, clicks = ui.get("prompt", "KeyPrompt"), ui.listen(button, "clicked")
    prompt.enabled = false
    button.clicked:connect(button, function()
      prompt.enabled = true
    end)
    button:focus()
    games.step(2)
  end

  local function check_rebinding(opener, control, frames)
    local case, before = opener .. " then " .. control, #clicks
    engine.input.rebind("jump")
    press(opener, frames)
    assert.is_true(prompt.enabled, case)
    press(control, frames == 0 and 0 or 40)
    assert.same({ control }, engine.input.bindings("jump"), case)
    assert.same({ false, before + 1, "rebind" }, { prompt.enabled, #clicks, ui.focused() }, case)
  end

  local function check_every_rebinding()
    for _, opener in ipairs({ "return", "mouse_left", "gamepad_a" }) do
      for _, control in ipairs({ "k", "escape", "gamepad_b", unpack(USED_BY_MENUS) }) do
        check_rebinding(opener, control, 0)
        check_rebinding(opener, control, 3)
      end
    end
  end

  after_each(ui.stop)

  it("takes the next control, and neither its own press nor the menu gets in the way", function()
    start()
    time.scale = 0
    check_every_rebinding()
  end)

  it("works beside a script that asks on every frame", function()
    start(nil, true)
    check_every_rebinding()
  end)

  it("works from fixed_update, at any frame rate", function()
    start((RECIPE:gsub(":update", ":fixed_update")))
    for _, rate in ipairs({ 30, 144 }) do
      games.frame_rate = rate
      check_every_rebinding()
    end
  end)

  it("keeps the menu still while the bound key repeats or the bound stick moves on", function()
    start()
    press("return", 1)
    ui.send("key_down", { key = "down", position = "down" })
    ui.send("key_down", { key = "down", position = "down", repeated = true })
    ui.send("key_up", { key = "down", position = "down" })
    press("return", 1)
    for _, value in ipairs({ 0.3, 0.7, 1, 0.8, 0.1 }) do
      ui.axis("left_y", value)
    end
    assert.same({ "gamepad_left_stick_down" }, engine.input.bindings("jump"))
    assert.equal("rebind", ui.focused())
    ui.axis("left_y", 1)
    assert.equal("quit", ui.focused())
  end)

  it("leaves the menu and the actions as they are for a script that only looks", function()
    local controls = { "k", "escape", "pagedown", "gamepad_b", "gamepad_right_stick_up" }
    local function play(watched, focused)
      local outcomes = {}
      start("", watched)
      for _, control in ipairs(table.move(USED_BY_MENUS, 1, #USED_BY_MENUS, 6, controls)) do
        ui.get("rebind", "UIButton"):focus()
        if not focused then
          engine.ui.clear_focus()
        end
        games.step(1, { event_of(control, true) })
        assert.equal(control, watched and _G.spec.seen or engine.input.any_pressed())
        outcomes[control] = { engine.input.key_pressed(control), ui.focused() or false }
        games.step(1, { event_of(control, false) })
        table.insert(outcomes[control], #clicks)
      end
      ui.stop()
      return outcomes
    end
    assert.same(play(false, true), play(true, true))
    assert.same(play(false, false), play(true, false))
  end)
end)
