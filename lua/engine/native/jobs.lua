-- Jobs: native work that runs on another thread. The module for each kind of work starts one, and
-- takes its result.

local ffi = require("ffi")
local library = require("engine.native.library")

local C = library.C

local jobs = {}

---@class engine.Job
---@field handle integer
---@field private guard ffi.cdata* Cancels a job that has become garbage.
local Job = {}
Job.__index = Job

---@param guard any
local function destroy(guard)
  C.ll_job_destroy(guard[0])
end

--- The job that a native call made. Raises if the call failed.
---@param handle ffi.cdata*
---@return engine.Job
function jobs.started(handle)
  local number = library.created(handle)
  local guard = ffi.gc(library.new("ll_job[1]", number), destroy)
  return setmetatable({ handle = number, guard = guard }, Job)
end

--- Has a worker get a few megabytes ready for Lua to grow into, unless they are.
function jobs.prepare_memory()
  C.ll_memory_prepare()
end

--- Queues one that its native call left unstarted. One that is wanted at once is better off with
--- only `wait`.
function Job:start()
  C.ll_job_start(self.handle)
end

--- Whether it has ended or was cancelled.
---@return boolean
function Job:done()
  return (C.ll_job_is_done(self.handle))
end

--- Waits until it has ended. One that has not begun runs now, on this thread.
---@return true? ok
---@return string? message
function Job:wait()
  return library.result(C.ll_job_wait(self.handle))
end

--- Stops it without waiting, and frees it with whatever result was not taken. Call it after taking
--- the result, too.
function Job:cancel()
  C.ll_job_destroy(self.handle)
end

return jobs
