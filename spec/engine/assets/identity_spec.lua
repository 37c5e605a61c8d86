local assets = require("engine.assets")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local project = require("engine.runtime.project")
local support = require("spec.support.assets")
local uv = require("luv")

local CRATE, ICE = "assets/props/crate.material", "assets/props/ice.material"

local function absolute(path)
  return assets.root() .. "/" .. path
end

local function copy(from, to)
  support.write(to, support.read(from))
  support.write(to .. ".meta", support.read(from .. ".meta"))
end

local function move(from, to)
  support.rename(from, to)
  support.rename(from .. ".meta", to .. ".meta")
end

local function link(target, path)
  assert(uv.fs_symlink(target, absolute(path)))
end

--- Saves a scene that refers to each of the paths by `id`.
local function refer(id, ...)
  local references = {}
  for index, path in ipairs({ ... }) do
    references[index] = { id = id, path = path }
  end
  support.write("assets/uses.scene", json.encode({ references = references }))
end

--- What git would give another person: no cache, and files made in another order.
local function clone(root)
  local made = folders.folder()
  local function visit(prefix)
    local names = files.list(root .. prefix)
    for index = #names, 1, -1 do
      local path = prefix .. "/" .. names[index]
      local kind = uv.fs_lstat(root .. path).type
      if kind == "link" then
        files.make_folders(made .. prefix)
        assert(uv.fs_symlink(uv.fs_readlink(root .. path), made .. path))
      elseif kind == "file" then
        assert(files.write(made .. path, files.read(root .. path), { disposable = true }))
      elseif path ~= "/.lluna" then
        visit(path)
      end
    end
  end
  visit("")
  return made
end

local function meanings(root)
  local paths = {}
  assets.open(root)
  for index, each in ipairs(json.decode(support.read("assets/uses.scene"), "").references) do
    paths[index] = assets.get(each).path
  end
  return paths
end

local function metas(root)
  local texts = {}
  for _, path in ipairs(files.walk(root)) do
    texts[path] = files.extension(path) == "meta" and files.read(root .. "/" .. path) or nil
  end
  return texts
end

--- Each does something to a project whose scene refers to the crate, and says what the scene's
--- references should then mean.
local CASES = {
  ["a file is copied under a shorter name"] = function()
    copy(CRATE, ICE)
    return { CRATE }
  end,
  ["its folder is copied twice"] = function()
    copy(CRATE, "assets/a/crate.material")
    copy(CRATE, "assets/z/crate.material")
    return { CRATE }
  end,
  ["references give both files' paths"] = function(id)
    copy(CRATE, ICE)
    refer(id, CRATE, ICE)
    return { CRATE, ICE }
  end,
  ["references give only the copy's path"] = function(id)
    copy(CRATE, ICE)
    refer(id, ICE)
    return { ICE }
  end,
  ["a reference to the copy comes after it has a new id and has moved"] = function(id)
    copy(CRATE, ICE)
    assets.scan()
    move(ICE, "assets/frost.material")
    refer(id, CRATE, ICE)
    return { CRATE, "assets/frost.material" }
  end,
  ["it is moved to another folder and copied"] = function()
    move(CRATE, "assets/furniture/crate.material")
    copy("assets/furniture/crate.material", ICE)
    return { "assets/furniture/crate.material" }
  end,
  ["the editor renames it and it is copied"] = function()
    assert(assets.move(CRATE, "assets/props/wooden_box.material"))
    copy("assets/props/wooden_box.material", ICE)
    return { "assets/props/wooden_box.material" }
  end,
  ["the editor renames its folder and that is copied"] = function()
    assert(assets.move("assets/props", "assets/forest"))
    copy("assets/forest/crate.material", "assets/cave/crate.material")
    return { "assets/forest/crate.material" }
  end,
  ["it is renamed elsewhere and the editor copies it"] = function()
    move(CRATE, "assets/props/wooden_box.material")
    assets.scan()
    copy("assets/props/wooden_box.material", ICE)
    assets.mark_copy(ICE)
    return { "assets/props/wooden_box.material" }
  end,
  ["it is moved and another file takes its place"] = function()
    move(CRATE, ICE)
    support.write(CRATE, "{}")
    return { ICE }
  end,
  ["it and its .meta are linked to"] = function(id)
    link("crate.material", ICE)
    link("crate.material.meta", ICE .. ".meta")
    refer(id, CRATE, ICE)
    return { CRATE, ICE }
  end,
  ["it alone is linked to"] = function()
    link("crate.material", ICE)
    return { CRATE }
  end,
  ["its folder has a second path"] = function(id)
    link("props", "assets/a")
    refer(id, CRATE, "assets/a/crate.material", "assets/old/box.material")
    return { CRATE, "assets/a/crate.material", CRATE }
  end,
  ["its folder has a second path and no .meta"] = function(id)
    link("props", "assets/z")
    support.remove(CRATE .. ".meta")
    refer(id, CRATE, "assets/old/box.material")
    return { CRATE, CRATE }
  end,
  ["its .meta was never committed, and it has been copied"] = function()
    support.remove(CRATE .. ".meta")
    support.write("assets/crate.material", support.read(CRATE))
    return { CRATE }
  end,
  ["its .meta was never committed, and it has moved"] = function()
    support.remove(CRATE .. ".meta")
    support.rename(CRATE, "assets/furniture/crate.material")
    return { "assets/furniture/crate.material" }
  end,
  ["it is renamed without its .meta, and a namesake comes"] = function()
    support.rename(CRATE, ICE)
    support.write("assets/crate.material", "{}")
    return { "assets/crate.material" }
  end,
}

