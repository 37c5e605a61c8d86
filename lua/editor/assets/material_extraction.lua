-- Extracts the materials of models to files, with the images that the models hold, and has the
-- models drawn with those. A task reads the models, and then one undo step makes every change.

local FileHistory = require("editor.assets.history")
local assets = require("engine.assets")
local changes = require("editor.assets.changes")
local cooked = require("engine.native.cooked")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local json = require("engine.core.json")
local listing = require("editor.assets.listing")
local loading = require("engine.assets.loading")
local material_kind = require("engine.assets.kinds.material")
local material_settings = require("engine.assets.models.material_settings")
local settings_step = require("editor.assets.settings_step")
local tasks = require("editor.core.tasks")
local texture_kind = require("engine.assets.kinds.texture")

local LONGEST_STEM = 100
local MODELS_BETWEEN_UNLOADS = 16

--- An image from inside a model.
---@class editor.ExtractedImage
---@field bytes string
---@field hash string
---@field extension string
---@field settings table<string, any> Those that keep it as the model had it.

---@class editor.ExtractedMaterial
---@field model string An id.
---@field name string
---@field values table<string, any> As a file stores them, but for the maps.
---@field maps table<string, engine.ModelMap>
---@field images table<string, editor.ExtractedImage> Of the maps that are inside the model.

--- Loads an asset, and lets the editor go on while that waits for the importer.
---@param reference engine.StoredReference
---@param kind string
---@return engine.Asset
local function load(reference, kind)
  local asset = assets.get(reference, kind)
  while tasks.take_turns and assets.state(asset) == "pending" do
    coroutine.yield()
    loading.open(asset) -- Nothing retains it, so it may have been unloaded meanwhile.
  end
  loading.finish(asset)
  return asset
end

---@param texture engine.Asset
---@param model engine.AssetEntry
---@param key string The material's field that has it.
---@return editor.ExtractedImage
local function read_image(texture, model, key)
  local bytes, extension = texture_kind.source(texture)
  if not bytes then
    error(("%s: its image cannot be extracted: %s"):format(texture.path, extension), 0)
  end

  local schema = assert(texture_kind.settings)
  local values = schema:decode({
    compression = model.settings.texture_compression,
    max_size = model.settings.texture_max_size,
    directx_normals = key == "normal_map" and model.settings.directx_normals,
  })
  local settings = schema:encode(values)
  return { bytes = bytes, hash = cooked.hash(bytes), extension = extension, settings = settings }
end

--- Adds those of a model's materials that are not replaced. Raises if the model is broken.
---@param entry engine.AssetEntry
---@param found editor.ExtractedMaterial[]
local function read_model(entry, found)
  local model = load({ id = entry.id, path = entry.path }, "model")
  if model.error then
    error(model.error .. "; no materials were extracted", 0)
  end

  local described = model.contents.materials
  for _, reference in ipairs(model.own_materials) do
    local name = material_settings.name_of(reference)
    if not (entry.settings.materials[name] or described[reference.part].unused) then
      local values, maps, images = load(reference, "material").values, {}, {}
      for key, map in pairs(described[reference.part].maps) do
        maps[key] = values[key] and values[key].id and map or nil
        images[key] = maps[key] and not map.found and read_image(values[key], entry, key) or nil
      end
      local stored = material_kind.schema:encode(values)
      table.insert(
        found,
        { model = entry.id, name = name, values = stored, maps = maps, images = images }
      )
    end
  end
end

--- A material's name as that of a file, on any system.
---@param name string
---@return string
local function stem_of(name)
  local stem = name:gsub('[%c/\\:*?"<>|]', "_"):gsub("^[%s.]+", "")
  if #stem > LONGEST_STEM then
    stem = stem:sub(1, LONGEST_STEM):gsub("[\192-\255][\128-\191]*$", "")
  end
  return stem ~= "" and stem or "material"
end

