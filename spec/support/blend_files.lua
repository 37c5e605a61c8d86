-- Has this computer's Blender save the files of blend_files.py.

local blender = require("engine.assets.models.blender")
local program = require("spec.support.program")

local blend_files = {}

local options = blender.options() or {}

--- Nil where Blender is not installed, or only as a Flatpak.
blend_files.program = not options[2] and (options[1] or ""):match("^blender=(.*)") or nil

--- `names` has spaces between them, and no extensions.
function blend_files.make(folder, names)
  local script = "spec/support/blend_files.py"
  local command = { blend_files.program, "-b", "--factory-startup", "--python-exit-code", 1 }
  table.move({ "-P", script, "--", names, folder }, 1, 5, #command + 1, command)
  local made = program.run(command, { PATH = "/usr/bin:" .. os.getenv("PATH") })
  assert(made.status == 0, made.err)
end

return blend_files
