-- With a real input method: IBus's Korean engine, which turns "rk" into 가 and "sk" into 나.

local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local start_ibus = require("spec.support.ibus")

local GAME = [[
function Game:start()
  self.object:add("Canvas")
  self.box = self.object.scene:create("Name", self.object):add("UITextInput", { text = "" })
  self.steps, self.typed, self.glimpsed = 0, "", ""
end
function Game:update()
  self.steps = self.steps + (engine.input.key_pressed("w") and 1 or 0)
  if self.reading == "update" then self.typed = self.typed .. engine.input.text() end
  if engine.input.key_pressed("q") then self.glimpsed = engine.input.text() end
end
function Game:fixed_update()
  if self.reading == "fixed_update" then self.typed = self.typed .. engine.input.text() end
end
]]

describe("an input method", function()
  local desktop

  before_each(function()
    desktop = Desktop.new()
    start_ibus(desktop)
  end)

  after_each(function()
    desktop:close()
    folders.clean()
  end)

  --- What a frame has asked for is in force once the next has come.
  local function set(statement)
    desktop:ask(("(function() %s end)()"):format(statement))
    local frame = desktop:ask("engine.time.frame")
    desktop:await("engine.time.frame > " .. frame + 10)
  end

  --- The engine takes a moment to follow the focus, and lets keys through meanwhile.
  local function await_korean(text)
    program.await("Korean in " .. text, function()
      desktop:xdotool("type", "rk ")
      return desktop:ask(text):find("가")
    end)
  end

  it("has a game's keys only while a field or a script wants text", function()
    desktop:play(Desktop.game({ name = "Typist", width = 160, height = 90 }, GAME))
    desktop:focus("Typist")
    local game = "root:get('Game')"

    set(game .. ".box:focus()")
    await_korean(game .. ".box.text")
    desktop:xdotool("type", "r")
    set("engine.ui.clear_focus()")
    desktop:xdotool("type", "w")
    desktop:await(game .. ".steps == 1")
    desktop:xdotool("type", "Q")
    desktop:await(game .. ".glimpsed == 'Q'")

    for _, hook in ipairs({ "update", "fixed_update" }) do
      set(("%s.typed, %s.reading = '', %q"):format(game, game, hook))
      desktop:xdotool("type", "sksk")
      desktop:await(game .. ".typed ~= ''")
      assert.equal("나", desktop:ask(game .. ".typed"))
      set(game .. ".reading, " .. game .. ".steps = nil, 0")
      desktop:xdotool("type", "w")
      desktop:await(game .. ".steps == 1")
    end
  end)

  it("has the editor's keys only in a field, and Play's only while the game wants text", function()
    local project = Desktop.game(
      { auto_quality = false },
      [[
function Game:update()
  if engine.input.key_pressed("w") then self.typed = "" print("reading") end
  self.typed = self.typed and self.typed .. engine.input.text()
  if self.typed and self.typed:find("가") then engine.quit() end
end
]]
    )
    assert(files.write(project .. "/assets/probe.lua", 'require("engine").behaviour("Probe")'))
    desktop:open(project)

    desktop:click("hierarchy.search")
    await_korean("root.focused.buffer.text")
    desktop:click("scene")
    desktop:await("root:caret() == nil")
    assert.is_false(desktop:ask("root:find('scene.rotate').props.toggled"))
    desktop:xdotool("key", "e")
    desktop:await("root:find('scene.rotate').props.toggled")

    desktop:xdotool("key", "F5")
    desktop:await("root.focused and root.focused.props.id == 'game'")
    desktop:xdotool("key", "w")
    program.await("the game to see the key", function()
      return desktop.editor.out:find("reading")
    end)
    program.await("the game to read Korean", function()
      desktop:xdotool("type", "rk ")
      return desktop:ask("editor.play.state()") == "stopped"
    end)
  end)
end)
