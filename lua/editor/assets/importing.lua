-- Copies files from outside into the project as a task. They gather in the cache and move in
-- together, so no scan sees half of them and cancelling leaves nothing.

local FileHistory = require("editor.assets.history")
local changes = require("editor.assets.changes")
local database = require("engine.assets.database")
local disk = require("editor.assets.disk")
local files = require("engine.core.files")
local ids = require("engine.core.ids")
local tasks = require("editor.core.tasks")

---@param sources string[] Absolute paths of files and folders.
---@param folder string
---@param on_done? fun(paths: string[])
---@return editor.Task
return function(sources, folder, on_done)
  local staging = ("%s/incoming-%s"):format(database.cache, ids.new())
  local what = #sources == 1 and files.name(sources[1]) or #sources .. " items"

  ---@param task editor.Task
  local function work(task)
    for index, source in ipairs(sources) do
      local ok, cause = disk.copy(source, staging .. "/" .. index, function()
        task:progress(#sources > 1 and (index - 1) / #sources or nil)
      end)
      if not ok then
        error(("%s: cannot copy: %s"):format(source, cause), 0)
      end
    end

    local paths = {}
    FileHistory.current():edit("Import " .. what, function()
      for index, source in ipairs(sources) do
        paths[index] = changes.adopt(staging .. "/" .. index, folder .. "/" .. files.name(source))
      end
    end)
    if on_done then
      on_done(paths)
    end
  end

  return tasks.start("Copying " .. what, work, function()
    files.remove(staging)
  end)
end
