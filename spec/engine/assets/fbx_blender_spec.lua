local engine = require("engine")
local fbx = require("spec.support.fbx_files")
local files = require("engine.core.files")
local games = require("spec.support.game")
local importing = require("spec.support.fbx_import")
local json = require("engine.core.json")
local models = require("spec.support.model_files")
local near = require("spec.support.near")

local T, R, S = "Lcl Translation", "Lcl Rotation", "Lcl Scaling"
local CORPUS = os.getenv("LLUNA_CORPUS")
local it_with_corpus = CORPUS and it or pending
local corners, quat, vec3 = importing.corners, engine.quat, engine.vec3
local STANDING_SAIL = { points = { 0, 0, 0, 1, 0, 0, 0, 0, 2 } }

--- An armature with two bones, a prop with a mirrored lid, and a clip that lifts the hips.
local function hero()
  local file = fbx.blender()
  local armature = file:node("Armature", { [R] = { -90, 0, 0 }, [S] = { 100, 100, 100 } })
  local hips = file:node("Hips", { [T] = { 0, 0, 0.5 }, [R] = { 90, 0, 0 } }, armature, "LimbNode")
  file:node("Head", { [T] = { 0, 1, 0 } }, hips, "LimbNode")
  local placed = { [T] = { 300, 0, 0 }, [R] = { -90, 0, 0 }, [S] = { 100, 100, 200 } }
  local prop, geometry = file:mesh("Prop", placed, nil, file:geometry(STANDING_SAIL))
  file:mesh("Lid", { [T] = { 0, 1, 2 }, [S] = { 1, 1, -1 } }, prop, geometry)
  file:animate(file:take("Lift", 0, 1), hips, T, { Z = { 0, 0.5, 1, 2.5 } })
  return file, prop
end

