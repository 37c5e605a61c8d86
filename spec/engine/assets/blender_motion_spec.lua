-- What moves in a .blend file, against where Blender itself has it.

local blend_files = require("spec.support.blend_files")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local importing = require("spec.support.fbx_import")
local json = require("engine.core.json")
local studio = require("spec.support.studio")

local vec3 = engine.vec3
local MIDDLE = 0.5

describe("a .blend file's", function()
  if not blend_files.program then
    pending("needs Blender, and not as a Flatpak")
    return
  end

  local model, top, at_start, at_middle

  setup(function()
    local folder = folders.folder()
    blend_files.make(folder, "motion")
    at_start, at_middle = unpack(json.decode(files.read(folder .. "/motion.json"), "motion.json"))
    studio.start({ ["assets/motion.blend"] = files.read(folder .. "/motion.blend") })
    folders.logged(function()
      model = engine.asset("assets/motion.blend")
    end)
    assert.is_nil(model.error)
  end)

  teardown(studio.stop)

  before_each(function()
    top = studio.scene:instantiate(model)
    studio.step()
  end)

  after_each(function()
    top:destroy()
  end)

  local function renderers(name)
    local found = {}
    for _, renderer in ipairs(top:components_in_children("MeshRenderer")) do
      found[#found + 1] = renderer.object.name == name and renderer or nil
    end
    return found
  end

  local function assert_placed(expected, names)
    for name in names:gmatch("%S+") do
      local corners = {}
      for _, renderer in ipairs(renderers(name)) do
        local numbers = importing.corners(renderer.object)
        for index = 1, #numbers, 3 do
          corners[#corners + 1] = vec3(unpack(numbers, index, index + 2))
        end
      end
      assert.equal(#expected[name], #corners, name)
      for _, point in ipairs(expected[name]) do
        local nearest = math.huge
        for _, corner in ipairs(corners) do
          nearest = math.min(nearest, (corner - vec3(unpack(point))):length())
        end
        assert.near(0, nearest, 5e-3, name)
      end
    end
  end

  --- Shows one mesh alone, and gives a function that tells whether it covers a point.
  local function silhouette(name)
    for _, renderer in ipairs(top:components_in_children("MeshRenderer")) do
      renderer.enabled = renderer.object.name == name
      renderer.material = engine.material({ unlit = true, double_sided = true })
    end
    local picture = studio.picture()
    return function(x, y)
      return picture:at(x, y) > 128
    end
  end

  it("timeline is a clip, with what constraints, drivers and physics move", function()
    local moved = "Target Turret Gear Cart Torch Visor Stone Spear"
    assert_placed(at_start, moved)
    assert.near(1, top:get("Animator"):duration("Timeline"), 1e-4)
    importing.pose(top, MIDDLE, "Timeline")
    assert_placed(at_middle, moved)
  end)

  it("excluded collection is drawn only where it is instanced", function()
    assert.equal(2, #renderers("Crate"))
    assert_placed(at_start, "Crate Label")
  end)

  it("child grows with a parent that starts at scale 0", function()
    for _, clip in ipairs({ "PopAction", "Timeline" }) do
      importing.pose(top, MIDDLE, clip)
      assert_placed(at_middle, "Pop Popped")
    end
  end)

  it("child keeps its shape under an unevenly scaled parent", function()
    assert_placed(at_start, "Uneven Upright")
  end)

  it("unkeyed pose is kept, in the armature's clips too", function()
    assert_placed(at_start, "Sword Spear")
    importing.pose(top, MIDDLE, "March")
    assert_placed(at_middle, "Sword Spear")
  end)

  it("shape key moves only its vertex group, by weight", function()
    -- Its foot stays from 0 to 1, and its tip goes from 0 to 0.5.
    importing.pose(top, 1, "Timeline")
    local covers = silhouette("Cheek")
    assert.same({ true, false, true }, { covers(0.15, 0.1), covers(0.1, 0.9), covers(0.7, 0.9) })
  end)

  it("bone envelopes move a skin", function()
    importing.pose(top, MIDDLE, "PuppetAction")
    local covers = silhouette("Enveloped")
    assert.same({ false, true }, { covers(0.2, 0.2), covers(-0.8, 0.2) })
  end)

  it("other changes over time are named", function()
    local warnings = { unpack(model.warnings) }
    table.sort(warnings)
    assert.same({
      "the changes that a driver makes to energy on 'Lamp' are left out",
      "the keys of modifiers[\"Array\"].count on 'Fence' are left out",
      "the keys of the visibility of 'Blink' are left out: it is always shown",
      "the motion that modifiers give 'Fence' is left out: use bones",
      "the motion that modifiers give 'Sea' is left out: use bones",
    }, warnings)
  end)
end)
