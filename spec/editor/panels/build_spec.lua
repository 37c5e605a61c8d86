local editor = require("editor")
local files = require("engine.core.files")
local program = require("spec.support.program")
local support = require("spec.support.editor")
local uv = require("luv")

-- Its step does whatever the project's step.lua says.
local PLUGIN = [[
return { activate = function(ctx)
  ctx:export_step({ id = "step", run = function(export)
    assert(loadfile(require("editor").project().root .. "/step.lua"))(export)
  end })
end }
]]

describe("building from the editor", function()
  local user

  local function build(item, step)
    assert(files.write(user.folder .. "/step.lua", step, { disposable = true }))
    user:click("menu_bar", "Game")
    user:click("menu", item)
  end

  local function await(what, question)
    return program.await(what, function()
      user.turn()
      return question()
    end)
  end

  local function await_end()
    await("the build", function()
      return editor.menu_items({ "build.build" })[1].enabled
    end)
  end

  setup(function()
    user = support.open({
      ["plugins/p/plugin.json"] = '{"id": "p", "api": 1}',
      ["plugins/p/init.lua"] = PLUGIN,
    }, nil, { width = 800, height = 600 })
  end)
  teardown(support.close)

  it("saves if asked to, builds, and runs what it built", function()
    user.document:edit("Add", function(scene)
      scene:create("Unsaved")
    end)
    build(
      "Build and Run",
      [[local export = ...
      io.open(export.folder .. "/" .. export.name, "w"):write('#!/bin/sh\n: >"$0.ran"\n')
      collectgarbage()]]
    )
    user:click("dialog.Save and Build")
    assert.is_false(user.document:modified())
    await("the game", function()
      return files.kind(("%s/build/%s.ran"):format(user.folder, files.name(user.folder)))
    end)
    assert.same({}, user.problems)
    files.remove(user.folder .. "/build")
  end)

  it("shows progress, takes edits meanwhile, and ends the export when cancelled", function()
    local step = 'os.execute("cd " .. (...).folder .. "; echo $$ >p; mv p pid; exec sleep 600")'
    build("Build", step)
    local pid = await("the step", function()
      return tonumber(files.read(user.folder .. "/build/pid") or "")
    end)
    await("the bar", function()
      return user.find("status.progress").props.value == 0.9
    end)
    user:key("ctrl+z")
    assert.is_nil(user.document.scene:find("Unsaved"))
    user.document:save()

    user:click("status.cancel")
    await("the step to end", function()
      local descriptor = uv.fs_open("/proc/" .. pid .. "/stat", "r", 0)
      local state = descriptor and uv.fs_read(descriptor, 100)
      return not (descriptor and uv.fs_close(descriptor) and state) or state:find("%) Z")
    end)
    assert.same({}, user.problems)
  end)

  it("logs why a build failed", function()
    build("Build Archive", "error('no key', 0)")
    await_end()
    assert.matches("no key %(export step 'step'%)", table.remove(user.problems))
  end)
end)
