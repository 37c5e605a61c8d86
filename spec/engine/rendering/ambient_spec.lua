local studio = require("spec.support.studio")

describe("a scene with no Environment, behind a plain colour", function()
  before_each(studio.start)
  after_each(studio.stop)

  it("is lit by a grey that follows the colour's brightness, not by the sky", function()
    studio.environment.object:remove("Environment")
    studio.card({ color = { 1, 1, 1 }, roughness = 1 })
    studio.camera.clear_color = { 0, 0, 0 }
    studio.picture():shows(0, 0, 0.15 * 255, 6)
    studio.camera.clear_color = { 0.9, 0, 0 }
    studio.picture():shows(0, 0, 0.3 * 255, 6)
  end)
end)
