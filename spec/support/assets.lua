-- Opening a temporary project's assets, and looking at what they hold.

local assets = require("engine.assets")
local files = require("engine.core.files")
local project = require("spec.support.project")
local resources = require("engine.native.resources")

local support = {}

function support.open(contents)
  local root = project.folder(contents)
  assets.open(root)
  return root
end

function support.close()
  assets.close()
  project.clean()
end

function support.write(path, contents)
  assert(files.write(assets.root() .. "/" .. path, contents, { disposable = true }))
end

function support.read(path)
  return files.read(assets.root() .. "/" .. path)
end

function support.remove(path)
  files.remove(assets.root() .. "/" .. path)
end

--- Moves a file as another program would.
function support.rename(from, to)
  files.make_folders(files.folder(assets.root() .. "/" .. to))
  assert(os.rename(assets.root() .. "/" .. from, assets.root() .. "/" .. to))
end

--- The asset, and what getting it logged.
function support.get_logged(reference, kind)
  local asset
  local logged = project.logged(function()
    asset = assets.get(reference, kind)
  end)
  return asset, logged
end

function support.rounded(numbers)
  local result = {}
  for index, number in ipairs(numbers) do
    result[index] = math.floor(number * 1000 + 0.5) / 1000
  end
  return result
end

--- One of a mesh's arrays, corner by corner of each triangle, to three decimals.
function support.corners(mesh, name)
  local data, numbers = mesh:data(), {}
  local width = #data[name] / (#data.positions / 3)
  for _, index in ipairs(data.indices) do
    for part = 1, width do
      numbers[#numbers + 1] = data[name][(index - 1) * width + part]
    end
  end
  return support.rounded(numbers)
end

--- The native material of a mesh's part.
function support.surface(mesh, part)
  local parts = resources.describe("mesh", mesh.handle).parts
  return resources.describe("material", parts[(part or 1) - 1].material)
end

--- The RGBA bytes of a native texture.
function support.pixels(handle)
  return assert(resources.read_pixels(handle))
end

return support
