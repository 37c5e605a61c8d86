-- The game's side of the live world: between frames, it answers the editor's requests.

local LiveClipboard = require("editor.play.live.live_clipboard")
local assets = require("engine.assets")
local component = require("engine.scene.component")
local native = require("engine.native.scene")
local object_api = require("engine.scene.object")
local owners = require("engine.features.gameplay.owners")
local proxy_types = require("engine.scene.proxy_types")
local scene_queries = require("editor.ui.scene_queries")
local slots = require("engine.scene.slots")
local watchdog = require("engine.dev.watchdog")
local wire = require("editor.play.live.wire")

---@class editor.LiveServer
---@field game engine.Game
---@field clipboard editor.LiveClipboard
---@field origins editor.Origins
---@field mid_frame? boolean The debugger has stopped the game, so its frame's work must wait.
---@field private reference_of fun(value: any): editor.LiveReference?
---@field value_of fun(reference: editor.LiveReference): any
local Server = {}
Server.__index = Server

local PRIME = 2 ^ 31 - 1

---@param game engine.Game
---@param origins editor.Origins
---@return editor.LiveServer
function Server.new(game, origins)
  local ids, values = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
  local last_id = 0

  ---@param value any
  ---@return editor.LiveReference?
  local function reference_of(value)
    if proxy_types.is_object(value) then
      return { class = "object", id = value._handle }
    elseif proxy_types.is_transform(value) then
      return { class = "transform", id = value._handle }
    elseif value == game.scene then
      return { class = "scene", id = 0 }
    elseif not (component.is(value) or assets.is_asset(value)) then
      return nil
    end

    if not ids[value] then
      last_id = last_id + 1
      ids[value], values[last_id] = last_id, value
    end
    local name = component.is(value) and component.record_of(value).type.name or nil
    return { class = name and "component" or "asset", id = ids[value], type = name }
  end

  ---@param reference editor.LiveReference
  ---@return any
  local function value_of(reference)
    local class, id = reference.class, reference.id
    if class == "object" or class == "transform" then
      local object = native.alive(id) and slots.object_at(id) or nil
      return object and class == "transform" and object.transform or object
    end
    return class == "scene" and game.scene or values[id]
  end

  local self = { game = game, origins = origins, clipboard = LiveClipboard.new(game.scene) }
  self.reference_of, self.value_of = reference_of, value_of
  return setmetatable(self, Server)
end

---@param target any
---@param key string
---@return engine.Field?
local function field_of(target, key)
  return component.is(target) and component.record_of(target).type.schema.by_name[key] or nil
end

---@param target any
---@return any
local function existing(target)
  return target or error("that is no longer in the game", 0)
end

---@param ... any
---@return table
local function gather(...)
  return { n = select("#", ...), ... }
end

---@type table<string, fun(server: editor.LiveServer, ...: any): ...: any>
local REQUESTS = {}

--- The value, and whether it is a method instead.
REQUESTS.get = function(_, target, key)
  if key == "alive" and not target then
    return false
  end
  local value, field = existing(target)[key], field_of(target, key)
  -- A running behaviour can put anything in its own fields.
  if field and type(value) ~= type(field.default) and select(2, field:check(value)) then
    return field:initial()
  end
  return value, type(value) == "function"
end

REQUESTS.set = function(_, target, key, value)
  local field, problem = field_of(target, key), nil
  if field then
    value, problem = component.record_of(target).type.schema:check_field(key, value)
  end
  if problem then
    error(problem, 0)
  end
  existing(target)[key] = value
end

--- Sets a declared field, and gives the value that it had.
REQUESTS.swap = function(server, target, key, value)
  if not field_of(existing(target), key) then
    error(component.record_of(target).type.schema:unknown(key), 0)
  end
  local before = REQUESTS.get(server, target, key)
  REQUESTS.set(server, target, key, value)
  return before
end

REQUESTS.call = function(_, target, key, ...)
  local method = existing(target)[key]
  local caller = watchdog.enter(owners.path(target))
  local results = gather(pcall(method, target, ...))
  watchdog.leave(caller)
  if not results[1] then
    error(results[2], 0)
  end
  return unpack(results, 2, results.n)
end

REQUESTS.move = function(_, object, parent, before)
  object_api.move(existing(object), parent, before)
end

--- Gives the first scene's objects the ids that they have in their document.
REQUESTS.name = function(server)
  server.origins:each_first(function(object, id)
    server.clipboard:name(object, id)
  end)
end

REQUESTS.copy = function(server, objects)
  return server.clipboard:copy(objects)
end

REQUESTS.paste = function(server, text, parent)
  return server.clipboard:paste(text, parent)
end

REQUESTS.duplicate = function(server, object)
  local copy = server.clipboard:duplicate(existing(object))
  local after = slots.object_at(native.next_sibling(object._handle))
  if after ~= copy then
    object_api.move(copy, object.parent, after)
  end
  return copy
end

--- Carries out now what would wait for the end of the frame.
REQUESTS.settle = function(server)
  if not server.mid_frame then
    server.game:settle()
  end
  native.update(server.game.scene._handle)
end

REQUESTS.redraw = function(server, target, width, height)
  server.game:resize(width, height)
  server.game:draw(target)
end

REQUESTS.origin = function(server, object)
  return object and server.origins:of(object)
end

REQUESTS.find = function(server, id, relative)
  return server.origins:find(id, relative)
end

REQUESTS.rank = function(server, proxy)
  return server.origins:rank(existing(proxy))
end

--- A number that changes when objects or components come, go or change places.
REQUESTS.shape = function(server)
  local root, hash = server.game.scene._root, 0
  for handle in native.next, root, root do
    local components = slots.components[native.index(handle)]
    local own = handle % PRIME + 7 * (native.parent(handle) % PRIME)
    hash = (hash * 31 + own + (components and #components or 0)) % PRIME
  end
  return hash
end

REQUESTS.scene_queries = function(server, name, ...)
  return scene_queries[name](server.game.scene, ...)
end

---@param packed any A request's name and its arguments.
---@return any packed What `pcall` gives for it.
function Server:answer(packed)
  local request = wire.unpack(packed, self.value_of)
  watchdog.reset_time_limit()
  local results = gather(pcall(REQUESTS[request[1]], self, unpack(request, 2, request.n)))
  return wire.pack(results, self.reference_of)
end

return Server
