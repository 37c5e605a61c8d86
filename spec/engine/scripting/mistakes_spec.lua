local logged = require("spec.support.project").logged
local support = require("spec.support.game")

local SCRIPT = [[
local engine = require("engine")
local Slip, vec3, quat = engine.behaviour("Slip"), engine.vec3, engine.quat
function Slip:update() %s end
]]

describe("a mistake in a behaviour", function()
  after_each(support.stop)

  for code, cause in pairs({
    ["local function again() return 1 + again() end again()"] = "stack overflow",
    ["error({ code = 1 })"] = "an error was raised with a table",
    ["self.object.transform.position.x = 1"] = "cannot be changed: assign a new one",
    ["self.sum = vec3.one + 1"] = "cannot work out vec3(1, 1, 1) + 1",
    ["self.turned = vec3.up * quat()"] = "cannot work out vec3(0, 1, 0) * quat(0, 0, 0, 1)",
    ["self.turned = quat() * 2"] = "cannot work out quat(0, 0, 0, 1) * 2",
    ["self.flat = engine.vec2() - vec3.up"] = "cannot work out vec2(0, 0) - vec3(0, 1, 0)",
    ["self.turn = quat.euler(vec3.up)"] = "takes three angles",
    ["self.object:add('Transform')"] = "every object has exactly one Transform",
    ["require(nil)"] = "a module's name must be a string",
  }) do
    it("is told once, with its line and object: " .. code, function()
      local game = support.start({ ["assets/slip.lua"] = SCRIPT:format(code) })
      local slip = game.scene:create("Clown"):add("Slip")
      local messages = logged(function()
        support.step(3)
      end)
      assert.same({ 1, false }, { #messages, slip.enabled })
      -- LuaJIT may have no room left for the handler that finds the line.
      local line = cause == "stack overflow" and "3?:?" or "3:"
      assert.matches("^assets/slip.lua:" .. line .. " .* %(Slip on 'Clown'%)$", messages[1])
      assert.matches(cause, messages[1], 1, true)
    end)
  end

  it("gets a warning if it is a hook spelt as in another engine", function()
    local script = SCRIPT:format("")
      .. "function Slip:FixedUpdate() end\nfunction Slip:Update() end"
    local messages = logged(function()
      support.start({ ["assets/slip.lua"] = script })
    end)
    assert.same(
      { "assets/slip.lua:4: Slip:FixedUpdate is not a hook; did you mean 'fixed_update'?" },
      messages
    )
  end)
end)
