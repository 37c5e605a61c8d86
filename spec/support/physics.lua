-- Building blocks for physics specs, in the game that spec.support.game started.

local Game = require("engine.runtime.game")
local engine = require("engine")
local games = require("spec.support.game")
local log = require("engine.core.log")

local vec3 = engine.vec3

local support = { step = games.step, pass = games.pass }

-- It notes each hook in spec.heard, as "its object's name, the hook, the other's name".
local EAR = [[
local Ear = require("engine").behaviour("Ear")
for hook in ("collision_enter collision_exit trigger_enter trigger_exit"):gmatch("%S+") do
  Ear["on_" .. hook] = function(self, other, contact)
    local name = other.alive and other.name or "(destroyed)"
    table.insert(spec.heard, self.object.name .. " " .. hook .. " " .. name)
    spec.contacts[self.object.name] = contact
  end
end
function Ear:on_joint_break(joint)
  table.insert(spec.heard, self.object.name .. " broke " .. tostring(joint))
end
]]

-- Its hooks are the functions in spec.hooks.
local PUPPET = [[
local Puppet = require("engine").behaviour("Puppet")
local HOOKS = "update fixed_update on_collision_enter on_collision_stay on_trigger_stay"
for hook in HOOKS:gmatch("%S+") do
  Puppet[hook] = function(...)
    return spec.hooks[hook] and spec.hooks[hook](...)
  end
end
]]

local stop_listening

--- Starts a game whose gravity is 10. What it logs goes to `spec.logged`.
function support.start(contents)
  contents = contents or {}
  contents["project.json"] = contents["project.json"]
    or '{"gravity": [0, -10, 0], "layers": ["ghost", "wall"]}'
  contents["assets/ear.lua"], contents["assets/puppet.lua"] = EAR, PUPPET
  local logged = {}
  log.to_terminal = false
  stop_listening = log.listen(function(entry)
    table.insert(logged, entry.text)
  end)
  local game, spec = games.start(contents)
  spec.heard, spec.contacts, spec.hooks, spec.logged = {}, {}, {}, logged
  return game, spec
end

--- Fails if anything was logged that the spec did not take.
function support.stop()
  games.stop()
  stop_listening()
  log.to_terminal = true
  assert(not _G.spec.logged[1], _G.spec.logged[1])
end

function support.object(name, position, parent)
  local object = Game.current.scene:create(name, parent)
  object.transform.position = position
  return object
end

--- A static box.
function support.box(name, position, size, values)
  local object = support.object(name, position)
  object.transform.scale = size or vec3.one
  object:add("BoxCollider", values)
  return object
end

--- A wide static box whose top is at 0.
function support.floor(values)
  return support.box("Floor", vec3(0, -1, 0), vec3(200, 2, 200), values)
end

--- A dynamic body with one collider, named after its shape. Returns the body and its transform.
function support.body(shape, position, body_values, collider_values)
  local object = support.object(shape, position)
  local body = object:add("RigidBody", body_values)
  object:add(shape .. "Collider", collider_values)
  return body, object.transform
end

return support
