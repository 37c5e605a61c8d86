-- The Create menu: new objects in the active document.

local editor = require("editor")
local engine = require("engine")

local vec3 = engine.vec3

---@class editor.Recipe
---@field name string
---@field icon string
---@field setup? fun(object: engine.Object)

---@param object engine.Object
local function set_up_sun(object)
  object.transform.position = vec3(0, 6, 0)
  object.transform.rotation = engine.quat.euler(math.rad(-50), math.rad(35), 0)
  object:add("DirectionalLight")
end

---@param object engine.Object
local function set_up_camera(object)
  object.transform.position = vec3(0, 3, 7)
  object.transform.rotation = engine.quat.euler(math.rad(-20), 0, 0)
  object:add("Camera")
end

--- The menu's groups.
---@return editor.Recipe[][]
local function recipes()
  local shapes = {}
  for index, mesh in ipairs(editor.assets.builtins("mesh")) do
    shapes[index] = {
      name = mesh:match(":(.*)"):gsub("^%l", string.upper),
      icon = "view_in_ar",
      setup = function(object)
        object:add("MeshRenderer", { mesh = mesh })
      end,
    }
  end

  ---@param object engine.Object
  local function set_up_lamp(object)
    object.transform.position = vec3(0, 2, 0)
    object:add("PointLight")
  end
  return {
    { { name = "Empty", icon = "crop_free" } },
    shapes,
    {
      { name = "Sun", icon = "wb_sunny", setup = set_up_sun },
      { name = "Point Light", icon = "lightbulb", setup = set_up_lamp },
      { name = "Camera", icon = "videocam", setup = set_up_camera },
    },
  }
end

---@param recipe editor.Recipe
---@return editor.CommandDescription
local function command_for(recipe)
  return {
    id = "create." .. recipe.name:lower():gsub(" ", "_"),
    title = recipe.name,
    icon = recipe.icon,
    enabled = editor.shown,
    run = function(parent)
      local document = assert(editor.shown())
      document:edit("Create " .. recipe.name, function(scene)
        local object = scene:create(recipe.name, parent)
        if recipe.setup then
          recipe.setup(object)
        end
        document.selection:set({ object })
      end)
    end,
  }
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    for _, group in ipairs(recipes()) do
      local ids = {}
      for index, recipe in ipairs(group) do
        local command = command_for(recipe)
        ctx:command(command)
        ids[index] = command.id
      end
      ctx:menu({ menu = "Create", order = 50, items = ids })
    end

    ctx:command({
      id = "create.camera_and_sun",
      title = "Camera and Sun",
      enabled = editor.shown,
      run = function()
        assert(editor.shown()):edit("Create camera and sun", function(scene)
          set_up_camera(scene:create("Camera"))
          set_up_sun(scene:create("Sun"))
        end)
      end,
    })
  end,
}
