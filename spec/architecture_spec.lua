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

local function requires(folder, is_allowed)
  return offences(folder, 'require%("([%w_.]+)"', function(_, module)
    return is_allowed(module)
  end)
end

describe("dependencies point one way:", function()
  it("the engine never requires the editor", function()
    assert.same(
      {},
      requires("lua/engine", function(module)
        return not within(module, "editor")
      end)
    )
  end)

  it("the toolkit and documents require no other part of the editor", function()
    for _, part in ipairs({ "ui", "document" }) do
      assert.same(
        {},
        requires("lua/editor/" .. part, function(module)
          return not within(module, "editor") or within(module, "editor." .. part)
        end)
      )
    end
  end)

  it("built-in plugins use only the public modules and each other", function()
    assert.same(
      {},
      requires("lua/editor/plugins", function(module)
        return module == "engine" or module == "editor" or within(module, "editor.plugins.")
      end)
    )
    assert.same(
      {},
      offences("lua/editor/plugins", "[.:]([%a_][%w_]*)", function(_, member)
        return not within(member, "_") or within(member, "__")
      end)
    )
  end)

  it("the example plugins use only the public modules and their own files", function()
    assert.same(
      {},
      offences("lua/examples", 'require%("([%w_.]+)"', function(path, module)
        local own = module:gsub("^plugins%.[^.]+%.", ""):gsub("%.", "/") .. ".lua"
        return module == "engine"
          or module == "editor"
          or files.kind(path:match("^lua/examples/.-/") .. own)
      end)
    )
    assert.same(
      {},
      offences("lua/examples", "[.:]([%a_][%w_]*)", function(_, member)
        return not within(member, "_")
      end)
    )
  end)

  it("only engine.native calls C", function()
    assert.same(
      {},
      offences("lua", "%f[%w]C%.[%w_]+", function(path)
        return within(path, "lua/engine/native/")
      end)
    )
  end)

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
