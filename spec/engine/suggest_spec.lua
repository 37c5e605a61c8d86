local suggest = require("engine.core.suggest")

describe("a suggestion", function()
  local known = { position = 1, rotation = 1, world_position = 1, x = 1, mesh = 1, scene = 1 }

  it("is the name that a slip or two would give", function()
    for typed, meant in pairs({
      postion = "position",
      mseh = "mesh",
      X = "x",
      worldPos1ton = "world_position",
    }) do
      assert.equal(("; did you mean '%s'?"):format(meant), suggest(typed, known))
    end
  end)

  it("is left out when no name is near", function()
    for _, typed in ipairs({ "velocity", "sound", "y", "local_position", "health", "" }) do
      assert.equal("", suggest(typed, known))
    end
  end)
end)
