-- `editor.assets`: the project's files, as tools see and change them. Failures raise.

local assets = require("engine.assets")
local files = require("engine.files")
local project = require("engine.project")
local uv = require("luv")
local workspace = require("editor.shell.workspace")

local api = { builtins = assets.builtins, revision = assets.revision }

--- Looks at the files again now. With a window, that happens by itself.
function api.refresh()
  workspace.refresh()
end

--- The files, sorted by path: all of them, or those that can be used as `kind`.
---@param kind? string
---@return { path: string, kind: string }[]
function api.list(kind)
  local listed = {}
  for index, entry in ipairs(assets.list(kind)) do
    listed[index] = { path = entry.path, kind = entry.kind }
  end
  return listed
end

--- `path`, or if that is taken the same with a number before its extension.
---@param path string
---@return string
function api.unused(path)
  local stem, extension = path:match("^(.-)(%.?[^./]*)$")
  local number = 1
  while files.kind(assets.root() .. "/" .. path) do
    number = number + 1
    path = ("%s_%d%s"):format(stem, number, extension)
  end
  return path
end

--- Adds a file. Nothing is overwritten.
---@param path string
---@param contents string
function api.create(path, contents)
  local entry, problem = assets.create(path, contents)
  if not entry then
    error(problem, 0)
  end
  workspace.refresh()
end

--- Copies a file or a folder from outside into `folder`. Nothing is overwritten.
---@param source string
---@param folder string
---@return string path
function api.import(source, folder)
  local path = api.unused(folder .. "/" .. files.name(source))
  local is_folder = files.kind(source) == "directory"
  for _, inner in ipairs(is_folder and files.walk(source) or { "" }) do
    local suffix = is_folder and "/" .. inner or ""
    local destination = assets.root() .. "/" .. path .. suffix
    files.make_folders(files.folder(destination))
    local ok, message = uv.fs_copyfile(source .. suffix, destination, { excl = true })
    if not ok then
      error(("%s: cannot copy: %s"):format(source .. suffix, message:match("^%u+: ([^:]*)")), 0)
    end
  end
  workspace.refresh()
  return path
end

--- Moves or renames a file or a folder. References and open documents follow.
---@param from string
---@param to string
function api.move(from, to)
  local ok, problem = assets.move(from, to)
  if not ok then
    error(problem, 0)
  end

  ---@param path string
  ---@return string? moved
  local function follow(path)
    return (path .. "/"):sub(1, #from + 1) == from .. "/" and to .. path:sub(#from + 1) or nil
  end
  for _, document in ipairs(workspace.documents) do
    document:moved(follow(document.path) or document.path)
  end
  workspace.refresh()

  local start_scene = follow(project.settings.start_scene)
  if start_scene then
    assert(project.set("start_scene", start_scene))
  end
end

--- Opens a file in the program that the desktop has for it.
---@param path string
function api.launch(path)
  local process
  process = uv.spawn(
    "xdg-open",
    { args = { assets.root() .. "/" .. path }, detached = true },
    function()
      process:close()
    end
  )
  if not process then
    error(path .. ": cannot open it in another program, as xdg-open is not installed", 0)
  end
  process:unref()
end

return api
