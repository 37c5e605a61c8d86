-- What a project needs from git: the lines of its .gitattributes, and a merge driver in each clone.

local files = require("engine.core.files")
local kinds = require("engine.assets.kinds")
local process = require("editor.process")
local project = require("engine.runtime.project")
local safe_mode = require("editor.shell.safe_mode")
local uv = require("luv")

local git = {}

git.IGNORE = "/.lluna/\n/build/\n.*.tmp\n"

git.ATTRIBUTES = [[
# Merged by object and field, in each clone that has registered the driver:
#   git config merge.lluna.driver "lluna merge %O %A %B %P"
*.scene merge=lluna text eol=lf
*.prefab merge=lluna text eol=lf
*.material merge=lluna text eol=lf
*.data merge=lluna text eol=lf
*.meta merge=lluna text eol=lf
project.json merge=lluna text eol=lf
plugin.json merge=lluna text eol=lf
]]

local DRIVER_KEY = "merge.lluna.driver"

--- `git check-ignore` exits with this in a repository that does not ignore the file.
local NOT_IGNORED = 1

--- Runs git in the project's folder, and waits for it.
---@param ... string
---@return integer? status Nil if git is not installed.
---@return string output
local function run(...)
  local ran = process.run("git", { ... }, { folder = project.root })
  return ran and ran.status, ran and ran.out or ""
end

---@return string
local function attributes()
  return files.read(project.root .. "/.gitattributes") or ""
end

--- The lines that .gitattributes lacks for the documents that plugins and scripts declare.
---@return string
local function missing_lines()
  local text, lines = "\n" .. git.ATTRIBUTES .. attributes(), {}
  for _, kind in ipairs(kinds.all()) do
    for _, extension in ipairs(kind.format and kind.extensions or {}) do
      local pattern = extension:match("^%.?([%w_-]+)$")
      pattern = pattern and "*." .. pattern:lower() .. " "
      if pattern and not text:find("\n" .. pattern, 1, true) then
        lines[#lines + 1] = pattern .. "merge=lluna text eol=lf\n"
      end
    end
  end
  return table.concat(lines)
end

--- Git hands the driver to a shell, after filling in what follows each %.
---@return string
local function driver_command()
  local program = uv.exepath():gsub("'", "'\\''"):gsub("%%", "%%%%")
  return "'" .. program .. "' merge %O %A %B %P"
end

--- How git merges the project's files here. "unregistered": its .gitattributes asks for the driver,
--- but this clone has none, or one that has been moved away, or a declared document has no line
--- there. "unused": it does not ask.
--- "untrusted": git is not run, as a repository's configuration can name programs.
---@return "registered"|"unregistered"|"unused"|"untrusted"|nil state Nil outside a repository.
function git.driver_state()
  if safe_mode.untrusted then
    return "untrusted"
  elseif run("check-ignore", "--quiet", project.FILE) ~= NOT_IGNORED then
    return nil
  elseif not attributes():find("merge=lluna", 1, true) then
    return "unused"
  end
  local status, command = run("config", "--get", DRIVER_KEY)
  local program = command:match("^'(/[^'%%]*)' ")
  local has_driver = status == 0 and (not program or files.kind(program))
  return has_driver and missing_lines() == "" and "registered" or "unregistered"
end

--- Has git merge the project's files with this program, in this clone. Raises if it cannot.
function git.register_driver()
  local state = git.driver_state()
  if state == "untrusted" then
    error("git can run the project's programs: press Leave Safe Mode first, and trust it", 0)
  elseif not state then
    error(project.root .. ": the project is not in a git repository, or git is not installed", 0)
  elseif run("config", "--local", DRIVER_KEY, driver_command()) ~= 0 then
    error(project.root .. ": git cannot change the configuration of this repository", 0)
  end

  local added = (state == "unused" and git.ATTRIBUTES or "") .. missing_lines()
  if added ~= "" then
    local text = attributes():gsub("[^\n]$", "%0\n") .. added
    local ok, cause = files.write(project.root .. "/.gitattributes", text)
    if not ok then
      error(".gitattributes: cannot save: " .. cause, 0)
    end
  end
end

return git
