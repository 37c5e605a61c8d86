local files = require("engine.core.files")
local games = require("spec.support.game")
local gltf = require("spec.support.gltf_files")
local json = require("engine.core.json")
local meta = require("engine.assets.meta")
local project = require("spec.support.project")

local NODES = { ["00a1"] = { path = "Lamp" }, ["00a2"] = { path = "Eye" } }

local function version_1(members)
  members.format, members.version, members.id = "lluna.meta", 1, "00ff"
  return json.encode(members)
end

local function settings_of(name, members)
  local root = project.folder({ [name .. ".meta"] = version_1(members) })
  return assert(meta.read(root, name)).settings
end

describe("a .meta of version 1", function()
  after_each(games.stop)

  it("gives a model that had been imported the nodes that it had", function()
    assert.same(
      { scale = 2, lights = false, cameras = false, visibility = false, node_scale = "keep" },
      settings_of("a.FBX", { nodes = NODES, settings = { scale = 2 } })
    )
    assert.same(
      { lights = false, cameras = false, visibility = false },
      settings_of("a.glb", { nodes = NODES })
    )
  end)

  it("keeps drawing the nodes whose names would now make them colliders", function()
    for _, path in ipairs({ "Set/UCX_Door", "USP_45", "a-col.001", "a-ColOnly", "a-convcol" }) do
      local settings = settings_of("a.obj", { nodes = { ["00a1"] = { path = path } } })
      assert.same({ collider_names = false }, settings, path)
    end
    assert.is_nil(settings_of("a.obj", { nodes = { ["00a1"] = { path = "stone-column" } } }))
  end)

  it("changes nothing of any other file", function()
    assert.is_nil(settings_of("a.obj", { nodes = NODES }))
    assert.is_nil(settings_of("a.fbx", {}))
    assert.same({ wrap = "clamp" }, settings_of("a.png", { settings = { wrap = "clamp" } }))
  end)

  it("leaves a scene the lamp that its author put on a model's empty, and no other", function()
    local file = gltf.new()
    file.extensions = { KHR_lights_punctual = { lights = { { type = "point" } } } }
    file.cameras = { { type = "perspective", perspective = { yfov = 1, znear = 0.1 } } }
    file.nodes = {
      { name = "Lamp", extensions = { KHR_lights_punctual = { light = 0 } } },
      { name = "Eye", camera = 0 },
      { name = "Floor", mesh = file:mesh() },
    }
    local lamp = { components = { b1 = { type = "PointLight", fields = { range = 3 } } } }
    local objects = { a0 = { prefab = { id = "00ff", path = "assets/a.glb" } }, ["a0/00a1"] = lamp }
    local game = games.start({
      ["assets/a.glb"] = file:glb(),
      ["assets/a.glb.meta"] = version_1({ nodes = NODES }),
      ["assets/a.prefab"] = json.encode({ objects = objects }),
    })

    local top = game.scene:instantiate("assets/a.prefab")
    local lights = top:components_in_children("PointLight")
    assert.same({ 1, 3, "Lamp" }, { #lights, lights[1].range, lights[1].object.name })
    assert.is_nil(top:get_in_children("Camera"))

    local saved =
      json.decode(files.read(require("engine.assets").root() .. "/assets/a.glb.meta"), "")
    assert.same(
      { 2, { lights = false, cameras = false, visibility = false } },
      { saved.version, saved.settings }
    )
  end)
end)

describe("a .meta of version 2", function()
  it("has only the settings that it gives", function()
    local data = assert(meta.read("spec/fixtures/version_2", "level.fbx"))
    assert.same({ cameras = false, scale = 2 }, data.settings)
  end)
end)
