local InputMethod = require("engine.runtime.input_method")
local follow_typing = require("editor.app.text_input")
local support = require("spec.support.editor")
local window = require("engine.native.window")

local FORM = [[
local engine = require("engine")
local Form = engine.behaviour("Form", {})
function Form:start()
  self.object:add("Canvas", { scaling = "none" })
  local box = self.object.scene:create("Name", self.object)
  box:add("RectTransform", { size = engine.vec2(200, 40) })
  box:add("UITextInput", { text = "" }):focus()
end
]]

describe("a text input in Play", function()
  after_each(support.close)

  it("gets compositions, and places the input method inside the Game panel", function()
    local place = stub(window, "place_text_input")
    finally(function()
      place:revert()
    end)
    local user, input = support.open({ ["assets/form.lua"] = FORM }), InputMethod.new()
    user.document:edit("Add", function(scene)
      scene:create("Form"):add("Form")
    end)
    user:key("f5")
    local picture = user.find("game")
    local function caret_after(text)
      user:send("composition", { text = text })
      user:send("mouse_leave")
      follow_typing(input, picture.root)
      return unpack(place.calls[#place.calls].vals)
    end

    local x, y, height = caret_after("")
    assert.near(picture.rect.x + picture.rect.width / 2 - 90, x, 5)
    assert.near(picture.rect.y + picture.rect.height / 2, y + height / 2, 2)
    assert.near(x + 60, caret_after("にほん"), 2)
  end)
end)
