-- One file of each kind of document, each with two numbers that are edited in the same way.

local editor = require("editor")
local json = require("engine.core.json")

local kinds = {}

--- What the kinds need of a project.
kinds.PROJECT = {
  ["project.json"] = "{}",
  ["assets/main.scene"] = "{}",
  ["assets/song.lyrics"] = "La la",
  ["assets/stats.lua"] = [[
    local engine = require("engine")
    engine.data_type("Stats", { level = engine.field.number(), speed = engine.field.number() })
  ]],
  ["plugins/story/plugin.json"] = '{"id": "story", "api": 1}',
  ["plugins/story/init.lua"] = [[
    local field = require("engine").field
    return { activate = function(ctx)
      local fields = { gold = field.number(), days = field.number() }
      ctx:asset_type({ id = "quest", extensions = { "quest" }, fields = fields })
      local settings = { pitch = field.number(), tempo = field.number() }
      ctx:asset_type({ id = "lyrics", extensions = { "lyrics" }, settings = settings })
    end }
  ]],
}

local function open_scene(kind)
  local document = editor.open(kind.path)
  local light = document.scene:find("Lamp"):get("PointLight")
  return {
    get = function(name)
      return light[name]
    end,
    set = function(name, value)
      document:edit("Set", function()
        light[name] = value
      end)
    end,
    begin = function()
      return document:begin("Drag")
    end,
    -- What a user does who is asked about an outside change.
    save = function()
      if document:changed_on_disk() then
        document:reload({ merge = true })
      end
      document:save()
    end,
  }
end

local function open_asset(kind)
  local sheet, fields = editor.assets.sheet((kind.path:gsub("%.meta$", ""))), {}
  for _, field in ipairs(sheet:fields()) do
    fields[field.name] = field
  end
  return {
    get = function(name)
      return sheet:get(fields[name])
    end,
    set = function(name, value)
      sheet:set(fields[name], value)
    end,
    begin = function()
      return sheet:begin("Drag")
    end,
    save = editor.assets.refresh,
  }
end

local function open_settings()
  local settings = editor.project_settings.editor()
  return {
    get = function(name)
      return settings:get(name)
    end,
    set = function(name, value)
      settings:edit("Set", { [name] = value })
    end,
    begin = function()
      return settings:begin("Drag")
    end,
    save = editor.assets.refresh,
  }
end

local LIGHT = { "objects", "lamp", "components", "light", "fields" }
local LAMP =
  { objects = { lamp = { name = "Lamp", components = { light = { type = "PointLight" } } } } }

--- `keys` lead to the table that holds the two `names`, within `rest`.
local function add(name, path, names, keys, rest, open)
  local kind = { name = name, path = path, first = names[1], second = names[2], open = open }
  kind.has_tab = open == open_scene

  local function holder(data)
    for _, key in ipairs(keys) do
      data[key] = data[key] or {}
      data = data[key]
    end
    return data
  end
  function kind.text(first, second)
    local data = json.copy(rest)
    holder(data)[names[1]], holder(data)[names[2]] = first, second
    return json.encode(data)
  end
  function kind.values(text)
    local values = holder(assert(json.decode(text, path)))
    return { values[names[1]], values[names[2]] }
  end
  kinds[#kinds + 1], kinds[name] = kind, kind
end

local VALUES, QUEST = { "values" }, { format = "lluna.asset.quest" }
add("scene", "assets/hall.scene", { "intensity", "range" }, LIGHT, LAMP, open_scene)
add("prefab", "assets/lamp.prefab", { "intensity", "range" }, LIGHT, LAMP, open_scene)
add(
  "material",
  "assets/glow.material",
  { "emissive_intensity", "uv_rotation" },
  VALUES,
  {},
  open_asset
)
add("data asset", "assets/hero.data", { "level", "speed" }, VALUES, { type = "Stats" }, open_asset)
add(
  "file of import settings",
  "assets/song.lyrics.meta",
  { "pitch", "tempo" },
  { "settings" },
  { id = "a1" },
  open_asset
)
add("file of project settings", "project.json", { "width", "height" }, {}, {}, open_settings)
add("plugin's asset", "assets/rescue.quest", { "gold", "days" }, VALUES, QUEST, open_asset)

return kinds
