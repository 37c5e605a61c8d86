local files = require("engine.core.files")

--- Every "path: match" among the files under `folder` that `is_allowed` refuses.
local function offences(folder, pattern, is_allowed)
  local found, seen = {}, 0
  for _, name in ipairs(files.walk(folder)) do
    local path = folder .. "/" .. name
    for match in
      files.read(path):gsub("\n%s*%-%-[^\n]*", ""):gsub("^%-%-[^\n]*", ""):gmatch(pattern)
    do
      seen = seen + 1
      found[#found + 1] = not is_allowed(path, match) and path .. ": " .. match or nil
    end
  end
  assert(seen > 0, "the pattern finds nothing under " .. folder)
  return found
end

local function within(path, ...)
  for _, prefix in ipairs({ ... }) do
    if path:sub(1, #prefix) == prefix then
      return true
    end
  end
  return false
end

describe("dependencies point one way:", function()
  it("only gpu/ calls OpenGL, and only host/ knows of Lua", function()
    assert.same(
      {},
      offences("native", "%f[%w_]gl%u%w+%(", function(path)
        return within(path, "native/gpu/")
      end)
    )
    assert.same(
      {},
      offences("native", "#include <lua[%w]*%.h>", function(path)
        return within(path, "native/host/")
      end)
    )
  end)

  it("the renderer knows nothing of scene storage", function()
    assert.same(
      {},
      offences("native/render", '#include "([^"]+)"', function(_, header)
        return not within(header, "scene/")
      end)
    )
  end)
end)
