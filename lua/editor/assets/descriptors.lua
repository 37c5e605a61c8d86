-- What the editor does with each kind of asset: what `ctx:asset_type` was told, and defaults for
-- the rest that follow from the engine's descriptor.

local kinds = require("engine.assets.kinds")
local registry = require("editor.core.registries").asset_types

---@class editor.AssetType
---@field id string The kind's name.
---@field extensions? string[] Without these, it is about a kind that there is already.
---@field settings? table<string, engine.Field> Its import settings.
---@field fields? table<string, engine.Field> Its files are JSON documents with these values.
---@field text? boolean Its files are text, whose line endings do not matter.
---@field icon? string
---@field color? editor.ui.Color Of the icon.
---@field version? number Another one has every file imported again.
---@field import? fun(source: editor.Source)
---@field thumbnail? fun(source: editor.Source, size: integer): string? RGBA bytes, top row first.
---@field stage? fun(scene: engine.Scene, path: string): engine.Object, number? Shows it in 3D.
---@field preview? fun(path: string): editor.AssetPreview For the inspector.
---@field values_title? fun(path: string): string? The heading of its values there.
---@field open? fun(path: string)
---@field open_text? string Of the inspector's button for that.
---@field create? fun(): editor.NewAsset[] Its items of the New menu.
---@field duplicate? fun(contents: string, path: string): string What a copy at `path` is to hold.
---@field drop? editor.AssetDrop What it does to an object that it is dropped on.
---@field check? fun(file: editor.CheckedFile) Finds what loading it does not.
---@field export? fun(contents: string, path: string, words: table<string, boolean>): string

---@class editor.AssetPreview
---@field [integer] editor.ui.Widget
---@field tick? fun(seconds: number) Called each frame while it shows.
---@field close? fun() Called when it goes.

---@class editor.NewAsset
---@field text string
---@field name? string The file name to suggest.
---@field make? fun(path: string) By default, a document with no values.
---@field kind? string That of the file, if it is another.
---@field items? (editor.NewAsset|"-")[] In place of those, a submenu.

---@class editor.AssetDrop
---@field accepts fun(path: string, object: engine.Object): any
---@field change fun(path: string): fun(object: engine.Object) Its result runs within an edit.
---@field preview? fun(path: string, object: engine.Object, document: editor.Document): fun()
---@field on_instance? boolean In the scene view it goes to the whole instance, not the part.

--- A kind as panels see it.
---@class editor.AssetTypeInfo: editor.AssetType
---@field loads boolean Loading one may fail.
---@field values boolean Its files are documents of values, which can inherit from each other.
---@field objects boolean Its files are documents of objects, which `editor.open` opens.
---@field playable boolean
---@field placeable boolean
---@field language? string Of source code.

local descriptors = {}

---@param scene engine.Scene
---@param path string
---@return engine.Object
local function instantiate(scene, path)
  return scene:instantiate(path)
end

---@param kind engine.AssetKind
---@return fun(): editor.NewAsset[]
local function new_document(kind)
  return function()
    local text = "New " .. kind.name:gsub("_", " "):gsub("%f[%w]%l", string.upper)
    return { { text = text, name = kind.name .. "." .. kind.extensions[1]:gsub("^%.", "") } }
  end
end

--- What is known of a kind, or of the kind of a path. For anything else there are only defaults.
---@param name string?
---@return editor.AssetTypeInfo
function descriptors.of(name)
  local kind = kinds.find(name or "") or kinds.at(name or "")
  local info = {
    stage = kind.placeable and instantiate,
    create = kind.format and new_document(kind),
    open_text = kind.text and "Open in Text Editor" or nil,
  }
  for key, value in pairs(registry:find("id", kind.name) or {}) do
    info[key] = value
  end
  info.id, info.language = kind.name, kind.language
  info.loads, info.values, info.objects = kind.read ~= nil, kind.format ~= nil, kind.objects == true
  info.playable, info.placeable = kind.playable == true, kind.placeable == true
  return info
end

--- Every kind: those that plugins have described, in that order, and then the rest.
---@return editor.AssetTypeInfo[]
function descriptors.all()
  local all = {}
  for _, given in ipairs(registry.items) do
    all[#all + 1] = kinds.find(given.id) and descriptors.of(given.id)
  end
  for _, kind in ipairs(kinds.all()) do
    all[#all + 1] = not registry:find("id", kind.name) and descriptors.of(kind.name) or nil
  end
  return all
end

return descriptors
