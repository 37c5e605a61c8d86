-- What each source under native/ includes, defines and uses. Calls are read from the objects that
-- the build left, so no shared header hides one.

local files = require("engine.core.files")
local process = require("editor.process")
local uv = require("luv")

local graph = {}

local OBJECTS = "build/make/obj/release"

--- What a program prints. It must succeed.
function graph.run(program, ...)
  local result = assert(process.run(program, { ... }))
  assert(result.status == 0, result.err)
  return result.out
end

--- The sets of symbols that `nm` says a file defines, and uses from elsewhere.
function graph.symbols(path, option)
  local defined, used = {}, {}
  for name, kind in graph.run("nm", "-P", option or "-g", path):gmatch("([^%s@]+)%S* (%a)[^\n]*") do
    (kind == "U" and used or defined)[name] = kind
  end
  return defined, used
end

--- The object of each source. The list of dependencies beside an object starts with its source.
local function objects()
  local found = {}
  for _, name in ipairs(files.walk(OBJECTS)) do
    local stem = (OBJECTS .. "/" .. name):match("^(.*)%.d$")
    local source = stem and files.read(stem .. ".d"):match("^%S+:[%s\\]*%.%./%.%./native/(%S+)")
    if source and files.kind(stem .. ".o") then
      found[source] = found[source] or {}
      table.insert(found[source], stem .. ".o")
    end
  end
  return found
end

local function last_written(paths)
  table.sort(paths, function(first, second)
    return uv.fs_stat(first).mtime.sec > uv.fs_stat(second).mtime.sec
  end)
  return paths[1]
end

--- By each file's path below native/: its `text`, its `system` headers, the symbols from `outside`
--- native/ that it uses, and the files that it `needs`, each with a reason.
function graph.read()
  local sources, definers, built = {}, {}, objects()
  for _, path in ipairs(files.walk("native")) do
    local text = files.read("native/" .. path)
    local source = { text = text, system = {}, outside = {}, needs = {}, used = {} }
    for opening, header in text:gmatch('#include ([<"])([^>"]+)') do
      if files.kind("native/" .. header) then
        source.needs[header] = "#include"
      elseif opening == "<" then
        source.system[header] = true
      end
    end
    if files.extension(path) == "c" or files.extension(path) == "cpp" then
      local defined
      defined, source.used =
        graph.symbols(last_written(assert(built[path], path .. " is not built")))
      for name, kind in pairs(defined) do
        -- Any number of files may have a copy of a C++ inline function, which is weak.
        definers[name] = kind:match("[TDBRC]") and path or definers[name]
      end
    end
    sources[path] = source
  end

  -- The program's own pow stands in for the C library's, unknown to its callers.
  definers.pow = nil
  for _, source in pairs(sources) do
    for name in pairs(source.used) do
      if definers[name] then
        source.needs[definers[name]] = name
      else
        source.outside[name] = true
      end
    end
  end
  return sources
end

--- One circle for each way back that a search of `edges[from][to] = reason` meets, as text.
function graph.circles(edges)
  local found, places, steps, finished = {}, {}, {}, {}
  local function visit(from)
    places[from] = #steps + 1
    for to, reason in pairs(edges[from] or {}) do
      steps[#steps + 1] = ("%s needs %s (%s)"):format(from, to, reason)
      if places[to] then
        found[#found + 1] = table.concat(steps, ", ", places[to])
      elseif not finished[to] then
        visit(to)
      end
      steps[#steps] = nil
    end
    places[from], finished[from] = nil, true
  end
  for from in pairs(edges) do
    if not finished[from] then
      visit(from)
    end
  end
  return found
end

return graph
