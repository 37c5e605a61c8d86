local Watcher = require("engine.core.watcher")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local uv = require("luv")

local SEEDS, ROUNDS = 8, 40
local FOLDERS = { "assets", "assets/a", "assets/a/b", "assets/c", "assets/d", "plugins/p/runtime" }
local NAMES = { "x.txt", "y.txt", "z.txt", "x.md", "x.png", "notes.odt", "skip.txt" }

--- Changes a project at random as other programs would, without a word to Lluna.
local function meddler(root, seed)
  local state = seed * 7919
  local function any(list)
    state = state * 16807 % 2147483647
    return list[state % math.max(#list, 1) + 1]
  end
  local function make_folders(path)
    for slash in (path .. "/"):gmatch("()/") do
      uv.fs_mkdir(root .. "/" .. path:sub(1, slash - 1), tonumber("777", 8))
    end
  end
  local function write(path, text)
    make_folders(files.folder(path))
    local file = text and io.open(root .. "/" .. path, "wb")
    if file then
      file:write(text)
      file:close()
    end
  end
  local function read(path)
    return (files.read(root .. "/" .. path))
  end
  local function rename(from, to)
    make_folders(files.folder(to))
    os.rename(root .. "/" .. from, root .. "/" .. to)
  end
  local function place()
    return any(FOLDERS) .. "/" .. any(NAMES)
  end
  local function folder()
    return any({ unpack(FOLDERS, 2) })
  end
  local function copy(from, to)
    write(to, read(from))
    write(to .. ".meta", read(from .. ".meta"))
  end

  -- stylua: ignore
  local actions = {
    function() write(place(), any({ "one", "two", "three" })) end,
    function() write(place(), tostring(state)) end,
    function() write(place(), tostring(state)) end,
    function(entry) write(entry.path, tostring(state)) end,
    function(entry) copy(entry.path, place()) end,
    function(entry) rename(entry.path, place()) end,
    function(entry) rename(entry.path, any(FOLDERS) .. "/" .. files.name(entry.path)) end,
    function(entry) rename(entry.path .. ".meta", place() .. ".meta") end,
    function(entry) os.remove(root .. "/" .. entry.path) end,
    function(entry) os.remove(root .. "/" .. entry.path .. ".meta") end,
    function(entry) write(entry.path .. ".meta", any({ "{", '{ "id": "abc" }' })) end,
    function() rename(folder(), any({ folder(), "gone/" .. state })) end,
    function(entry)
      local to = place()
      rename(entry.path, to)
      rename(entry.path .. ".meta", to .. ".meta")
    end,
    function(entry)
      local reference = { id = entry.id, path = any({ entry.path, place() }) }
      write(any({ "assets/1.scene", "assets/c/2.scene" }), json.encode({ reference }))
    end,
    function()
      local from, to = folder(), folder()
      for _, name in ipairs(NAMES) do
        copy(from .. "/" .. name, to .. "/" .. name)
      end
    end,
  }
  if seed % 2 == 0 then
    actions[#actions + 1] = function(entry)
      local is_folder = any({ true, false })
      local target = is_folder and any(FOLDERS) or entry.path
      uv.fs_symlink(root .. "/" .. target, root .. "/" .. (is_folder and folder() or place()))
    end
  end

  return function()
    for _ = 1, any({ 1, 1, 2, 4 }) do
      any(actions)(any(database.entries) or { path = "assets/x.txt", id = "1" })
    end
  end
end

--- What the database and the disk hold, as a set of lines.
local function snapshot(root)
  local lines = {}
  for index, entry in ipairs(database.entries) do
    assert(database.by_path[entry.path] == entry and database.by_id[entry.id] == entry)
    assert(index == 1 or database.entries[index - 1].path < entry.path)
    lines[json.encode({ entry.path, entry.hash, entry.meta, entry.error }):gsub("%s+", " ")] = true
  end
  for _, path in ipairs(files.walk(root)) do
    lines[path .. ": " .. files.read(root .. "/" .. path):gsub("%s+", " ")] = true
  end
  return lines
end

local function missing_from(lines, others)
  local missing = {}
  for line in pairs(others) do
    missing[#missing + 1] = not lines[line] and line or nil
  end
  table.sort(missing)
  return table.concat(missing, "\n")
end

--- The state after each round of changes, which a scan of all or of what a watcher saw follows.
local function history(seed, is_watched)
  local root, states, now = folders.folder({ ["assets/x.txt"] = "one" }), {}, 0
  assets.open(root, { "assets/c/skip.txt" })
  local watcher, meddle = Watcher.new(root), meddler(root, seed)
  folders.logged(function()
    for round = 1, ROUNDS do
      meddle()
      now = now + 1
      local changed = watcher:changes(now) or watcher:changes(now + 0.1) or {}
      assets.scan(is_watched and changed or nil)
      states[round] = snapshot(root)
      if round % 10 == 0 then
        assets.open(root, { "assets/c/skip.txt" })
      end
    end
  end)
  watcher:close()
  return states
end

describe("a scan of only what has changed", function()
  after_each(function()
    assets.close()
    folders.clean()
  end)

  for seed = 1, SEEDS do
    it("gives the ids and .meta files that a scan of everything does, seed " .. seed, function()
      local whole, partial = history(seed, false), history(seed, true)
      for round = 1, ROUNDS do
        local lost = missing_from(partial[round], whole[round])
        assert.equal(lost, missing_from(whole[round], partial[round]), "after round " .. round)
      end
      assert.not_same(whole[1], whole[ROUNDS])
    end)
  end
end)
