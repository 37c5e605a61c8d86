-- What lua-language-server needs to complete and check a project's code: its settings, which are
-- committed, and declarations of the API under .lluna/, which each clone makes for itself.

local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")
local uv = require("luv")

local stubs = {}

local FOLDER = ".lluna/types"

stubs.SETTINGS_FILE = ".luarc.json"
stubs.SETTINGS = json.encode({
  ["runtime.version"] = "LuaJIT",
  ["runtime.path"] = { "assets/?.lua", "assets/?/init.lua", "?.lua", "?/init.lua" },
  ["workspace.library"] = { FOLDER, "${3rd}/busted/library", "${3rd}/luassert/library" },
  ["workspace.checkThirdParty"] = false,
  ["type.weakNilCheck"] = true,
  ["type.weakUnionCheck"] = true,
  ["diagnostics.disable"] = { "need-check-nil" },
})

--- Classes that scripts are handed, though no function of the API takes or returns them.
local HANDED = "editor.Context editor.ui.Dock editor.ui.TextField editor.ui.Tree"

--- Methods of the toolkit's root that its widgets' files define.
local POPUPS = { "choose_files", "dialog", "menu", "pick", "toast" }

--- Declares each class and alias that a text names, and those that they name in turn.
---@param annotations editor.Annotations
---@param text string
---@param plain? boolean
---@return string
local function declare_named(annotations, text, plain)
  local components = require("editor.stubs.components")
  local writer, seen, queue = require("editor.stubs.writer").new(), {}, {}

  ---@param source string
  local function look_through(source)
    for tag in source:gmatch("%-%-%-[@|][^\n]*") do
      for name in tag:gmatch("%a[%w_.]*%w") do
        queue[#queue + 1] = annotations.declared[name] and not seen[name] and name or nil
        seen[name] = true
      end
    end
  end

  look_through(text .. "---@type " .. HANDED)
  for _, name in ipairs(queue) do
    local declaration, first = annotations.declared[name], #writer.lines + 1
    local holder = name:match("[^.]*$")
    -- A block each, as a file may hold only so many locals.
    writer:line("\ndo")
    writer:comment(declaration.comment)
    writer:line(declaration.methods[1] and "local %s = {}" or "", holder)
    for _, method in ipairs(declaration.methods) do
      local signature = plain and method or components.specialize(name, method)
      writer:func(holder .. ":" .. method.name, signature)
    end
    writer:line("end")
    look_through(table.concat(writer.lines, "\n", first))
  end
  return writer:text()
end

--- Mends the classes whose source does not tell all that scripts can do with them.
---@param annotations editor.Annotations
local function complete(annotations)
  local names, declared = require("editor.stubs.writer").names, annotations.declared

  ---@param class string
  ---@param methods? table<string, function>
  ---@param chosen? string[]
  local function add(class, methods, chosen)
    for _, name in ipairs(chosen or names(methods)) do
      table.insert(declared[class].methods, annotations:method(name, assert(methods)[name]))
    end
  end
  for _, kind in ipairs({ "material", "mesh", "texture" }) do
    add("engine.Asset", require("engine.assets").kind(kind).methods)
  end
  add("editor.ui.Root", require("editor.ui.root"), POPUPS)
  require("editor.stubs.surface")(declared)

  -- With `[string] any`, the checker would take `self.object` and all below it for anything too.
  local behaviour = declared["engine.Behaviour"].comment
  assert(table.remove(behaviour) == "---@field [string] any")
end

--- The declarations, by file name.
---@param plain? boolean Leaves out what only a type checker needs.
---@return table<string, string>
function stubs.generate(plain)
  local annotations = require("editor.stubs.annotations").read()
  complete(annotations)
  local declare_module = require("editor.stubs.modules")
  ---@type table<string, any>
  local engine = { test = require("engine.dev.testing") }
  for name, value in pairs(require("engine")) do
    engine[name] = value
  end

  local texts = {
    declare_module(annotations, "engine", engine),
    declare_module(annotations, "editor", require("editor")),
    require("editor.stubs.components").declare(annotations),
  }
  return {
    ["engine.lua"] = texts[1],
    ["editor.lua"] = texts[2],
    ["components.lua"] = texts[3],
    ["classes.lua"] = declare_named(annotations, table.concat(texts), plain),
  }
end

--- Writes the declarations for a project whose settings ask for them, unless this build has.
---@param root string
function stubs.refresh(root)
  local folder, program = root .. "/" .. FOLDER .. "/", uv.fs_stat(uv.exepath())
  local build = program and ("%d %d\n"):format(program.mtime.sec, program.size) or ""
  local settings = files.read(root .. "/" .. stubs.SETTINGS_FILE) or ""
  if not settings:find(FOLDER, 1, true) or files.read(folder .. "build") == build then
    return
  end

  for name, text in pairs(stubs.generate()) do
    local ok, cause = files.write(folder .. name, text, { disposable = true })
    if not ok then
      log.warning(("%s/%s: cannot save: %s"):format(FOLDER, name, cause))
      return
    end
  end
  files.write(folder .. "build", build, { disposable = true })
end

return stubs
