-- An editor script that fills the scene which the `load` workload reads.

local common = require("common")
local editor = require("editor")

local count = assert(tonumber((...)), "give the number of cubes")
local document = editor.open("assets/cubes.scene")
document:edit("Add cubes", function(scene)
  assert(scene:find("Cubes")):destroy()
  common.cubes(scene, count, scene:create("Cubes"))
end)
document:save()
