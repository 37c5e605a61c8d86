-- MeshRenderer: draws a mesh where its object is.

local define_attachment = require("engine.components.attachment")
local field = require("engine.schema.field")
local native = require("engine.native.scene")

define_attachment({
  name = "MeshRenderer",
  icon = "view_in_ar",
  fields = {
    mesh = field.asset("mesh", "builtin:cube"),
    material = field.asset("material", { tooltip = "With none, the mesh's own are used" }),
  },
}, function(attachment, object, values)
  local mesh, material = values.mesh, values.material
  return native.put_renderer(
    attachment,
    object,
    mesh and mesh.handle or 0,
    material and material.handle or 0
  )
end)
