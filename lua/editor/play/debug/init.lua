-- `editor.debugger`: breakpoints, the stopped game and the Lua prompt. docs/debugging.md is its
-- manual.

local Remote = require("editor.play.live.remote")
local breakpoints = require("editor.shell.texts.breakpoints")
local engine = require("engine")
local play = require("editor.play")
local prompt = require("editor.play.debug.prompt")
local scripts = require("engine.runtime.scripts")
local texts = require("editor.shell.texts")
local workspace = require("editor.shell.workspace")

local debugger = { halt = play.halt, clear_breakpoints = breakpoints.clear }

local STRIDES = { continue = true, into = true, over = true, out = true }

--- The frame whose variables the prompt sees, for as long as the halt that it was chosen in.
local chosen_level, chosen_in = 1, nil

local lines_run = 0

--- What has been assigned at the editor's prompt.
local remembered = setmetatable({}, {})

--- A number that changes whenever a stopped game's variables may have.
---@return integer
function debugger.revision()
  local world = play.world()
  return lines_run + play._halt_count() + (world and world.frames or 0)
end

--- A file's breakpoints, in order.
---@param path string
---@return integer[]
function debugger.breakpoints(path)
  return breakpoints.in_order(breakpoints.by_path[path])
end

--- Removes the breakpoint at a line, or sets one at the first line from there that has code.
---@param path string
---@param line integer
function debugger.toggle_breakpoint(path, line)
  breakpoints.toggle(path, texts.open(path).buffer:text(), line)
end

--- Stops the game at the next line of any script.
function debugger.interrupt()
  if not play.halt() then
    play._ask("interrupt")
    play.pause(false)
  end
end

--- Has a stopped game go on.
---@param stride? editor.Stride By default, "continue".
function debugger.resume(stride)
  if not STRIDES[stride or "continue"] then
    error('a game goes on with "continue", "into", "over" or "out"', 0)
  end
  play._go_on(stride or "continue")
end

--- The frame of the halt that `variables` and the prompt look at. Giving one chooses it.
---@param level? integer
---@return integer
function debugger.frame(level)
  if level then
    chosen_level, chosen_in = level, play.halt()
  end
  return chosen_in == play.halt() and chosen_level or 1
end

--- The frame's locals and upvalues, or the members of one of those.
---@param handle? integer
---@return editor.ShownValue[]
function debugger.variables(handle)
  local request = handle and "members" or "variables"
  return play.halt() and play._ask(request, handle or debugger.frame()) or {}
end

---@param request "run"|"complete"
---@param line string
---@return table?
local function ask_game(request, line)
  local world = play.world()
  local selected = world and Remote.reference_of(world.selection:primary())
  return play._ask(request, line, debugger.frame(), selected)
end

---@return editor.Scope
local function editor_scope()
  local doc = workspace.active
  getmetatable(remembered).__index = scripts.globals()
  local given = { editor = prompt.editor, engine = engine, doc = doc }
  given.scene, given.selected = doc and doc.scene, doc and doc.selection:primary()
  return { globals = remembered, given = given }
end

--- Runs a line of Lua.
---@param line string
---@param where "editor"|"game"
---@return boolean ok
---@return string? text Its values, or what went wrong.
function debugger.evaluate(line, where)
  lines_run = lines_run + 1
  if where == "game" then
    local result = ask_game("run", line) or { ok = false, text = "no game is running" }
    return result.ok, result.text
  end

  -- Undoing, saving and the like cannot happen inside a step.
  local may_manage = line:find("%f[%w_]doc%f[^%w_]") or line:find("%f[%w_]editor%f[^%w_]")
  local step = not may_manage and workspace.active and workspace.active:begin("Lua Prompt")
  local ok, text = prompt.run(line, editor_scope())
  if step and ok then
    step:commit()
  elseif step then
    step:cancel()
  end
  return ok, text
end

--- The names that could finish the word at the end of a line, and the part that is there.
---@param line string
---@param where "editor"|"game"
---@return string[] names
---@return string start
function debugger.complete(line, where)
  if where == "game" then
    local result = ask_game("complete", line) or { names = {}, start = "" }
    return result.names, result.start
  end
  return prompt.complete(line, editor_scope())
end

return debugger