describe("an FBX from Blender", function()
  after_each(games.stop)

  it("has the transforms that its glTF would", function()
    local top = importing.place((hero()))
    for name, position in pairs({ Armature = vec3.zero, Hips = vec3(0, 0.5, 0), Head = vec3.up }) do
      local transform = top:find(name).transform
      near(position, transform.position)
      near(quat.identity, transform.rotation)
      near(vec3.one, transform.scale)
    end
    near(vec3(1, 2, 1), top:find("Prop").transform.scale)
    near(vec3(0, 2, -1), top:find("Lid").transform.position)
    assert.same({ 3, 0, 0, 4, 0, 0, 3, 4, 0 }, corners(top:find("Prop")))
    assert.same({ 3, 4, -1, 4, 4, -1, 3, 0, -1 }, corners(top:find("Lid")))

    importing.pose(top, 0.5)
    near(vec3(0, 1.5, 0), top:find("Hips").transform.position)
    near(vec3.one, top:find("Head").transform.world_scale)
  end)

  for _, kept in ipairs({ "a", "clips" }) do
    it("plays another's clips when only " .. kept .. ".fbx keeps its nodes' scale", function()
      local file, prop = hero()
      local take = file:take("Swing", 0, 1)
      file:animate(take, prop, T, { X = { 0, 300, 1, 500 } })
      file:animate(take, prop, R, { Y = { 0, 0, 1, 90 } })
      file:animate(take, prop, S, { Z = { 0, 200, 1, 300 } })
      local top = importing.place(file, {
        ["assets/clips.fbx"] = file:binary(),
        ["assets/hat.glb"] = models.glb(),
        ["assets/" .. kept .. ".fbx.meta"] = '{"id": "0a", "settings": {"node_scale": "keep"}}',
      })
      top.scene:instantiate("assets/hat.glb", top:find("Head"))
      importing.pose(top, 1, "Swing")
      local own = corners(top:find("Lid"))

      top:get("Animator").model = engine.asset("assets/clips.fbx")
      importing.pose(top, 1, "Lift")
      near(vec3(0, 3.5, 0), top:find("Head").transform.world_position)
      importing.pose(top, 1, "Swing")
      assert.same(own, corners(top:find("Lid")))
      assert.same({ 5, 0, 0, 5, 0, -1, 5, 6, 0 }, corners(top:find("Prop")))
    end)
  end

  it("is left as it is if Blender has applied the transform", function()
    local file = fbx.blender()
    local geometry = file:geometry({ points = { 0, 0, 0, 100, 0, 0, 0, 200, 0 } })
    file:mesh("Prop", { [T] = { 300, 0, 0 }, [S] = { 2, 2, 2 } }, nil, geometry)
    local armature = file:node("Armature", { [R] = { -90, 0, 0 }, [S] = { 100, 100, 100 } })
    file:node("Hips", nil, armature, "LimbNode")
    local top = importing.place(file)
    local prop = top:find("Prop")
    near(vec3.one, top:find("Hips").transform.world_scale)
    near(vec3(2, 2, 2), prop.transform.scale)
    near(quat.identity, prop.transform.rotation)
    assert.same({ 3, 0, 0, 5, 0, 0, 3, 4, 0 }, corners(prop))
  end)

  it_with_corpus("has bones of scale 1 that end its clips where Blender's do", function()
    local top = importing.place(files.read(CORPUS .. "/tricky/blender/hero.fbx"))
    local head = top:find("mixamorig:Head").transform
    for clip, place in pairs({ Bow = vec3(0, 1.181, 0.466), Walk = vec3(-0.479, 1.378, 1) }) do
      importing.pose(top, 10, "Armature|" .. clip)
      near(place, head.world_position, 2e-3)
      near(vec3.one, head.world_scale)
    end
  end)

  it_with_corpus("fades from one file's clip to another's", function()
    local folder = CORPUS .. "/tricky/blender/"
    local top = importing.place(files.read(folder .. "hero_tpose.fbx"), {
      ["assets/walk.fbx"] = files.read(folder .. "anim_walk.fbx"),
      ["assets/bow.fbx"] = files.read(folder .. "anim_bow.fbx"),
    })
    local animator = top:add("Animator", { model = "assets/walk.fbx" })
    animator:play(animator.clips[1])
    games.pass(0.5)
    animator.model = engine.asset("assets/bow.fbx")
    animator:play(animator.clips[1], { fade = 1 })
    games.step()
    near(vec3(-0.247, 1.469, 0.5), top:find("mixamorig:Head").transform.world_position, 0.03)
  end)

  it_with_corpus("plays the clips of a glTF of the same rig", function()
    local folder = CORPUS .. "/tricky/blender/"
    local top = importing.place(files.read(folder .. "hero_tpose.fbx"), {
      ["assets/walk.glb"] = files.read(folder .. "anim_walk.glb"),
    })
    top:add("Animator", { model = "assets/walk.glb" })
    importing.pose(top, 10)
    near(vec3(-0.479, 1.378, 1), top:find("mixamorig:Head").transform.world_position, 2e-3)
  end)
end)

