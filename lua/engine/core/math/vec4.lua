-- An immutable vector of four numbers.

local tuple = require("engine.core.math.tuple")

---@class engine.Vec4
---@field x number
---@field y number
---@field z number
---@field w number
---@field unpack fun(self: engine.Vec4): number, number, number, number
---@field lerp fun(self: engine.Vec4, other: engine.Vec4, t: number): engine.Vec4
---@operator add(engine.Vec4): engine.Vec4
---@operator sub(engine.Vec4): engine.Vec4
---@operator mul(number|engine.Vec4): engine.Vec4
---@operator div(number|engine.Vec4): engine.Vec4
---@operator unm: engine.Vec4

---@class engine.Vec4Type
---@field is fun(value: any): boolean
---@overload fun(x?: number, y?: number, z?: number, w?: number): engine.Vec4
local vec4 = tuple("vec4", { "x", "y", "z", "w" }, {})

return vec4
