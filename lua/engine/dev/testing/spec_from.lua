-- Turns a recording into a spec of the open project.

local file = require("engine.dev.replay.file")
local files = require("engine.core.files")
local project = require("engine.runtime.project")

local OPENING = [[
local engine = require("engine")

describe(%q, function()
]]

local OF_FAILURE = [[
  it("plays without an error", function()
    -- This raises until the error that was recorded is mended.
    engine.test.replay(%q)
  end)
end)
]]

local OF_SUCCESS = [[
  it("plays as it was recorded", function()
    local _game, divergence = engine.test.replay(%q)
    -- If the recording shows a bug, assert what should be true of the game instead.
    assert.is_nil(divergence)
  end)
end)
]]

--- Copies it to spec/NAME.recording, beside a new spec/NAME_spec.lua. Nothing is overwritten.
---@param source string
---@return string? path Of the spec.
---@return string? problem
return function(source)
  local recording, problem = file.read(source)
  if not recording then
    return nil, problem
  end

  local name, text = files.stem(source), assert(files.read(source))
  local copy, spec = "spec/" .. name .. ".recording", "spec/" .. name .. "_spec.lua"
  local is_taken = (files.read(project.root .. "/" .. copy) or text) ~= text
  if is_taken or files.kind(project.root .. "/" .. spec) then
    local message = "%s: the project has this already; give the recording another name"
    return nil, message:format(is_taken and copy or spec)
  end

  local failed = recording.error or not recording.frames[#recording.frames].state
  local body = OPENING:format(name) .. (failed and OF_FAILURE or OF_SUCCESS):format(copy)
  for _, made in ipairs({ { copy, text }, { spec, body } }) do
    local ok, cause = files.write(project.root .. "/" .. made[1], made[2])
    if not ok then
      return nil, ("%s: cannot save: %s"):format(made[1], cause)
    end
  end
  return spec
end
