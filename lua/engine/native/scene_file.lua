-- A scene or prefab file as rows, which cost no Lua value for each object.

local ffi = require("ffi")
local jobs = require("engine.native.jobs")
local library = require("engine.native.library")

local C = library.C

--- `ll_scene_entry`.
---@class engine.EntryRow
---@field pose number[] From 0.
---@field order number
---@field id integer
---@field id_size integer
---@field name integer
---@field parent_id integer
---@field parent_id_size integer
---@field component_ids integer
---@field parent integer
---@field traits integer
---@field flags integer

local scene_file = {
  --- By key, the flag of a row whose entry has it; and under `inner`, that of an id with a slash.
  FLAGS = library.constants(
    "LL_ENTRY_",
    { "name", "parent", "order", "position", "rotation", "scale", "inner" }
  ),
}

--- Empty rows, from 1.
---@param count integer
---@return engine.EntryRow[]
function scene_file.new_rows(count)
  return library.new("ll_scene_entry[?]", count + 1)
end

--- An unstarted job that reads a file's text.
---@param text string
---@param format string
---@param version integer
---@return engine.Job
function scene_file.read(text, format, version)
  return jobs.started(C.ll_scene_file_read(text, #text, format, version))
end

--- Ends that job, and gives what it read: nothing, if the file is unusual in any way.
---@param job engine.Job
---@return { rows: engine.EntryRow[], count: integer, letters: string, examples: integer[] }?
function scene_file.take(job)
  local found, taken = C.ll_scene_file_entries(job.handle), nil
  if found ~= nil then
    local letters = ffi.string(found.text, found.text_size)
    taken = { rows = scene_file.new_rows(found.count), count = found.count, letters = letters }
    ffi.copy(
      taken.rows --[[@as any]],
      found.rows,
      ffi.sizeof(taken.rows --[[@as any]]) --[[@as integer]]
    )
    taken.examples = {}
    for index = 1, found.traits_count do
      taken.examples[index] = found.examples[index - 1]
    end
  end
  job:cancel()
  return taken
end

return scene_file