describe("a scene that the first release saved", function()
  after_each(games.stop)

  --- An instance with these changes, by node, of a model whose nodes have their names for ids.
  local function instance(file, paths, changes)
    local nodes, objects = {}, { a0 = { prefab = { id = "00ff", path = "assets/a.fbx" } } }
    for id, path in pairs(paths) do
      nodes[id] = { path = path }
    end
    for id, change in pairs(changes) do
      objects[id] = change
    end
    local meta = { format = "lluna.meta", version = 1, id = "00ff", nodes = nodes }
    local prefab = { format = "lluna.prefab", version = 1, objects = objects }
    local game = games.start({
      ["assets/a.fbx"] = file:binary(),
      ["assets/a.fbx.meta"] = json.encode(meta),
      ["assets/a.prefab"] = json.encode(prefab),
    })
    return game.scene:instantiate("assets/a.prefab")
  end

  it("keeps what it hung on Blender's nodes, changed in them and took from them", function()
    local paths = {
      b1 = "Armature",
      b2 = "Armature/Hips",
      b3 = "Armature/Hips/Head",
      b4 = "Prop",
      b5 = "Prop/Lid",
    }
    local box = { type = "BoxCollider", fields = { size = { 0.01, 0.01, 0.01 } } }
    local mesh = { id = "00ff", path = "assets/a.fbx", part = "mesh/b4" }
    local top = instance(hero(), paths, {
      ["a0/b2"] = { position = { 0.01, 0, 0.005 } },
      ["a0/b4"] = { scale = { 100, 100, 50 } },
      ["a0/b5"] = { scale = { -2, 1, 1 } },
      ["a0/b1"] = { components = { c1 = box } },
      hat = {
        name = "Hat",
        parent = "a0/b3",
        position = { 0, 0.002, 0 },
        scale = { 0.01, 0.01, 0.01 },
      },
      copy = {
        name = "Copy",
        parent = "a0",
        rotation = { -math.sqrt(0.5), 0, 0, math.sqrt(0.5) },
        scale = { 100, 100, 100 },
        components = { c2 = { type = "MeshRenderer", fields = { mesh = mesh } } },
      },
    })

    near(vec3(1, 1.7, 0), top:find("Hat").transform.world_position)
    near(vec3.one, top:find("Hat").transform.world_scale)
    assert.same({ 3, 0, 0, 4, 0, 0, 3, 1, 0 }, corners(top:find("Prop")))
    assert.same({ 3, 1, -1, 5, 1, -1, 3, 0, -1 }, corners(top:find("Lid")))
    assert.same({ 0, 0, 0, 1, 0, 0, 0, 2, 0 }, corners(top:find("Copy")))

    games.step()
    near(0.5, engine.physics.raycast(vec3(0, 0, 5), vec3(0, 0, -1)).point.z, 1e-2)
    importing.pose(top, 1)
    near(vec3(0, 3.7, 0), top:find("Hat").transform.world_position)
  end)

  it("keeps the collider and the lamp that it gave a hidden node", function()
    local file = fbx.new()
    local proxy, geometry = file:mesh("Proxy", { Visibility = 0 })
    file:mesh("Shown", { [T] = { 9, 0, 0 }, ["Visibility Inheritance"] = 0 }, proxy, geometry)
    file:mesh("Spare", { [T] = { -9, 0, 0 }, Visibility = 0 }, nil, geometry)
    local top = instance(file, { b1 = "Proxy", b2 = "Spare" }, {
      ["a0/b1"] = { components = { c1 = { type = "MeshCollider" } } },
      lamp = { name = "Lamp", parent = "a0/b2" },
    })
    games.step()
    assert.equal("Proxy", engine.physics.raycast(vec3(0.1, 0.1, 5), vec3(0, 0, -1)).object.name)
    assert.is_true(top:find("Lamp").active)
  end)

  it("keeps a node that had its geometric transform in it", function()
    local file = fbx.new()
    local properties = { GeometricTranslation = { 0, 0, 5 }, GeometricScaling = { 2, 2, 2 } }
    local box, geometry = file:mesh("Box", properties)
    file:mesh("Lid", { [T] = { 0, 1, 0 } }, box, geometry)
    local top = instance(file, { b1 = "Box" }, {
      ["a0/b1"] = { position = { 1, 0, 5 } },
      lamp = { name = "Lamp", parent = "a0/b1", position = { 0, 1, 0 } },
    })
    assert.same({ 1, 0, 5, 3, 0, 5, 1, 4, 5 }, corners(top:find("Box")))
    near(vec3(1, 2, 5), top:find("Lamp").transform.world_position)
    assert.same({ 1, 1, 0, 2, 1, 0, 1, 3, 0 }, corners(top:find("Lid")))
  end)

  it("keeps the overrides of a node that has gained one above it", function()
    local file = fbx.new()
    local arm = file:node("Arm")
    file:mesh("Hand", { [R] = { 0, 0, 45 }, InheritType = 2 }, arm)
    file:animate(file:take("Reach", 0, 1), arm, S, { X = { 0, 1, 1, 5 } })
    local top = instance(file, { b1 = "Arm", b2 = "Arm/Hand" }, {
      ["a0/b2"] = { position = { 7, 0, 0 } },
    })
    assert.equal("Hand (unscaled)", top:find("Hand").parent.name)
    near(vec3(7, 0, 0), top:find("Hand").transform.world_position)
  end)
end)
