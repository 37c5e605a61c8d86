-- The kinds of asset, and which files hold which. Whatever differs between kinds is in their
-- descriptors: other code asks those, and never tests a kind's name. What only the editor needs of
-- a kind is its editor.AssetType.

local files = require("engine.core.files")
local suggest = require("engine.core.suggest")

---@class engine.AssetKind
---@field name string
---@field extensions? string[] Without dots, in lower case.
---@field inside? string A kind of file that also holds assets of this kind.
---@field whole? boolean A whole file of that kind also serves as one.
---@field settings? engine.Schema The import settings in a file's .meta.
---@field binary? boolean Git never changes the line endings of its files.
---@field text? boolean People edit its files as text, and git merges them by lines.
---@field text_extensions? table<string, true> Those that git merges so, if it is not `text`.
---@field language? string Of a text that is source code.
---@field module? boolean Its files are Lua modules.
---@field includes? boolean A game also needs the other files that loading one reads.
---@field format? engine.Format Its files are JSON documents of "values", which may have a "base".
---@field schema? engine.Schema Of those values.
---@field schema_of? fun(asset: engine.Asset): engine.Schema? In its place, where files differ.
---@field objects? boolean Its files are JSON documents of objects, in engine.scene.file's formats.
---@field playable? boolean A game can load it as its scene.
---@field placeable? boolean A scene can hold instances of it.
---@field one_top? boolean Its objects are all under one, and an instance's changes can be applied.
---@field drawn? boolean A MeshRenderer draws with it, through the field of its name.
---@field declared? boolean A script added it, so it lasts only while its project is open.
---@field editor_only? boolean No game loads it: it is the source of other assets.
---@field image? boolean Its files are pictures, such as a model or the window's icon can name.
---@field streamed? boolean An export leaves its files uncompressed, to be read a part at a time.
---@field needs_gpu? boolean Loading finds its mistakes only where there is a window.
---@field holds? fun(of: engine.Asset): any Data in it that scripts read, which may name assets.
---@field links? fun(meta: engine.Meta): table<string, string>? The ids that a .meta names, by path;
--- nil until loading it has noted them.
---@field importer? fun(entry: engine.AssetEntry): string[] The importer's mode and options.
---@field converters? table<string, engine.Converter> By extension, where the importer needs one.
---@field read? fun(load: engine.AssetLoad): any, string? The slow half of loading; nil and why if
--- it fails. It gives long work to jobs, may yield, may be cancelled, and changes no asset.
---@field commit? fun(load: engine.AssetLoad, read: any): table?, string? Quickly makes the members
--- from that, or gives nil and why. Without it, `read` gives the members.
---@field stand_in? fun(): table The members that the editor can use until the import has ended.
---@field parts? fun(asset: engine.Asset): engine.AssetReference[] What preloading it also loads.
---@field named_parts? fun(entry: engine.AssetEntry, description: table): engine.StoredReference[]
--- What the editor offers from inside a file, given the description in its cooked file.
---@field placeholder? fun(load: engine.AssetLoad): table The members of a broken asset.
---@field unload? fun(members: table) Frees what the last `commit` or `placeholder` made.
---@field builtin? table<string, any> Its "builtin:" names.
---@field methods? table<string, function>

local kinds = {}

local NO_KIND = { name = "file" }

--- The built-in kinds, in the order of the editor's New menu. Each has a module in kinds/.
--- Their own fields name each other before all have loaded.
kinds.MODULES = {
  "script",
  "scene",
  "prefab",
  "model",
  "mesh",
  "texture",
  "material",
  "shader",
  "text",
  "data",
  "font",
  "audio",
}

---@type table<string, engine.AssetKind>
local by_name = {}
---@type table<string, engine.AssetKind>
local by_extension = {}