describe("a reference means the same in every clone", function()
  after_each(support.close)

  local function start()
    support.open({ ["project.json"] = "{}" })
    local id = assert(assets.create(CRATE, '{"values": {"roughness": 0.5}}')).id
    refer(id, CRATE)
    assets.scan()
    return assets.root(), id
  end

  for name, change in pairs(CASES) do
    it("when " .. name, function()
      local root, id = start()
      local expected = change(id)
      local fresh = clone(root)
      local logged = folders.logged(function()
        assert.same(expected, meanings(fresh))
        assert.same(expected, meanings(root))

        local settled = metas(root)
        assert.same(settled, metas(fresh))
        assert.same(expected, meanings(root))
        assert.same(settled, metas(root))
        assert.same(expected, meanings(clone(root)))
      end)
      assert.same({}, logged)
    end)
  end

  it("when nothing tells the copy from the original, which a warning says", function()
    local root = start()
    move(CRATE, "assets/props/wooden_box.material")
    assets.scan()
    copy("assets/props/wooden_box.material", ICE)
    support.write(ICE, "{}")
    local fresh = clone(root)
    local logged = folders.logged(function()
      assert.same(meanings(fresh), meanings(root))
    end)
    assert.matches("wooden_box.material had one id.* " .. CRATE .. " now gets " .. ICE, logged[1])
  end)

  it("and another project's .meta keeps its id when a linked folder holds a copy", function()
    local root, id = start()
    local theirs = support.read(CRATE .. ".meta")
    local shared = folders.folder({ ["a.material"] = "{}", ["a.material.meta"] = theirs })
    link(shared, "assets/shared")
    refer(id, CRATE, "assets/shared/a.material")
    assert.same({ CRATE, "assets/shared/a.material" }, meanings(root))
    assert.equal(theirs, files.read(shared .. "/a.material.meta"))
  end)

  it("and a model that is copied with its texture uses the copy", function()
    support.open({
      ["assets/kit/m.obj"] = "mtllib m.mtl\nusemtl M\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
      ["assets/kit/m.mtl"] = "newmtl M\nmap_Kd C:\\maps\\wood.png\n",
      ["assets/kit/maps/wood.png"] = images.png(1, 1, "abcd"),
    })
    local function texture_of(folder)
      return assets.get({ path = folder .. "/m.obj", part = "material/M" }).color_map.path
    end
    texture_of("assets/kit")
    support.write("assets/a/m.mtl", support.read("assets/kit/m.mtl"))
    copy("assets/kit/m.obj", "assets/a/m.obj")
    copy("assets/kit/maps/wood.png", "assets/a/maps/wood.png")
    for _, root in ipairs({ clone(assets.root()), assets.root() }) do
      assets.open(root)
      assert.equal("assets/kit/maps/wood.png", texture_of("assets/kit"))
      assert.equal("assets/a/maps/wood.png", texture_of("assets/a"))
    end
  end)

  it("and a move that is taken back leaves its .meta as it was", function()
    local before = metas((start()))
    assert(assets.move(CRATE, ICE))
    assert(assets.move(ICE, CRATE))
    assert.same(before, metas(assets.root()))
  end)

  it("and so does the start scene, when it is moved and copied", function()
    local root = folders.folder({ ["project.json"] = "{}" })
    assert(project.open(root))
    assert(assets.create("assets/title.scene", "{}"))
    assert(project.set("start_scene", "assets/title.scene"))
    move("assets/title.scene", "assets/menus/title.scene")
    copy("assets/menus/title.scene", "assets/a.scene")
    for _, folder in ipairs({ clone(root), root }) do
      assert(project.open(folder))
      assert.equal("assets/menus/title.scene", project.settings.start_scene)
    end
  end)
end)
