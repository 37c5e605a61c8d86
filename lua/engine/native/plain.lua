-- The rows of a plain scene, which cost no Lua value for each object.

local ffi = require("ffi")
local host = require("lluna.host")
require("engine.native.library")

--- `ll_plain_object`.
---@class engine.PlainObject
---@field pose number[] From 0.
---@field parent integer
---@field id integer
---@field name integer

---@class engine.PlainScene
---@field objects engine.PlainObject[] From 0, depth first.
---@field object_count integer
---@field parts { owner: integer, component: integer, id: integer }[] From 0, by owner.
---@field part_count integer
---@field components engine.StoredComponent[] Those that differ.
---@field more table<integer, engine.StoredObject> By place: the whole of one that has other keys.
---@field letters any With an offset added, a C string.
---@field private text string
---@field private memory userdata[] What the rows are in.
local Rows = {}
Rows.__index = Rows

--- Nil unless the text is a plain scene of that version.
---@param text string
---@param version integer
---@return engine.PlainScene?
function Rows.decode(text, version)
  local self = host.decode_plain_scene(text, version)
  if not self then
    return nil
  end
  self.memory, self.letters = { self.objects, self.parts }, ffi.cast("const char *", self.text)
  self.objects = ffi.cast("const ll_plain_object *", self.objects)
  self.parts = ffi.cast("const ll_plain_part *", self.parts)
  return setmetatable(self, Rows)
end

---@param offset integer
---@return string
function Rows:text_at(offset)
  return (ffi.string(self.letters + offset))
end

return Rows
