-- Shaders are compiled when a scene loads, and none in play.

local animated_files = require("spec.support.animated_files")
local cjson = require("cjson")
local engine = require("engine")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local render = require("engine.native.render")
local studio = require("spec.support.studio")

local FAR_AWAY = { 500, 0, 0 }

--- An object of a file, with components given by name.
local function thing(name, components, more)
  local object = more or {}
  object.name, object.components = name, {}
  for type, fields in pairs(components) do
    object.components[type] = { type = type, fields = next(fields) and fields or nil }
  end
  return object
end

local function file_of(...)
  local objects = {}
  for _, object in ipairs({ ... }) do
    objects[object.name] = object
  end
  return cjson.encode({ objects = objects })
end

local function made_of(material)
  return { MeshRenderer = { material = ("assets/%s.material"):format(material) } }
end

local function off(position)
  return { enabled = false, position = position }
end

-- One step a frame. Each shows something that nothing before it has.
local DIRECTOR = [[
local engine = require("engine")
local render = require("engine.native.render")
local field = engine.field
local Director = engine.behaviour("Director", {
  burst = field.asset("prefab"),
  wave = field.array(field.record({ enemy = field.asset("prefab") })),
  skin = field.asset("material"),
})

local function enabling(name)
  return { "enabling " .. name, function(_, scene) scene:find(name).enabled = true end }
end
local function fetching(name)
  return { "meeting " .. name, function(_, scene)
    scene:find(name).transform.position = engine.vec3(0, 1, 0)
  end }
end
local function at_level(name)
  return { "quality " .. name, function() engine.graphics.quality = name end }
end
local function switching_on(place)
  return { "effect " .. place, function(_, scene)
    scene:find("camera"):get("PostEffects"):set_enabled(place, true)
  end }
end
local function box_of(scene)
  return scene:find("box"):get("MeshRenderer")
end

local STEPS = {
  { "a tint", function(_, scene) box_of(scene).tint = engine.color(1, 0, 0) end },
  fetching("leaves"), fetching("ember"), fetching("lamp"), fetching("glass"),
  enabling("torch"), enabling("moon"), enabling("ring"), enabling("menu"),
  { "a prefab in a field", function(self, scene) scene:instantiate(self.burst) end },
  { "a prefab in a list", function(self, scene) scene:instantiate(self.wave[1].enemy) end },
  { "a model by name", function(_, scene) scene:instantiate("assets/arm.gltf") end },
  { "a material", function(self, scene) box_of(scene).material = self.skin end },
  switching_on(1), switching_on(2), switching_on(3),
  enabling("mist"), enabling("void"),
  at_level("high"), at_level("low"),
  { "nightfall", function(_, scene) scene:find("sun").enabled = false end },
}

function Director:start()
  self.step = -1
end

function Director:update()
  local last = STEPS[self.step]
  engine.graphics.auto_quality = self.step < 0 -- As the scene loads, but not to time these frames.
  if os.getenv("COLD") then
    require("engine.runtime.game").current.warm_up.whole = false
  end
  if last then
    print(last[1] .. (render.compilations() > self.before and ": compiled" or ": ready"))
  end
  self.step, self.before = self.step + 1, render.compilations()
  if STEPS[self.step] then
    STEPS[self.step][2](self, self.object.scene)
  elseif last then
    engine.quit()
  end
end
]]
local STEP_COUNT = 21

