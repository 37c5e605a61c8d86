local engine = require("engine")
local fbx = require("spec.support.fbx_files")
local importing = require("spec.support.fbx_import")
local json = require("engine.core.json")
local near = require("spec.support.near")
local project = require("spec.support.project")
local studio = require("spec.support.studio")

local T, R, S = "Lcl Translation", "Lcl Rotation", "Lcl Scaling"
local SQUARE = { 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0 }
local vec3 = engine.vec3

local function square(file, name, properties, ...)
  local geometry = file:geometry({ points = SQUARE, polygons = { 0, 1, 2, -4 }, ... })
  return file:mesh(name, properties, nil, geometry)
end

--- An instance in the studio, drawn plain white.
local function place(file, settings)
  studio.start({
    ["assets/a.fbx"] = file:binary(),
    ["assets/a.fbx.meta"] = json.encode({
      format = "lluna.meta",
      version = 2,
      id = "00ff",
      settings = settings,
    }),
  })
  local top
  project.logged(function()
    top = studio.scene:instantiate("assets/a.fbx")
  end)
  for _, renderer in ipairs(top:components_in_children("MeshRenderer")) do
    renderer.material = engine.material({ unlit = true })
  end
  studio.step()
  return top
end

describe("an FBX's skin", function()
  after_each(studio.stop)

  for _, node_scale in ipairs({ "apply", "keep" }) do
    it("has its geometric transform, and bones of one name: " .. node_scale, function()
      local file = fbx.new()
      local _, geometry = square(file, "Skin", { GeometricTranslation = { -1, 0, 0 } })
      local still = file:node("Bone", nil, nil, "LimbNode")
      local moving = file:node("Bone", { [T] = { 0, 1, 0 } }, still, "LimbNode")
      file:skin(geometry, {
        { still, { 0, 1 }, { 1, 1 }, fbx.translation(0, 0, 0) },
        { moving, { 2, 3 }, { 1, 1 }, fbx.translation(0, -1, 0) },
      })
      file:animate(file:take("Stretch", 0, 1), moving, T, { Y = { 0, 1, 1, 2 } })

      local top = place(file, { node_scale = node_scale })
      studio.picture():shows(-0.5, 0.5, 255)
      near(1, studio.picture():area(), 0.02)
      importing.pose(top, 0.5)
      studio.picture():shows(-0.5, 1.4, 255)
      near(1.5, studio.picture():area(), 0.02)
    end)

    it("from Blender bends where it did there: " .. node_scale, function()
      local file = fbx.blender()
      local converted = { [R] = { -90, 0, 0 }, [S] = { 100, 100, 100 } }
      local standing = file:geometry({
        points = { 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1 },
        polygons = { 0, 1, 2, -4 },
      })
      file:mesh("Body", converted, nil, standing)
      local armature = file:node("Armature", converted)
      local hips =
        file:node("Hips", { [T] = { 0, 0, 1 }, [R] = { 90, 0, 0 } }, armature, "LimbNode")
      local to_hips = { 1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, -1, 0, 1 }
      file:skin(standing, { { hips, { 0, 1, 2, 3 }, { 1, 1, 1, 1 }, to_hips } })
      file:animate(file:take("Swing", 0, 1), hips, R, { Y = { 0, 0, 1, 90 } })

      local top = place(file, { node_scale = node_scale })
      studio.picture():shows(0.5, 0.5, 255)
      importing.pose(top, 1)
      studio.picture():shows(-0.5, 0.5, 255)
      near(1, studio.picture():area(), 0.02)
    end)
  end
end)

describe("an FBX's blend shapes", function()
  after_each(studio.stop)

  it("start at their weights, and are played through their in-betweens", function()
    local file = fbx.new()
    local _, geometry = square(file, "Face", { GeometricScaling = { 0.5, 1, 1 } })
    file:channel(geometry, -40, { { "Wide", 1, { 1, 0, 0 } } })
    local tall =
      file:channel(geometry, 10, { { "Half", 3, { 0, 1, 0 }, 25 }, { "Tall", 3, { 0, 0.5, 0 } } })
    file:animate(
      file:take("Grow", 0, 1),
      tall,
      "DeformPercent",
      { DeformPercent = { 0, 0, 1, 100 } }
    )
    local top = place(file)

    assert.matches("the in%-betweens of 'Tall'", engine.asset("assets/a.fbx").warnings[1])
    local deformer = top:find("Face"):get("MeshDeformer")
    assert.same({ "Wide", "Half", "Tall" }, deformer.morph_names)
    near(vec3(-0.4, 0.4, 0), vec3(unpack(deformer.weights)))
    for time, height in pairs({ [0] = 0, [0.25] = 1, [0.625] = 0.75, [1] = 0.5 }) do
      importing.pose(top, time)
      near((1 - 0.4 / 2 + height / 2) / 2, studio.picture():area(), 0.02)
    end
  end)

  it("turn their normals with their faces, if the file has none for them", function()
    local file = fbx.new()
    local facing = fbx.layer("Normal", { 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1 })
    local _, geometry = square(file, "Sail", nil, facing)
    file:channel(geometry, 100, { { "Low", 1, { 0, 0, -3 } } })
    file:channel(geometry, 100, { { "High", 2, { 0, 0, -3 } } })
    local top = place(file)
    top:find("Sail"):get("MeshRenderer").material = engine.material({ roughness = 1 })
    studio.light("DirectionalLight", {}, { 1, 0, 0 })
    assert.is_true(studio.picture():at(0.5, 0.5) > 150)
  end)
end)
