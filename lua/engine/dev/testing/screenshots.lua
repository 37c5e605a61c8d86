-- Compares what a game has drawn with the picture that its project keeps in spec/screenshots/.

local Schema = require("engine.core.schema")
local expect = require("engine.core.expect")
local field = require("engine.core.schema.field")
local files = require("engine.core.files")
local project = require("engine.runtime.project")
local render = require("engine.native.render")

local screenshots = {}

--- True saves each picture that is missing or differs, in place of failing.
screenshots.update = false

---@class engine.ScreenshotOptions
---@field tolerance? number How far a pixel's red, green or blue may be out, from 0 to 1.
---@field share? number The share of the pixels that may be further out than that.

-- Graphics drivers round colours and cover edges a little differently.
local OPTIONS = Schema.new("options", {
  tolerance = field.number(0.03, { min = 0, max = 1 }),
  share = field.number(0.002, { min = 0, max = 1 }),
})

---@param target integer
---@param path string
local function save(target, path)
  local file = project.root .. "/" .. path
  local ok, cause = files.make_folders(files.folder(file))
  if not ok then
    error(("%s: cannot save: %s"):format(path, cause), 0)
  end
  local _, problem = render.save_png(target, file)
  if problem then
    error(problem, 0)
  end
end

---@param target integer
---@param pixels integer How many the target has.
---@param name string
---@param options? engine.ScreenshotOptions
---@return string? problem
function screenshots.compare(target, pixels, name, options)
  local limits, problem = OPTIONS:check(expect("the options", "table", options or {}))
  if not limits then
    return problem
  elseif not expect("the name", "string", name):find("^[^/%c]+$") then
    return ("'%s' cannot be the name of a file"):format(name)
  end

  local path = "spec/screenshots/" .. name .. ".png"
  local count, cause = nil, "there is no such picture" ---@type integer?, string?
  if files.kind(project.root .. "/" .. path) then
    local tolerance = math.floor(limits.tolerance * 255)
    count, cause = render.compare_png(target, project.root .. "/" .. path, tolerance)
  end
  if count and count <= limits.share * pixels then
    return nil
  elseif screenshots.update then
    save(target, path)
    return nil
  end

  local drawn = ".lluna/screenshots/" .. name .. ".png"
  files.remove_file(project.root .. "/" .. drawn)
  save(target, drawn)
  cause = count and ("%d of %d pixels differ"):format(count, pixels) or cause
  return ("%s: %s. The game drew %s; --update-screenshots accepts that"):format(path, cause, drawn)
end

return screenshots
