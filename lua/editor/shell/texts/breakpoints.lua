-- The lines that a game stops at. They move with the text around them.

local util = require("jit.util") ---@type any

local breakpoints = {}

--- By path, sets of lines.
---@type table<string, table<integer, true>>
breakpoints.by_path = {}

--- By path, the lines that they have in a file whose text has been changed but not saved.
---@type table<string, table<integer, true>>
local as_saved = {}

--- The same, in the unsaved text that the game was given.
---@type table<string, table<integer, true>>
local as_run = {}

---@param set? table<integer, true>
---@return integer[]
function breakpoints.in_order(set)
  local lines = {}
  for line in pairs(set or {}) do
    lines[#lines + 1] = line
  end
  table.sort(lines)
  return lines
end

function breakpoints.clear()
  breakpoints.by_path, as_saved, as_run = {}, {}, {}
end

--- Where they are in the files that a game runs. A set is replaced, never changed.
---@return table<string, table<integer, true>>
function breakpoints.in_files()
  local all = {}
  for path, lines in pairs(breakpoints.by_path) do
    all[path] = as_run[path] or as_saved[path] or lines
  end
  return all
end

--- Call it when a file's text and the file are the same again.
---@param path string
function breakpoints.saved(path)
  as_saved[path], as_run[path] = nil, nil
end

--- Call it when a game starts, with the files whose unsaved text it runs.
---@param paths string[]
function breakpoints.run_unsaved(paths)
  as_run = {}
  for _, path in ipairs(paths) do
    as_run[path] = breakpoints.by_path[path]
  end
end

--- Call it when a file's unsaved text is dropped.
---@param path string
function breakpoints.reverted(path)
  local lines = breakpoints.by_path[path]
  breakpoints.by_path[path], as_saved[path] = lines and as_saved[path] or lines, nil
end

--- Maps each line that has code to itself, and a function's heading to the first line of its body.
---@param func any A function or a prototype.
---@param lines table<integer, integer>
---@return table<integer, integer>
local function code_lines(func, lines)
  local about = util.funcinfo(func)
  for position = 1, about.bytecodes - 1 do
    local line = util.funcinfo(func, position).currentline
    lines[line] = lines[line] or line
  end
  for index = 1, about.gcconsts do
    local constant = util.funck(func, -index)
    if type(constant) == "proto" then
      code_lines(constant, lines)
    end
  end
  if about.linedefined > 0 then
    lines[about.linedefined] = util.funcinfo(func, 1).currentline
  end
  return lines
end

--- The first line from `line` on that a game can stop at. In text that does not compile, that line.
---@param text string
---@param line integer
---@return integer?
local function stopping_line(text, line)
  local chunk = load(text, "=", "t")
  if not chunk then
    return line
  end
  local lines = code_lines(chunk, {})
  for candidate = line, table.maxn(lines) do
    if lines[candidate] then
      return lines[candidate]
    end
  end
end

---@param path string
---@param text string
---@param line integer
function breakpoints.toggle(path, text, line)
  local lines = {}
  for each in pairs(breakpoints.by_path[path] or {}) do
    lines[each] = true
  end
  local chosen = lines[line] and line or stopping_line(text, line)
  if chosen then
    lines[chosen] = not lines[chosen] or nil
  end
  breakpoints.by_path[path] = next(lines) and lines or nil
  as_saved[path], as_run[path] = nil, nil
end

--- Follows a change to a file's text. A breakpoint goes with the line that it was on.
---@param path string
---@param from editor.ui.Place
---@param old_end editor.ui.Place
---@param new_end editor.ui.Place
function breakpoints.follow_edit(path, from, old_end, new_end)
  local moved, shift = {}, new_end.line - old_end.line
  as_saved[path] = as_saved[path] or breakpoints.by_path[path]
  for line in pairs(breakpoints.by_path[path] or {}) do
    if line > old_end.line or (line == old_end.line and (line > from.line or from.offset == 0)) then
      moved[line + shift] = true
    elseif line < new_end.line or (line == from.line and from.offset > 0) then
      moved[line] = true
    end
  end
  breakpoints.by_path[path] = next(moved) and moved or nil
end

---@param from string
---@param to string
function breakpoints.follow_move(from, to)
  breakpoints.by_path[from], breakpoints.by_path[to] = nil, breakpoints.by_path[from]
end

return breakpoints
