-- The three-way merge of a file's data. It needs no schema, as git gives a driver no project. The
-- result holds its conflicts, until they are settled.

local Sources = require("editor.document.merge.sources")
local conflicts = require("editor.document.merge.conflicts")
local earlier = require("editor.document.merge.earlier")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local merge_objects = require("editor.document.merge.objects")
local pointer = require("editor.document.merge.pointer")
local values = require("editor.document.merge.values")
local wording = require("editor.document.merge.wording")

---@class editor.MergeOptions
---@field kind? string The name of the file's format.
---@field from table<editor.SideName, string> Where each side came from.
---@field root? string The project's folder, for what instances inherit.

local NONE = {}

--- The kind of asset whose format has this name, as far as it is known.
---@param name? string
---@return engine.AssetKind
local function kind_named(name)
  return name and kinds.find(name) or NONE
end

--- Whether a missing key is a value like any other: the default. Elsewhere two files that were made
--- apart add up.
---@param kind? string
---@return boolean
local function holds_values(kind)
  return kind_named(kind).format ~= nil or (kind or ""):find("^asset%.") ~= nil
end

---@param data table
---@param is_scene boolean
---@return table
local function plain_part(data, is_scene)
  local copy = inherit.overlay(data)
  copy[conflicts.KEY] = nil
  if is_scene then
    copy.objects = nil
  end
  return copy
end

---@param objects editor.StoredObjects
---@return integer
local function count_tops(objects)
  local count = 0
  for id, stored in pairs(objects) do
    count = count + ((stored.parent or inherit.instance_of(id)) and 0 or 1)
  end
  return count
end

--- What takes out the objects that only `other` has.
---@param own editor.StoredObjects
---@param other editor.StoredObjects
---@param sources editor.MergeSources
---@return editor.StoredSide
local function without_others(own, other, sources)
  local set, names, scene = {}, {}, { objects = own, sources = sources }
  for id in pairs(other) do
    set[pointer.of({ "objects", id })] = not own[id] and json.null or nil
  end
  for id in pairs(own) do
    names[#names + 1] = not (other[id] or inherit.instance_of(id)) and wording.object(scene, id)
      or nil
  end
  return { set = next(set) and set, summary = names[1] and wording.list(names) or "nothing more" }
end

---@param base? editor.StoredObjects
---@param yours editor.StoredObjects
---@param theirs editor.StoredObjects
---@param kind string
---@param sources editor.MergeSources
---@return editor.StoredObjects merged
---@return editor.StoredConflict[]
local function merge_scene(base, yours, theirs, kind, sources)
  local shared = {}
  for id in pairs(base and NONE or yours) do
    shared[id] = theirs[id] and values.UNKNOWN
  end
  local merged, found = merge_objects(base or shared, yours, theirs, sources)

  local is_split = kind_named(kind).one_top and count_tops(merged) > 1
  is_split = is_split and count_tops(yours) == 1 and count_tops(theirs) == 1
  if base and not is_split then
    return merged, found
  end

  local whole = { at = "/objects", cause = "was made separately on each side" }
  whole.yours = without_others(yours, theirs, sources)
  whole.theirs = without_others(theirs, yours, sources)
  if is_split then
    whole.yours.set, whole.theirs.set = nil, { ["/objects"] = theirs }
    return yours, { whole }
  end
  found[#found + 1] = (whole.yours.set or whole.theirs.set) and whole or nil
  return merged, found
end

--- Merges data that has passed its format's checks. The result may share tables with what is given.
---@param base? table Nil if the sides have none in common.
---@param yours table
---@param theirs table
---@param options editor.MergeOptions
---@return table merged
---@return editor.StoredConflict[] found Those that this merge has added.
---@return editor.MergeScene? scene To word them with.
return function(base, yours, theirs, options)
  local is_scene, found = kind_named(options.kind).objects == true, {}
  local kept, start = earlier.carry({ base = base or NONE, yours = yours, theirs = theirs })
  local merged = values.merge(
    not base and holds_values(options.kind) and values.UNKNOWN or plain_part(start, is_scene),
    plain_part(yours, is_scene),
    plain_part(theirs, is_scene),
    NONE,
    found
  )

  local scene
  if is_scene then
    local sources = Sources.new(options.root)
    local objects, of_objects =
      merge_scene(base and start.objects, yours.objects, theirs.objects, options.kind, sources)
    merged.objects, scene = objects, { objects = objects, sources = sources }
    table.move(of_objects, 1, #of_objects, #found + 1, found)
  end

  for _, conflict in ipairs(found) do
    conflict.subject = wording.subject(conflict.at, scene)
    conflict.yours.from, conflict.theirs.from = options.from.yours, options.from.theirs
  end
  table.sort(found, function(a, b)
    return a.at < b.at or a.at == b.at and a.cause < b.cause
  end)
  conflicts.store(merged, earlier.join(merged, kept, found))
  return merged, found, scene
end
