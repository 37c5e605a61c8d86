local files = require("engine.core.files")
local folders = require("spec.support.project")
local host = require("lluna.host")
local json = require("engine.core.json")
local program = require("spec.support.program")
local types = require("engine.scene.component_types")
local uv = require("luv")

local RIGHT = [[
local engine = require("engine")
local vec3, field = engine.vec3, engine.field
local Spin = engine.behaviour("Spin", { speed = field.number(1.5, { min = 0, unit = "rad/s" }) })

function Spin:update(dt)
  self.object.transform:rotate(vec3(0, 1, 0), self.speed * dt)
  local body = self.object:get("RigidBody")
  body.mass = body.mass + engine.time.now + engine.physics.gravity.y
  body:add_force(body.velocity * 2 + vec3.up)
  self.object:add("PointLight", { range = 5, color = { 1, 0, 0 } }).intensity = 2
  self.object:get("MeshRenderer").mesh = "builtin:cube"
  self.object:get("Other").anything = require("other").value
  engine.graphics.quality = "low"
  if engine.input.pressed("jump") and engine.physics.raycast(vec3.zero, vec3.up) then
    engine.quit()
  end
end

function Spin:on_collision_enter(other, contact)
  self.hits = { other.name, contact.impulse, self.speed.anything }
  engine.after(self, 1, function() engine.material():set({ metallic = 1 }) end)
end

return Spin
]]

local PLUGIN = [[
local editor = require("editor")
return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:command({ id = "a.b", title = "B", run = function()
      local doc = editor.open("assets/main.scene")
      doc:edit("Add", function(scene) scene:create("Lamp"):add("PointLight") end)
      doc:make_prefab(doc.scene:find("Lamp"), "assets/lamp.prefab")
    end })
    ctx:panel({ id = "p", title = "P", create = function() return editor.ui.label({}) end })
  end,
}
]]

local WRONG = [[
local engine = require("engine")
local Wrong = engine.behaviour("Wrong")
function Wrong:update()
  print(self.object:get("RigidBody").mas)
  self.object:add("PointLight").rnage = 1
  self.object:get("PointLight").range = "far"
  print(self.object.transform.postion)
  engine.input.presed("jump")
  engine.input.pressed(1)
  engine.graphics.quality = "lwo"
  require("editor").open("assets/main.scene"):undoo()
  engine.test.load():stepp()
  engine.input.pressed(self.object:get("Typed").count)
end
]]

local function find_checker()
  local cache = os.getenv("XDG_CACHE_HOME") or uv.os_homedir() .. "/.cache"
  for folder in (os.getenv("PATH") .. ":" .. cache .. "/lluna/lint/bin"):gmatch("[^:]+") do
    if files.kind(folder .. "/lua-language-server") then
      return folder .. "/lua-language-server"
    end
  end
end

describe("a new project's stubs", function()
  local folder

  setup(function()
    folder = folders.folder()
    assert.equal(0, program.lluna("new", folder).status)
  end)
  teardown(folders.clean)

  it("name no path of this machine, and come back in a fresh clone", function()
    local paths = { ".luarc.json", unpack(files.walk(folder)) }
    for _, path in ipairs(paths) do
      local text = files.read(folder .. "/" .. path)
      assert.is_nil(text:find(folder, 1, true) or text:find(host.share, 1, true), path)
    end

    local before = files.read(folder .. "/.lluna/types/classes.lua")
    files.remove(folder .. "/.lluna")
    assert.equal(0, program.lluna("check", folder).status)
    assert.equal(before, (assert(files.read(folder .. "/.lluna/types/classes.lua"))))
  end)

  it("declare every built-in component, and give each live value a type", function()
    local text = files.read(folder .. "/.lluna/types/components.lua")
    for _, each in ipairs(types.all()) do
      local class = text:match("@class " .. each.name .. ": (.-)\nlocal ")
      for name in pairs(not each.class and each.properties or {}) do
        assert.not_equal("any", assert(class:match("@field " .. name .. " (%S+)")), name)
      end
      assert.is_true(each.class ~= nil or class ~= nil, each.name)
    end
  end)

  local checker = find_checker()
  local checked = checker and it or pending
  checked("let lua-language-server pass right code, and catch each mistake", function()
    for path, text in pairs({
      ["assets/right.lua"] = RIGHT,
      ["assets/other.lua"] = "return { value = 1 }",
      ["assets/typed.lua"] = "---@class Typed: engine.Behaviour\n---@field count integer",
      ["plugins/a/init.lua"] = PLUGIN,
      ["assets/wrong.lua"] = WRONG,
    }) do
      assert(files.write(folder .. "/" .. path, text, { disposable = true }))
    end
    local out = folders.folder()
    program.run({
      checker,
      "--check=" .. folder,
      "--checklevel=Warning",
      "--check_out_path=" .. out .. "/found.json",
      "--logpath=" .. out,
      "--metapath=" .. out,
    })

    local found = {}
    for uri, problems in pairs(json.decode(assert(files.read(out .. "/found.json")), "found")) do
      for _, problem in ipairs(problems) do
        local line = problem.range.start.line + 1
        found[#found + 1] = ("%s:%02d %s"):format(files.name(uri), line, problem.code)
      end
    end
    table.sort(found)
    assert.same({
      "wrong.lua:04 undefined-field",
      "wrong.lua:05 inject-field",
      "wrong.lua:06 assign-type-mismatch",
      "wrong.lua:07 undefined-field",
      "wrong.lua:08 undefined-field",
      "wrong.lua:09 param-type-mismatch",
      "wrong.lua:10 assign-type-mismatch",
      "wrong.lua:11 undefined-field",
      "wrong.lua:12 undefined-field",
      "wrong.lua:13 param-type-mismatch",
    }, found)
  end)
end)
