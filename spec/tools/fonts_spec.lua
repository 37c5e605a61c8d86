local host = require("lluna.host")
local program = require("spec.support.program")

describe("the built-in fonts", function()
  for name, face in pairs({
    regular = "Inter 80 0",
    bold = "Inter 180 0",
    mono = "DejaVu Sans Mono 80 0",
    fallback = "DejaVu Sans 80 0",
    icons = "Material Icons 80 0",
  }) do
    it(("have the family, weight and slant of %s as %s"):format(face, name), function()
      local format = "--format=%{family[0]} %{weight} %{slant}"
      assert.equal(face, program.run({ "fc-query", format, host.share .. "/fonts/" .. name }).out)
    end)
  end
end)
