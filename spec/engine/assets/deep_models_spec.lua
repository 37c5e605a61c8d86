local models = require("spec.support.model_files")
local support = require("spec.support.assets")

local TOO_DEEP = "its nodes are nested more than 256 deep"

local function chain(count)
  local nodes = { [count] = { mesh = 0 } }
  for index = 1, count - 1 do
    nodes[index] = { children = { index } }
  end
  return nodes
end

local function fbx(count, loops)
  local lines =
    { "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {" }
  for id = 1, count do
    lines[#lines + 1] = ('Model: %d, "Model::%d", "Null" {\nVersion: 232\n}'):format(id, id)
  end
  lines[#lines + 1] = "}\nConnections: {"
  for id = 1, count do
    lines[#lines + 1] = ('C: "OO",%d,%d'):format(id, id - 1)
  end
  lines[#lines + 1] = loops and ('C: "OO",1,%d\n}\n'):format(count) or "}\n"
  return table.concat(lines, "\n")
end

local function collada(count)
  return '<COLLADA version="1.4.1"><library_visual_scenes><visual_scene id="s">'
    .. ("<node>"):rep(count)
    .. ("</node>"):rep(count)
    .. '</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene>'
    .. "</COLLADA>"
end

local function with_extras(depth)
  local text = models.gltf("sail.bin", { nodes = { { name = '"[{', mesh = 0, extras = "HERE" } } })
  return (text:gsub('"HERE"', ('{"a\\"}":'):rep(depth) .. "1" .. ("}"):rep(depth)))
end

local function import(name, contents)
  local _, buffer = models.gltf("sail.bin")
  support.open({ ["assets/" .. name] = contents, ["assets/sail.bin"] = buffer })
  local model = support.get_logged("assets/" .. name, "model")
  return model.error and model.error:match(": (.*)"), model.nodes
end

describe("a deep model", function()
  after_each(support.close)

  it("may have 256 levels of nodes, and no more", function()
    local problem, nodes = import("deep.glb", models.glb({ nodes = chain(256) }))
    assert.same({ nil, 256 }, { problem, #nodes })
    support.close()
    assert.equal(TOO_DEEP, (import("deep.glb", models.glb({ nodes = chain(257) }))))
  end)

  for name, contents in pairs({
    ["deep.glb"] = models.glb({ nodes = chain(20000) }),
    ["deep.gltf"] = models.gltf("sail.bin", { nodes = chain(20000) }),
    ["deep.fbx"] = fbx(20000),
    ["loop.fbx"] = fbx(2, true),
    ["deep.dae"] = collada(100000),
  }) do
    it("gets the limit's message when " .. name .. " is far beyond it", function()
      assert.equal(TOO_DEEP, (import(name, contents)))
    end)
  end

  it("is refused when a glTF's node is inside itself", function()
    local nodes = { { children = { 1 } }, { children = { 2 } }, { mesh = 0, children = { 1 } } }
    assert.matches("reference to itself", (import("loop.glb", models.glb({ nodes = nodes }))))
  end)

  it("is not held up by a chain that its scene leaves out", function()
    local nodes = chain(20000)
    table.insert(nodes, { mesh = 0 })
    local text = models.gltf("sail.bin", { nodes = nodes }):gsub("%[%s*0,%s*20000%s*%]", "[20000]")
    local problem, imported = import("spare.gltf", text)
    assert.same({ nil, 1 }, { problem, #imported })
  end)

  it("may nest its JSON up to the limit", function()
    local problem, nodes = import("extras.gltf", with_extras(997))
    assert.same({ nil, '"[{' }, { problem, nodes[1].name })
    support.close()
    assert.equal("its JSON is nested more than 1000 deep", (import("a.gltf", with_extras(998))))
  end)
end)
