-- An editor script that fills the scene which the `level` workload reads, and makes its prefabs.

local common = require("common")
local editor = require("editor")
local vec3 = require("engine").vec3

local KINDS, COLUMNS = 20, 100

local count = assert(tonumber((...)), "give the number of pieces")
local document = editor.open("assets/level.scene")

---@param kind integer
---@return string
local function path_of(kind)
  return ("assets/pieces/piece%d.prefab"):format(kind)
end

for kind = 0, KINDS - 1 do
  document:edit("Make a piece", function(scene)
    local piece = scene:create("Piece")
    piece:add("BoxCollider")
    common.solid(scene, "Lower", "builtin:cube", vec3.zero, piece)
    common.solid(scene, "Upper", "builtin:cube", vec3(0, 1 + 0.01 * kind, 0), piece)
    document:make_prefab(piece, path_of(kind))
    piece:destroy()
  end)
end

document:edit("Place pieces", function(scene)
  assert(scene:find("Level")):destroy()
  local level = scene:create("Level")
  for i = 0, count - 1 do
    local piece = scene:instantiate(path_of(i % KINDS), level)
    piece.name = "Piece" .. i
    piece.transform.position = vec3(2 * (i % COLUMNS), 0, 2 * math.floor(i / COLUMNS))
  end
end)
document:save()