--- The file in the folder that is this image, which is made if there is none.
---@param image editor.ExtractedImage
---@param folder string
---@param stem string
---@return engine.AssetEntry
local function image_file(image, folder, stem)
  for _, listed in ipairs(listing.get().contents[folder]) do
    local entry = database.by_path[listed.path]
    local is_same = entry and entry.hash == image.hash
    if is_same and json.equal(entry.meta.settings or {}, image.settings) then
      return entry
    end
  end

  local path = changes.free_path(("%s/%s.%s"):format(folder, stem, image.extension))
  changes.create(path, image.bytes)
  if next(image.settings) then
    assert(assets.set_settings(path, image.settings))
  end
  return database.by_path[path]
end

--- The file in the folder that has the material's name and values, which is made if there is none.
---@param material editor.ExtractedMaterial
---@param folder string
---@return string path
local function material_file(material, folder)
  local stem, keys = stem_of(material.name), {}
  for key in pairs(material.maps) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    local map, image = material.maps[key], material.images[key]
    local file = map.found or image_file(image, folder, stem .. "_" .. key:gsub("_map$", ""))
    local sampling = { filter = map.filter, wrap_u = map.wrap_u, wrap_v = map.wrap_v }
    material.values[key] = assets.reference(texture_kind.sampled(file, sampling))
  end

  local text, number = material_kind.format:encode({ values = material.values }), 1
  local path
  repeat
    path = ("%s/%s%s.material"):format(folder, stem, number > 1 and "_" .. number or "")
    number = number + 1
    if database.by_path[path] and files.read(database.root .. "/" .. path) == text then
      return path
    end
  until changes.free_path(path) == path
  changes.create(path, text)
  return path
end

---@param found editor.ExtractedMaterial[]
---@param folder string
---@return string[] paths Of the materials, each once.
local function write(found, folder)
  if found[1] and not listing.get().contents[folder] then
    changes.create_folder(folder)
    assets.scan({})
  end

  local paths, seen, wanted = {}, {}, {}
  for _, material in ipairs(found) do
    -- The model may have been deleted, or the material replaced, since it was read.
    local id, entry = material.model, database.by_id[material.model]
    if entry and not entry.settings.materials[material.name] then
      local path = material_file(material, folder)
      paths[#paths + 1], seen[path] = not seen[path] and path or nil, true
      wanted[id] = wanted[id] or { materials = json.copy(entry.settings.materials) }
      wanted[id].materials[material.name] = assets.reference(assets.find(path))
    end
  end
  settings_step("Replace materials", wanted)
  return paths
end

--- The innermost folder that holds them all.
---@param models engine.AssetEntry[] Sorted.
---@return string
local function common_folder(models)
  local folder = models[1].path:match("^(.*)/")
  while folder and not listing.within(models[#models].path, folder) do
    folder = folder:match("^(.*)/")
  end
  return listing.get().contents[folder] and folder or "assets"
end

--- Makes a .material file of each material of some models that is not replaced yet, and replaces
--- it with that, as one undo step. Materials of one name and look share a file.
---@param paths string[] Of models, and of folders that hold them.
---@param folder? string By default, "materials" in the folder that holds the models.
---@param on_done? fun(materials: string[])
---@return editor.Task
return function(paths, folder, on_done)
  local models = listing.assets_in(type(paths) == "table" and paths or { paths }, "model")
  if not models[1] then
    error("there is no model to extract materials from", 0)
  end
  folder = database.normalize(folder or common_folder(models) .. "/materials")
  local what = models[2] and #models .. " models" or files.name(models[1].path)

  return tasks.start("Extracting the materials of " .. what, function(task)
    local found = {}
    for index, listed in ipairs(models) do
      task:progress((index - 1) / #models)
      if database.by_id[listed.id] then
        read_model(database.by_id[listed.id], found)
      end
      if index % MODELS_BETWEEN_UNLOADS == 0 then
        assets.collect()
      end
    end

    local made = FileHistory.current():edit("Extract materials of " .. what, function()
      return write(found, folder)
    end)
    if on_done then
      on_done(made)
    end
  end)
end
