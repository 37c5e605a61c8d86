local engine = require("engine")
local fbx = require("spec.support.fbx_files")
local games = require("spec.support.game")
local importing = require("spec.support.fbx_import")
local near = require("spec.support.near")

local T, R, S = "Lcl Translation", "Lcl Rotation", "Lcl Scaling"
local corners, vec3 = importing.corners, engine.vec3

local function sail_with(properties, form)
  local file = fbx.new()
  file:mesh("Sail", properties)
  return importing.place(file[form or "binary"](file)):find("Sail")
end

describe("an FBX's node", function()
  after_each(games.stop)

  for _, form in ipairs({ "binary", "text" }) do
    it("is scaled about one pivot and turned about another, in " .. form, function()
      local sail = sail_with({
        [T] = { 10, 0, 0 },
        [R] = { 0, 0, 90 },
        [S] = { 2, 2, 2 },
        ScalingPivot = { 1, 0, 0 },
        ScalingOffset = { 0, 0, 3 },
        RotationPivot = { 0, 1, 0 },
        RotationOffset = { 0, 0, 4 },
      }, form)
      assert.same({ 11, 0, 7, 11, 2, 7, 7, 0, 7 }, corners(sail))
    end)
  end

  it("is turned by its pre-rotation, and back by its post-rotation", function()
    local sail = sail_with({ PreRotation = { 0, 90, 0 }, PostRotation = { 0, 0, 90 } })
    assert.same({ 0, 0, 0, 0, -1, 0, 0, 0, -2 }, corners(sail))
  end)

  it("uses neither of them, nor its order, unless they are active", function()
    local sail = sail_with({
      [R] = { 90, 0, 90 },
      PreRotation = { 0, 90, 0 },
      RotationOrder = 5,
      RotationActive = 0,
    })
    assert.same({ 0, 0, 0, 0, 1, 0, 0, 0, 2 }, corners(sail))
  end)

  for order, axes in pairs({ [0] = "xyz", "xzy", "yzx", "yxz", "zxy", "zyx" }) do
    it("turns in the order " .. axes, function()
      local degrees, point = { x = 20, y = 50, z = 110 }, { x = 1, y = 2, z = 3 }
      for axis in axes:gmatch(".") do
        local a, b = ("xyzxy"):match(axis .. "(.)(.)")
        local cosine, sine = math.cos(math.rad(degrees[axis])), math.sin(math.rad(degrees[axis]))
        point[a], point[b] =
          point[a] * cosine - point[b] * sine, point[a] * sine + point[b] * cosine
      end
      local sail = sail_with({ [R] = { 20, 50, 110 }, RotationOrder = order })
      near(vec3(point.x, point.y, point.z), sail.transform:point_to_world(vec3(1, 2, 3)))
    end)
  end

  it("has a geometric transform for its own mesh, and not for instances or children", function()
    local file = fbx.new()
    local parent, geometry = file:mesh("Parent", {
      [T] = { 1, 0, 0 },
      GeometricTranslation = { 0, 0, 5 },
      GeometricRotation = { 90, 0, 90 },
      GeometricScaling = { 3, 1, 1 },
      RotationOrder = 5,
    })
    file:mesh("Child", nil, parent, geometry)
    file:mesh("Twin", nil, nil, geometry)
    local top = importing.place(file)

    assert.same({ 1, 0, 5, 1, 3, 5, 1, 0, 7 }, corners(top:find("Parent")))
    assert.same({ 1, 0, 0, 2, 0, 0, 1, 2, 0 }, corners(top:find("Child")))
    near(vec3(1, 0, 0), top:find("Parent").transform.position)
    assert.equal(
      top:find("Child"):get("MeshRenderer").mesh,
      top:find("Twin"):get("MeshRenderer").mesh
    )
  end)

  it("still faces out when its geometric transform mirrors it", function()
    local file = fbx.new()
    local geometry = file:geometry({ fbx.layer("Normal", { 0, 0, 1, 0, 0, 1, 0, 0, 1 }) })
    file:mesh("Sail", { GeometricScaling = { -1, 1, 1 } }, nil, geometry)
    local sail = importing.place(file):find("Sail")
    assert.same({ 0, 0, 0, 0, 2, 0, -1, 0, 0 }, corners(sail))
    near(vec3(0, 0, 1), vec3(unpack(sail:get("MeshRenderer").mesh:data().normals, 1, 3)))
  end)

  describe("below a stretched parent", function()
    local function child_with(inherit_type, turn)
      local file = fbx.new()
      local parent = file:node("Parent", { [S] = { 4, 1, 1 } })
      local properties = { [T] = { 1, 0, 0 }, [R] = { 0, 0, turn }, InheritType = inherit_type }
      file:mesh("Child", properties, parent)
      local top, model = importing.place(file)
      assert.same({}, model.warnings)
      return top:find("Child")
    end

    it("is sheared if it inherits the whole of that", function()
      assert.same({ 4, 0, 0, 6.828, 0.707, 0, -1.657, 1.414, 0 }, corners(child_with(1, 45)))
    end)

    it("may take the stretch along its own axes", function()
      assert.same({ 4, 0, 0, 6.828, 2.828, 0, 2.586, 1.414, 0 }, corners(child_with(0, 45)))
    end)

    it("may make up for it, with a node between them only if it must", function()
      local child = child_with(2, 45)
      assert.same({ 4, 0, 0, 4.707, 0.707, 0, 2.586, 1.414, 0 }, corners(child))
      assert.equal("Child (unscaled)", child.parent.name)

      child = child_with(2, 90)
      assert.same({ 4, 0, 0, 4, 1, 0, 2, 0, 0 }, corners(child))
      assert.equal("Parent", child.parent.name)
    end)
  end)

  it("has the properties that the artist added as its extras", function()
    local sail = sail_with({
      health = { user = 100 },
      kind = { user = "door" },
      tint = { user = { 1, 0.5, 0 } },
      currentUVSet = { user = "map1" },
      Size = 3,
    })
    assert.same({ health = 100, kind = "door", tint = { 1, 0.5, 0 } }, sail.extras)
  end)

  it("gives each instance its own materials, slot by slot", function()
    local file = fbx.new()
    local geometry = file:geometry({
      polygons = { 0, 1, -3, 2, 1, -1 },
      fbx.layer("Material", { 1, 0 }, { mapping = "ByPolygon" }),
    })
    for _, names in ipairs({ { "A", "Red", "Green" }, { "B", "Blue", "Grey" } }) do
      local node = file:mesh(names[1], nil, nil, geometry)
      file:material(node, names[2], { DiffuseColor = { 1, 0, 0 } })
      file:material(node, names[3], { DiffuseColor = { 0, names[1] == "A" and 1 or 0, 1 } })
    end
    local top, model = importing.place(file)

    local surface, parts = require("spec.support.assets").surface, {}
    assert.equal(1, surface(top:find("A"):get("MeshRenderer").mesh, 1).base_color[1])
    assert.equal(0, surface(top:find("B"):get("MeshRenderer").mesh, 1).base_color[1])
    for index, material in ipairs(model.materials) do
      parts[index] = material.part:match("/(.*)")
    end
    assert.same({ "Green", "Red", "Grey", "Blue" }, parts)
  end)
end)