--- Adds a kind, or replaces the one of its name.
---@param kind engine.AssetKind
function kinds.register(kind)
  if type(kind) ~= "table" or type(kind.name) ~= "string" then
    error("a kind of asset needs a name", 0)
  end

  local extensions = {}
  for index, extension in ipairs(kind.extensions or {}) do
    extensions[index] = extension:lower():gsub("^%.", "")
    local owner = by_extension[extensions[index]]
    if owner and owner.name ~= kind.name then
      error((".%s files are already %s assets"):format(extensions[index], owner.name), 0)
    end
  end

  -- Assets hold their kind's descriptor, so a new version goes into the same table.
  local kept = by_name[kind.name] or kind
  kinds.remove(kind.name)
  if kept ~= kind then
    for key in pairs(kept) do
      kept[key] = nil
    end
    for key, value in pairs(kind) do
      kept[key] = value
    end
  end
  by_name[kind.name] = kept
  for _, extension in ipairs(extensions) do
    by_extension[extension] = kept
  end
end

---@param name string
function kinds.remove(name)
  by_name[name] = nil
  for extension, kind in pairs(by_extension) do
    by_extension[extension] = kind.name ~= name and kind or nil
  end
end

--- Raises, with the names that there are, unless this is one.
---@param name string
function kinds.expect(name)
  local known = {}
  for _, each in ipairs(kinds.MODULES) do
    known[each] = true
  end
  for each in pairs(by_name) do
    known[each] = true
  end
  if not known[name] then
    local names = {}
    for each in pairs(known) do
      names[#names + 1] = each
    end
    table.sort(names)
    local message = "there is no kind of asset '%s'%s (kinds: %s)"
    error(message:format(tostring(name), suggest(name, known), table.concat(names, ", ")), 0)
  end
end

---@param name string
---@return engine.AssetKind?
function kinds.find(name)
  return by_name[name]
end

--- Raises if there is no such kind.
---@param name string
---@return engine.AssetKind
function kinds.get(name)
  if not by_name[name] then
    kinds.expect(name)
  end
  return by_name[name]
end

---@param path string
---@return engine.AssetKind?
function kinds.of_file(path)
  return by_extension[files.extension(path)]
end

--- The kind that has the built-in asset "builtin:NAME": `preferred`, if several have.
---@param name string
---@param preferred string
---@return engine.AssetKind?
function kinds.of_builtin(name, preferred)
  if (kinds.get(preferred).builtin or {})[name] then
    return by_name[preferred]
  end
  for _, kind in pairs(by_name) do
    if kind.builtin and kind.builtin[name] then
      return kind
    end
  end
end

--- The descriptor for a path, which is empty for a file that is no asset.
---@param path string
---@return engine.AssetKind
function kinds.at(path)
  return kinds.of_file(path) or NO_KIND
end

--- Every kind, by name.
---@return engine.AssetKind[]
function kinds.all()
  local all = {}
  for _, kind in pairs(by_name) do
    all[#all + 1] = kind
  end
  table.sort(all, function(a, b)
    return a.name < b.name
  end)
  return all
end

--- Whether the files of one kind hold assets of another.
---@param kind engine.AssetKind
---@return boolean
function kinds.has_parts(kind)
  for _, other in pairs(by_name) do
    if other.inside == kind.name then
      return true
    end
  end
  return false
end

--- The descriptor of an entry or an asset.
---@param holder { kind: string }
---@return engine.AssetKind
function kinds.of(holder)
  return kinds.get(holder.kind)
end

--- The program that an entry's import needs besides the importer, if any.
---@param entry engine.AssetEntry
---@return engine.Converter?
function kinds.converter_of(entry)
  return (kinds.of(entry).converters or {})[files.extension(entry.path)]
end

--- Whether a kind's files are JSON documents, of values or of objects.
---@param kind engine.AssetKind
---@return boolean
function kinds.is_document(kind)
  return kind.format ~= nil or kind.objects == true
end

--- Whether git merges the file of an asset as text.
---@param path string
---@return boolean
function kinds.is_text(path)
  local extension = files.extension(path)
  local kind = by_extension[extension]
  return kind ~= nil
    and (kind.text or kinds.is_document(kind) or (kind.text_extensions or {})[extension] == true)
end

--- The schema of a document's values; nil while that is unknown, and for any other asset.
---@param asset engine.Asset
---@return engine.Schema?
function kinds.schema_of(asset)
  local kind = kinds.of(asset)
  return kind.schema_of and kind.schema_of(asset) or kind.schema
end

return kinds
