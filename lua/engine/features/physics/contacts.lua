-- Tells behaviours what their objects touched in a step, and which joints broke.

local Behaviours = require("engine.runtime.behaviours")
local component = require("engine.scene.component")
local hook_names = require("engine.runtime.scripts.hooks")
local native = require("engine.native.physics")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")
local vector_of = require("engine.features.physics.vector_of")

local contacts = {}

--- A contact, as one side sees it.
---@class engine.Contact
---@field object engine.Object The other side.
---@field collider engine.Component The other side's.
---@field own_collider engine.Component
---@field point engine.Vec3
---@field normal engine.Vec3 Away from the other side.
---@field impulse number Newton seconds that passed between them in the step.

local HOOKS = {
  [false] = {
    enter = "on_collision_enter",
    stay = "on_collision_stay",
    exit = "on_collision_exit",
  },
  [true] = { enter = "on_trigger_enter", stay = "on_trigger_stay", exit = "on_trigger_exit" },
}

hook_names.add("on_joint_break")
for _, hooks in pairs(HOOKS) do
  for _, hook in pairs(hooks) do
    hook_names.add(hook)
  end
end

---@param instance engine.Behaviour
---@param stays boolean
local function listen(instance, stays)
  native.listen(instance.object._handle, stays)
end

--- Has the next step report on the objects whose behaviours would hear of it, and no others.
---@param game engine.Game
function contacts.listen(game)
  for _, hooks in pairs(HOOKS) do
    for phase, hook in pairs(hooks) do
      game.behaviours:each_with(hook, listen, phase == "stay")
    end
  end
end

---@param world engine.PhysicsWorld
---@param event any An ll_contact_event.
---@param side 0|1
---@return engine.Contact
local function seen_from(world, event, side)
  local normal = vector_of(event.normal)
  return {
    object = slots.object_at(tonumber(event.objects[1 - side])) --[[@as engine.Object]],
    collider = component.proxy_of(world.colliders[tonumber(event.colliders[1 - side])]),
    own_collider = component.proxy_of(world.colliders[tonumber(event.colliders[side])]),
    point = vector_of(event.point),
    normal = side == 0 and normal or -normal,
    impulse = event.impulse,
  }
end

--- The calls that a step's report asks for. Hooks may destroy anything, so none is made yet.
---@param world engine.PhysicsWorld
---@param report any An ll_physics_report.
---@return { object: engine.Object, hook: string, first: any, second: any }[]
local function calls_for(world, report)
  local calls = {}
  for index = 0, report.contact_event_count - 1 do
    local event = report.contact_events[index]
    local phase, sides = native.phase(event), world.contacts[event.id]
    if phase ~= "exit" then
      local first, second = seen_from(world, event, 0), seen_from(world, event, 1)
      sides = { first, second, objects = { second.object, first.object } }
    end
    world.contacts[event.id] = phase ~= "exit" and sides or nil

    for side = 1, 2 do
      calls[#calls + 1] = {
        object = sides.objects[side],
        hook = HOOKS[event.trigger][phase],
        first = sides.objects[3 - side],
        second = sides[side],
      }
    end
  end

  for index = 0, report.broken_count - 1 do
    local joint = world.joints[tonumber(report.broken[index])]
    records.set_enabled(joint, false)
    calls[#calls + 1] =
      { object = joint.object, hook = "on_joint_break", first = component.proxy_of(joint) }
  end
  return calls
end

---@param world engine.PhysicsWorld
---@param report any An ll_physics_report.
function contacts.deliver(world, report)
  if report.contact_event_count + report.broken_count > 0 then
    for _, call in ipairs(calls_for(world, report)) do
      Behaviours.send(call.object, call.hook, call.first, call.second)
    end
  end
end

return contacts