describe("what an FBX hides", function()
  after_each(games.stop)

  local function shown(top)
    local names = {}
    local function visit(object)
      if object.enabled then
        names[#names + 1] = object:get("MeshRenderer") and object.name or nil
        for _, child in ipairs(object:children()) do
          visit(child)
        end
      end
    end
    visit(top)
    return names
  end

  it("is disabled, by its visibility, its parent's or its display layer's", function()
    local file = fbx.new()
    file:mesh("Seen")
    file:mesh("Invisible", { Visibility = 0 })
    file:mesh("Unshown", { Show = 0 })
    file:mesh("Inside", nil, file:node("Group", { Visibility = 0 }))
    file:link(
      file:mesh("Layered"),
      file:add("CollectionExclusive", "", "DisplayLayer", { Show = 0 })
    )
    local top = importing.place(file)
    assert.same({ "Seen" }, shown(top))

    top:find("Group").enabled = true
    assert.same({ "Seen", "Inside" }, shown(top))
  end)

  it("takes along no bone, and nothing that does not inherit that", function()
    local file = fbx.new()
    local hip = file:node("Hip", { Visibility = 0 }, nil, "LimbNode")
    local proxy = file:mesh("Proxy", nil, hip)
    file:mesh("Sword", { ["Visibility Inheritance"] = 0 }, proxy)
    assert.same({ "Sword" }, shown(importing.place(file)))
  end)

  it("includes all but the first level of a LOD group", function()
    local file = fbx.new()
    local group = file:node("Tree", nil, nil, "LodGroup")
    file:mesh("Fine", nil, file:node("LOD_0", nil, group))
    file:mesh("Coarse", nil, file:node("LOD_1", nil, group))
    local top, model = importing.place(file)
    assert.same({ "Fine" }, shown(top))
    assert.equal(3, #engine.asset("assets/a.fbx", "mesh"):data().indices)
    assert.matches("the LOD group 'Tree' shows its first level", model.warnings[1])
  end)
end)
