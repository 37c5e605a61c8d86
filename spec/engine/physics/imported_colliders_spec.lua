local assets = require("engine.assets")
local engine = require("engine")
local gltf = require("spec.support.gltf_files")
local json = require("engine.core.json")
local physics = require("spec.support.physics")
local rounded = require("spec.support.assets").rounded

local vec3 = engine.vec3

local MODEL = "assets/model.glb"

--- Of a box whose corners are numbered by their bits for X, Y and Z.
local FACES = { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 }, { 2, 6, 7, 3 }, { 0, 2, 3, 1 } }
FACES[6] = { 4, 5, 7, 6 }

local CUBE = { { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 } }
--- Two posts and a lintel, around an opening two metres wide and three high.
local ARCH = { { -2, 0, 0, -1, 3, 1 }, { 1, 0, 0, 2, 3, 1 }, { -2, 3, 0, 2, 4, 1 } }

local function mesh_of(file, positions, indices)
  local primitive = {
    attributes = { POSITION = file:accessor("VEC3", positions) },
    indices = file:accessor("SCALAR", indices, "uint32_t"),
  }
  return file:add("meshes", { primitives = { primitive } })
end

--- Each box is its least corner and then its greatest. `change` is given each corner.
local function boxes(file, list, change)
  local positions, indices = {}, {}
  for _, box in ipairs(list) do
    for _, face in ipairs(FACES) do
      for _, place in ipairs({ 1, 2, 3, 1, 3, 4 }) do
        indices[#indices + 1] = #positions / 3 + face[place]
      end
    end
    for corner = 0, 7 do
      local function at(axis)
        return box[axis + 3 * (math.floor(corner / 2 ^ (axis - 1)) % 2)]
      end
      local point = vec3(at(1), at(2), at(3))
      table.move({ (change and change(point) or point):unpack() }, 1, 3, #positions + 1, positions)
    end
  end
  return mesh_of(file, positions, indices)
end

--- A surface of `steps` by `steps` squares, from a function of two numbers from 0 to 1.
local function surface(file, steps, at)
  local positions, indices = {}, {}
  for row = 0, steps do
    for column = 0, steps do
      local first = #positions / 3
      table.move({ at(row / steps, column / steps) }, 1, 3, #positions + 1, positions)
      local above = first + steps + 1
      local square = { first, first + 1, above, above, first + 1, above + 1 }
      table.move(square, 1, row < steps and column < steps and 6 or 0, #indices + 1, indices)
    end
  end
  return mesh_of(file, positions, indices)
end

--- A file of nodes, which are cubes unless they are `empty` or have their own `boxes`.
local function file_of(nodes)
  local file = gltf.new()
  for index, node in ipairs(nodes) do
    node = type(node) == "string" and { name = node, translation = { 10 * index, 0, 0 } } or node
    node.mesh = not node.empty and boxes(file, node.boxes or CUBE, node.change) or nil
    node.boxes, node.change, node.empty = nil, nil, nil
    file:add("nodes", node)
  end
  return file
end

local function start(file, settings)
  local contents = { [MODEL] = file:glb() }
  contents[MODEL .. ".meta"] = json.encode({ version = 2, id = "0a", settings = settings })
  return physics.start(contents).scene
end

local function place(file, settings)
  return start(file, settings):instantiate(MODEL)
end

--- What each node has that draws or collides, as text.
local function summary(top)
  local found = {}
  for _, node in ipairs(assets.get(MODEL).nodes) do
    local words = {}
    for _, type in ipairs({ "MeshRenderer", "Mesh", "Convex", "Box", "Sphere", "Capsule" }) do
      local name = type == "MeshRenderer" and type or type .. "Collider"
      for _ in ipairs(top.scene:find(node.name):components(name)) do
        words[#words + 1] = type == "MeshRenderer" and "drawn" or type:lower()
      end
    end
    found[node.name] = table.concat(words, " ")
  end
  return found
end

local function height_at(x, z)
  local hit = engine.physics.raycast(vec3(x, 50, z), -vec3.up)
  return hit and math.floor(hit.point.y * 100 + 0.5) / 100
end

local function is_blocked(x, y)
  return engine.physics.sweep({ radius = 0.4 }, vec3(x, y, -5), vec3(0, 0, 1)) ~= nil
end

describe("a model's collider setting", function()
  after_each(physics.stop)

  local function arch()
    return file_of({ { name = "Arch", boxes = ARCH } })
  end

  it("gives none by default", function()
    assert.same({ Arch = "drawn" }, summary(place(arch())))
  end)

  for mode, expected in pairs({
    mesh = "drawn mesh",
    convex = "drawn convex convex convex",
    box = "drawn box",
  }) do
    it(mode .. " collides at once, with the model's scale", function()
      assert.same({ Arch = expected }, summary(place(arch(), { collider = mode, scale = 2 })))
      assert.same({ 8, 8 }, { height_at(-3.9, 0.1), height_at(3.9, 1.9), height_at(4.1, 1) })
      assert.same({ true, mode == "box" }, { is_blocked(3, 1), is_blocked(0, 3) })
    end)

    it(mode .. " makes the instance one body under a RigidBody", function()
      local top = place(arch(), { collider = mode })
      physics.floor()
      top.transform.position = vec3(0, 1, 0)
      local body = top:add("RigidBody")
      physics.pass(2)
      assert.near(0, top.transform.position.y, 0.02)
      assert.equal(top, engine.physics.raycast(vec3(0, 50, 0.5), -vec3.up).object)
      assert.near(0, body.velocity.y, 0.01)
      -- A moving mesh collider is its hull.
      assert.equal(mode ~= "convex", is_blocked(0, 1.5))
    end)

    it(mode .. " holds a falling body on a flat mesh", function()
      local file = gltf.new()
      surface(file, 8, function(u, v)
        return 4 * u - 2, 0, 4 * v - 2
      end)
      assert.equal(expected:match("drawn %a+"), summary(place(file, { collider = mode })).Square)
      local _, ball = physics.body("Sphere", vec3(0.3, 8, 0.2))
      physics.pass(2)
      assert.near(0.5, ball.position.y, 0.01)
    end)

    it(mode .. " fits a skinned mesh where its bones put it, and warns that it stays", function()
      local file = file_of({
        { name = "Body", skin = 0 },
        { name = "Bone", empty = true, translation = { 0, 3, 0 } },
      })
      local joints, weights = {}, {}
      for index = 1, 8 * 4 do
        joints[index], weights[index] = 0, index % 4 == 1 and 1 or 0
      end
      local attributes = file.meshes[1].primitives[1].attributes
      attributes.JOINTS_0 = file:accessor("VEC4", joints, "uint8_t")
      attributes.WEIGHTS_0 = file:accessor("VEC4", weights)
      file:add("skins", { joints = { 1 } })
      place(file, { collider = mode })
      assert.equal(3.5, height_at(0.1, 0.2))
      assert.matches("the collider of 'Body' keeps its rest pose", table.remove(_G.spec.logged))
    end)
  end

  it("convex keeps the hole of a dense ring, in a few parts", function()
    local file = gltf.new()
    surface(file, 100, function(u, v)
      local around, across = 2 * math.pi * (u % 1), -2 * math.pi * (v % 1)
      local radius = 2 + 0.5 * math.cos(across)
      return radius * math.cos(around), -0.5 * math.sin(across), radius * math.sin(around)
    end)
    local parts = place(file, { collider = "convex" }):find("Square"):components("ConvexCollider")
    assert.is_true(#parts >= 4 and #parts <= 16, #parts)
    assert.same({}, { height_at(0, 0), height_at(1.2, 0), height_at(0, -1.2) })
    for angle = 0, 6 do
      assert.near(0.5, height_at(2 * math.cos(angle), 2 * math.sin(angle)), 0.05)
    end
  end)

  it("convex leaves a room empty", function()
    local function inside_out(point)
      return -point
    end
    local room = { name = "Room", boxes = { { -3, -3, -3, 3, 0, 3 } }, change = inside_out }
    place(file_of({ room }), { collider = "convex" })
    assert.same({}, engine.physics.overlap({ radius = 1.2 }, vec3(0, 1.5, 0)))
    assert.near(1.5, engine.physics.raycast(vec3(0, 1.5, 0), -vec3.up).distance, 0.01)
  end)

  it("convex warns where its few parts cannot follow a mesh", function()
    local posts = {}
    for index = 0, 48 do
      local x, z = 3 * (index % 7), 3 * math.floor(index / 7)
      posts[index + 1] = { x, 0, z, x + 0.5, 3, z + 0.5 }
    end
    local top = place(file_of({ { name = "Hall", boxes = posts } }), { collider = "convex" })
    assert.equal(32, #top:find("Hall"):components("ConvexCollider"))
    assert.matches("parts of 'Hall' stand up to [%d.]+ m out", table.remove(_G.spec.logged))
  end)

  it("makes the parts of a mesh once for all its nodes, and preloads them", function()
    local file = arch()
    file:add("nodes", { name = "Twin", mesh = 0 })
    start(file, { collider = "convex" })
    local request = assets.request({ assets.find(MODEL) })
    request:finish()
    local first, second = unpack(assets.get(MODEL).nodes)
    local mesh = first.colliders.convex_collider3.fields.mesh
    assert.equal(mesh, second.colliders.convex_collider3.fields.mesh)
    assert.equal("ready", assets.state(assets.find(mesh)))
    request:cancel()
  end)

  it("changes no node's id", function()
    start(file_of({ "Door", "UCX_Door", "Ramp-colonly" }), { collider_names = false })
    local function ids()
      local nodes = assets.get(MODEL).nodes
      return { nodes[1].id, nodes[2].id, nodes[3].id, nodes[4] }
    end
    local before = ids()
    assert(assets.set_settings(MODEL, { collider_names = true, collider = "convex" }))
    assert.is_nil(assets.get(MODEL).nodes[2].mesh)
    assert.same(before, ids())
  end)
end)

describe("a model's node", function()
  after_each(physics.stop)

  it("is a collider by the usual names", function()
    local expected = {
      ["UCX_Door_01"] = "convex",
      ["props:UCX_Door_02.001"] = "convex",
      ["UBX_Door"] = "box",
      ["USP_Door"] = "sphere",
      ["UCP_Door"] = "capsule",
      ["Wall-col"] = "drawn mesh",
      ["Wall-COL.001"] = "drawn mesh",
      ["Ramp-colonly.012"] = "mesh",
      ["Rock-convcol"] = "drawn convex",
      ["Rock-convcolonly"] = "convex",
      ["Wall-column"] = "drawn",
      ["Protocol"] = "drawn",
      ["usp_slide"] = "drawn",
      ["Wall-col.old"] = "drawn",
    }
    local names = {}
    for name in pairs(expected) do
      names[#names + 1] = name
    end
    assert.same(expected, summary(place(file_of(names))))
    for index, name in ipairs(names) do
      assert.equal(expected[name] ~= "drawn" and 0.5 or nil, height_at(10 * index, 0), name)
    end
  end)

  it("is an ordinary one with collider_names off", function()
    local top = place(file_of({ "UCX_Door", "Wall-col" }), { collider_names = false })
    assert.same({ UCX_Door = "drawn", ["Wall-col"] = "drawn" }, summary(top))
  end)

  it("that is only a collider is not in the model's mesh", function()
    start(file_of({ "Door", "UCX_Door", "Ramp-colonly" }))
    assert.equal(36, #assets.get(MODEL, "mesh"):data().indices)
  end)

  it("takes the place of the setting's collider for what it stands for", function()
    local expected = {
      ["Door"] = "drawn",
      ["UCX_Door_01"] = "convex",
      ["Door.001"] = "drawn box",
      ["Crate_2.001"] = "drawn",
      ["UCX_Crate_2.001"] = "convex",
      ["Crate_2"] = "drawn box",
      ["Stairs"] = "drawn",
      ["Stairs-colonly"] = "mesh",
      ["Barrier-colonly"] = "mesh",
      ["Wall-col"] = "drawn mesh",
      ["Floor"] = "drawn box",
    }
    local names = {}
    for name in pairs(expected) do
      names[#names + 1] = name
    end
    assert.same(expected, summary(place(file_of(names), { collider = "box" })))
  end)

  it("in Unreal's style stands for the only mesh, if its name fits none", function()
    local top = place(file_of({ "Cube", "UCX_Chair_00" }), { collider = "box" })
    assert.same({ Cube = "drawn", UCX_Chair_00 = "convex" }, summary(top))
  end)

  it("that is empty is a box, or passes its mark to what it holds", function()
    local top = place(file_of({
      { name = "Edge-colonly", empty = true, scale = { 1, 3, 1 } },
      { name = "Clips-colonly", empty = true, children = { 2 }, translation = { 10, 0, 0 } },
      { name = "Clip" },
    }))
    assert.same({ ["Edge-colonly"] = "box", ["Clips-colonly"] = "", Clip = "mesh" }, summary(top))
    assert.same({ 3, 0.5 }, { height_at(0.9, 0.9), height_at(10, 0), height_at(10.9, 0) })
  end)

  it("whose mesh gltfpack has moved to a child is no group", function()
    local top = place(file_of({
      { name = "Ramp-colonly", empty = true, children = { 1, 2 } },
      { name = "" },
      { name = "Sign", translation = { 10, 0, 0 } },
    }))
    assert.same({ 0.5 }, { height_at(0, 0), height_at(10, 0) })
    assert.same(
      { top:find("Sign"):get("MeshRenderer") },
      top:components_in_children("MeshRenderer")
    )
  end)

  it("named UCX has a hull for each of its pieces", function()
    local top = place(file_of({ { name = "UCX_Arch", boxes = ARCH } }))
    assert.is_false(is_blocked(0, 1.5))
    assert.is_true(is_blocked(1.5, 1.5))
    assert.is_nil(top:find("UCX_Arch"):get("MeshRenderer"))
  end)

  it("named UBX or UCP keeps its shape if it was turned in its mesh", function()
    local function turned(point)
      return vec3(point.x + point.z, point.y, point.z - point.x)
    end
    local top = place(file_of({
      { name = "UBX_Diamond", change = turned },
      { name = "UCP_Log", boxes = { { 5, 0, 0, 9, 1, 1 } } },
      { name = "UBX_Slab", boxes = { { 20, 1, 0, 24, 2, 3 } } },
    }))
    assert.same({ 0.5, 1 }, { height_at(0.9, 0), height_at(8.9, 0.5), height_at(0.9, 0.9) })
    local box = top:find("UBX_Slab"):get("BoxCollider")
    assert.same({ 4, 1, 3 }, rounded({ box.size:unpack() }))
    assert.same({ 22, 1.5, 1.5 }, rounded({ box.center:unpack() }))
  end)

  it("that is only a collider collides though it and its group are hidden", function()
    local hidden = { KHR_node_visibility = { visible = false } }
    local file = file_of({
      { name = "Helpers", empty = true, children = { 1, 2 }, extensions = hidden },
      { name = "UCX_Door", extensions = hidden },
      { name = "Sketch", translation = { 10, 0, 0 } },
    })
    file.extensionsUsed = { "KHR_node_visibility" }
    local top = place(file, { collider = "box" })
    assert.same({ 0.5 }, { height_at(0, 0), height_at(10, 0) })
    assert.is_false(top:find("Sketch").enabled)
  end)
end)
