-- An editor script that saves the scene which the `load` workload reads.

local common = require("common")
local editor = require("editor")

local count = assert(tonumber((...)), "give the number of cubes")
local document = editor.new_scene("assets/cubes.scene")
document:edit("Add cubes", function(scene)
  common.cubes(scene, count, scene:create("Cubes"))
end)
document:save()
