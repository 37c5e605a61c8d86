-- What differs between llvmpipe and every other driver.

local render = require("engine.native.render")
local studio = require("spec.support.studio")

describe("the graphics driver", function()
  before_each(studio.start)
  after_each(studio.stop)

  it("gets the paths of a GPU unless it is llvmpipe itself", function()
    local name, wanted = render.driver_name(), os.getenv("LLUNA_SPEC_DRIVER")
    assert.matches("^" .. (wanted or "."), name)
    assert.equal(name:find("^llvmpipe") ~= nil, render.is_software())
    assert.matches("^4%.[56]", render.driver_version())
  end)
end)
