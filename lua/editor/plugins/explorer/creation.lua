-- The menu items that make new files, and what those files start with.

local Browser = require("editor.plugins.explorer.browser")
local editor = require("editor")
local engine = require("engine")
local kinds = require("editor.plugins.explorer.kinds")
local looks = require("editor.plugins.common.looks")
local naming = require("editor.plugins.common.naming")
local prompt = require("editor.plugins.common.prompt")

local creation = {}

local BEHAVIOUR = [[
local engine = require("engine")
local vec3, field = engine.vec3, engine.field

local NAME = engine.behaviour("NAME", {
  speed = field.number(1, { unit = "rad/s" }),
})

function NAME:update(dt)
  self.object.transform:rotate(vec3(0, 1, 0), self.speed * dt)
end

return NAME
]]

local DATA_TYPE = [[
local engine = require("engine")
local field = engine.field

engine.data_type("NAME", {
  title = field.string(""),
  amount = field.number(1, { min = 0 }),
})
]]

local SHADER = [[
uniform vec3 glow = vec3(1.0, 0.5, 0.1); // @color
uniform float strength = 1.0;            // @range(0, 10)

void fragment(inout Fragment f) {
  f.emission = glow * strength;
}
]]

--- "door_key.lua" declares DoorKey.
---@param template string
---@return fun(path: string)
local function script_from(template)
  return function(path)
    local words = looks.file_name(path):gsub("%.lua$", ""):gsub("%f[%w]%l", string.upper)
    local name = words:gsub("%W", ""):gsub("^%d+", "")
    editor.assets.create(path, (template:gsub("NAME", name ~= "" and name or "Script")))
  end
end

---@param path string
local function create_scene(path)
  editor.assets.edit("Create " .. looks.file_name(path), function()
    editor.assets.create(path, '{ "format": "lluna.scene", "version": 1, "objects": {} }\n')
    local document = editor.open(path)
    editor.run("create.camera_and_sun")
    document:save()
  end)
end

--- A menu item that asks for a name, and makes a file of that name in a folder.
---@param browser editor.Browser
---@param folder string
---@param new { text: string, kind: string, name: string, make: fun(path: string) }
---@return table
local function asking(browser, folder, new)
  local extension = new.name:match("%.%w+$") or ""

  ---@param name string
  local function create(name)
    new.make(naming.path(name, new.kind, folder, extension))
    browser:reveal(editor.assets.history().touched)
  end

  return {
    text = new.text .. "…",
    icon = kinds.icon(new.kind),
    run = function()
      local name = looks.file_name(editor.assets.free_path(folder .. "/" .. new.name))
      prompt(("New %s in %s"):format(new.kind, folder), name, "Create", create)
    end,
  }
end

---@param browser editor.Browser
---@param folder string
local function choose_imports(browser, folder)
  editor.run("file.import", folder, function(paths)
    browser:reveal(paths)
  end)
end

---@param browser editor.Browser
---@param folder string
---@return table[]
function creation.items(browser, folder)
  ---@param text string
  ---@param kind string
  ---@param name string
  ---@param make fun(path: string)
  ---@return table
  local function item(text, kind, name, make)
    return asking(browser, folder, { text = text, kind = kind, name = name, make = make })
  end

  local data = {}
  for index, name in ipairs(editor.assets.data_types()) do
    local file = name:gsub("(%l)(%u)", "%1_%2"):gsub("%p", "_"):lower() .. ".data"
    data[index] = item(name, "data", file, function(path)
      editor.assets.create_values(path, { type = name })
    end)
  end
  data[#data + 1] = data[1] and "-" or nil
  data[#data + 1] = item("New Data Type", "script", "item.lua", script_from(DATA_TYPE))

  local items = {
    item("New Folder", "folder", "folder", editor.assets.create_folder),
    item("New Script", "script", "spin.lua", script_from(BEHAVIOUR)),
    item("New Scene", "scene", "level.scene", create_scene),
    item("New Material", "material", "surface.material", editor.assets.create_values),
    item("New Shader", "shader", "glow.glsl", function(path)
      editor.assets.create(path, SHADER)
    end),
    { text = "New Data", icon = kinds.icon("data"), items = data },
  }
  for _, of in ipairs(editor.assets.document_types()) do
    local text, name = "New " .. kinds.title(of.id), of.id .. "." .. of.extension
    items[#items + 1] = item(text, of.id, name, editor.assets.create_values)
  end
  items[#items + 1] = {
    text = "Import…",
    icon = "file_download",
    run = function()
      choose_imports(browser, folder)
    end,
  }
  return items
end

--- The item that makes an asset which inherits from another; nil for a kind that cannot.
---@param browser editor.Browser
---@param entry editor.FileEntry
---@return table?
function creation.variant_item(browser, entry)
  if not (editor.assets.sheet(entry.path) or {}).base then
    return nil
  end
  return asking(browser, assert(Browser.parent(entry.path)), {
    text = "New Variant",
    kind = entry.kind,
    name = entry.name:gsub("%.%w+$", "_variant%0"),
    make = function(path)
      editor.assets.create_values(path, { type = engine.asset(entry.path).type, base = entry.path })
    end,
  })
end

return creation