local function contents()
  local effects = {
    { shader = "builtin:bloom", enabled = false },
    { shader = "builtin:grey", enabled = false },
    { shader = "builtin:vignette", enabled = false, after_ui = true },
  }
  local director = {
    burst = "assets/burst.prefab",
    wave = { { enemy = "assets/ghost.prefab" } },
    skin = "assets/flat.material",
  }
  local files =
    animated_files.arm({ bend = { { "Elbow", "translation", "STEP", { 0 }, { 1, 1, 0 } } } })
  for name, values in pairs({
    leaves = { alpha_cutoff = 0.5 },
    ember = { emissive = { 1, 0.5, 0 } },
    glass = { blend = "alpha", color = { 1, 1, 1, 0.5 } },
    ghost = { fragment_shader = "assets/ghost.glsl" },
    flat = { unlit = true },
  }) do
    files[("assets/%s.material"):format(name)] = cjson.encode({ values = values })
  end
  files["project.json"] = "{}"
  files["assets/ghost.glsl"] = "void fragment(inout Fragment f) { f.color = vec3(0, 1, 1); }"
  files["assets/director.lua"] = DIRECTOR
  files["assets/burst.prefab"] = file_of(thing("burst", { ParticleEmitter = { prewarm = true } }))
  files["assets/ghost.prefab"] = file_of(thing("ghost", made_of("ghost")))
  files["assets/main.scene"] = file_of(
    thing(
      "camera",
      { Camera = {}, PostEffects = { effects = effects } },
      { position = { 0, 0, 6 } }
    ),
    thing("director", { Director = director }),
    thing("sun", { DirectionalLight = { shadow_resolution = 256 } }),
    thing("box", { MeshRenderer = {} }),
    thing("leaves", made_of("leaves"), { position = FAR_AWAY }),
    thing("ember", made_of("ember"), { position = FAR_AWAY }),
    thing("glass", made_of("glass"), { position = FAR_AWAY }),
    thing("lamp", { PointLight = { shadows = true } }, { position = FAR_AWAY }),
    thing("torch", { SpotLight = {} }, off({ 0, 0, 3 })),
    thing("moon", { DirectionalLight = { shadows = false } }, off()),
    thing("mist", { Environment = { fog_density = 0.1 } }, off()),
    thing("void", { Environment = { sky = "none" } }, off()),
    thing("ring", { LineRenderer = {} }, off()),
    thing("menu", { Canvas = {}, UIText = { text = "Paused" } }, off())
  )
  return files
end

describe("a scene that has loaded", function()
  after_each(folders.clean)

  local function play(cold)
    local folder = folders.folder(contents())
    local options = { "--headless", "--size=32x32", "--screenshot", folder .. "/last.png" }
    local command = { require("luv").exepath(), "run", folder, unpack(options) }
    local ran = program.run(command, { COLD = cold and "1" })
    assert.equal(0, ran.status, ran.err)
    return ran.out
  end

  it("compiles no shader in play", function()
    local printed = play()
    assert.equal(STEP_COUNT, select(2, printed:gsub(": ready\n", "")), printed)
  end)

  it("would otherwise, at every step but those that a GPU's shaders always allow", function()
    local ready = {}
    for step in play(true):gmatch("([^\n]+): ready") do
      ready[#ready + 1] = step
    end
    require("spec.support.graphics")
    assert.same(
      render.is_software() and {} or { "a tint", "enabling torch", "enabling mist" },
      ready
    )
  end)
end)

describe("warming shaders up", function()
  after_each(studio.stop)

  it("changes no pixel, although the shaders are ready for lights that are not there", function()
    studio.start(contents())
    studio.game.mode = "window" -- There the driver sees every draw.
    assert(studio.game:load("assets/main.scene"))
    studio.scene:find("director").enabled = false
    studio.environment.sky = "gradient"

    for _, change in ipairs({
      function() end,
      function()
        studio.scene:find("box"):get("MeshRenderer").cast_shadows = false
      end,
      function()
        studio.scene:find("glass").transform.position = engine.vec3(1, 0, 1)
        studio.scene:find("sun").enabled = false
      end,
    }) do
      change()
      studio.game.warm_up.whole = true
      local warm = studio.picture()
      assert.is_true(studio.game.shader_needs > 0)
      assert.is_true(warm:area() > 0.1)
      studio.game.shader_needs = 0
      local lean, worst = studio.picture(), 0
      for index = 1, #warm.bytes do
        worst = math.max(worst, math.abs(warm.bytes:byte(index) - lean.bytes:byte(index)))
      end
      assert.is_true(worst <= 1, worst) -- Another shader may round otherwise.
    end
  end)
end)
