local fbx = require("spec.support.fbx_files")
local games = require("spec.support.game")
local importing = require("spec.support.fbx_import")
local models = require("spec.support.model_files")

local function error_of(bytes)
  return select(2, importing.place(bytes)).error:match(": (.*)")
end

local function skinned(file, properties, ...)
  local _, geometry = file:mesh("Sail", properties)
  local bound = fbx.translation(0, 0, 0)
  file:skin(geometry, { { file:node("Bone"), { 0, 1, 2 }, { 1, 1, 1 }, bound, bound } }, ...)
  return geometry
end

describe("an FBX", function()
  after_each(games.stop)

  for _, form in ipairs({ "binary", "text" }) do
    it("of version 6100 is too old, as " .. form, function()
      local file = fbx.new(nil, { version = 6100 })
      assert.equal(
        "FBX 6100 is too old; export it again as FBX 2011 or later",
        error_of(file[form](file))
      )
    end)

    it("is refused wherever it is cut short, as " .. form, function()
      local file = fbx.new()
      skinned(file)
      local bytes = file[form](file)
      for tenth = 1, 9 do
        assert.matches("cut short", error_of(bytes:sub(1, math.floor(#bytes * tenth / 10))))
      end
    end)
  end

  it("with only a NURBS surface says so", function()
    local file = fbx.new()
    file:link(file:add("Geometry", "", "NurbsSurface"), file:node("Vase"))
    assert.equal("it has a NURBS surface and no triangles; convert it to polygons", error_of(file))
  end)

  for warning, add in pairs({
    ["the NURBS surface 'Vase' is not imported; convert it to polygons"] = function(file)
      file:link(file:add("Geometry", "", "NurbsSurface"), file:node("Vase"))
    end,
    ["the curve 'Path' is not imported; convert it to polygons"] = function(file)
      file:link(file:add("Geometry", "", "Line"), file:node("Path"))
    end,
    ["the subdivision of 'Sail' is not imported; apply it before exporting"] = function(file)
      local smooth = { fbx.record("Smoothness", 2), fbx.record("PreviewDivisionLevels", 2) }
      file:mesh("Sail", nil, nil, file:geometry(smooth))
    end,
    ["the vertex cache of 'Sail' is not imported"] = function(file)
      file:link(file:add("Deformer", "", "VertexCacheDeformer"), select(2, file:mesh("Sail")))
    end,
    ["the constraint 'Aim' is not imported; bake the animation"] = function(file)
      file:add("Constraint", "Aim", "Aim")
    end,
    ["the dual quaternion skinning of 'Sail' is imported as linear"] = function(file)
      skinned(file, nil, fbx.record("SkinningType", "DualQuaternion"))
    end,
    ["'Sail' has moved since it was skinned, and follows only its bones"] = function(file)
      skinned(file, { ["Lcl Translation"] = { 1, 0, 0 } })
    end,
    ["'Twin' is an instance of a skinned mesh, and is drawn where the bones are"] = function(file)
      file:mesh("Twin", nil, nil, skinned(file))
    end,
    ["the mesh of 'Sail' is damaged, and not all of it is imported"] = function(file)
      file:mesh("Sail", nil, nil, file:geometry({ polygons = { 0, 1, -9 } }))
    end,
    ["the vertex colours of 'Sail' are not imported"] = function(file)
      local layer = fbx.layer("Color", { 1, 0, 0, 1 }, { mapping = "ByPolygon" })
      file:mesh("Sail", nil, nil, file:geometry({ layer }))
    end,
    ["lights are not imported (it has 1)"] = function(file)
      file:node("Sun", nil, nil, "Light")
    end,
  }) do
    it("warns: " .. warning, function()
      local file = fbx.new(nil, { program = "Maya" })
      file:mesh("Floor")
      add(file)
      assert.same({ warning }, importing.warnings(file))
    end)
  end
end)

describe("an OBJ", function()
  after_each(games.stop)

  it("warns of its free-form surfaces", function()
    local others = { ["assets/sail.mtl"] = models.mtl() }
    local _, model = importing.place(models.OBJ .. "cstype bspline\n", others, "obj")
    assert.matches("free%-form curves and surfaces are not imported", model.warnings[1])
  end)
end)
