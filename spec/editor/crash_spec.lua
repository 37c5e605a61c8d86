local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local uv = require("luv")

local KILLS = 200

--- Edits, undoes and saves until it is killed. The Counter's x says how many steps are done.
local WORKER = [[
  local editor, engine = require("editor"), require("engine")
  local doc = editor.open("assets/main.scene", { recover = true })
  local counter, random = doc.scene:find("Counter").transform, engine.random(tonumber((...)))
  local function count() return counter.position.x end
  assert(#counter.object:children() == count(), "a step is only half there")
  print("found " .. count())
  while true do
    local chance = random:number()
    if chance < 0.02 then
      doc:save()
    elseif chance < 0.5 and doc:step_names() then
      print("next " .. count() - 1)
      doc:undo()
    else
      print("next " .. count() + 1)
      doc:edit("Count", function(scene)
        scene:create("Mark", counter.object)
        counter.position = engine.vec3(count() + 1, 0, 0)
      end)
    end
    print("done " .. count())
  end
]]

local function project_with(script)
  return folders.folder({
    ["project.json"] = "{}",
    ["assets/main.scene"] = '{"objects": {"c": {"name": "Counter"}}}',
    ["tool.lua"] = script,
  })
end

local function start(folder, ...)
  return program.start({ uv.exepath(), "script", folder, folder .. "/tool.lua", ... })
end

local function journals(folder)
  return files.list(folder .. "/.lluna/journal")
end

describe("an editor's process", function()
  after_each(folders.clean)

  it("loses no committed edit when it is killed at random moments", function()
    local folder, random = project_with(WORKER), engine.random(1)
    local done, under_way = "0", "0"
    for round = 1, KILLS do
      local worker = start(folder, tostring(round))
      -- One kill in ten falls somewhere in starting up and recovering.
      if round % 10 ~= 0 then
        program.await("the worker", function()
          return worker.out ~= "" or worker.status
        end)
      end
      uv.sleep(random:integer(0, round % 10 == 0 and 100 or 10))
      program.stop(worker)
      assert.equal(128 + 9, worker.status, worker.err)

      local found = worker.out:match("^found (%d+)")
      if found then
        assert(found == done or found == under_way, ("%s after %s"):format(found, done))
        done = worker.out:match("^.*done (%d+)\n") or found
        under_way = worker.out:match("next (%d+)\n$") or done
      end
    end
    assert.is_true(tonumber(done) > 0)
  end)

  it("leaves no journal after a normal end, and keeps a recovered one after an error", function()
    local folder = project_with([[
      local doc = require("editor").open("assets/main.scene", { recover = true })
      doc:edit("Add", function(scene) scene:create("A") end)
      print(#doc.scene:objects())
      if ... == "crash" then os.exit(3) end
      assert(... ~= "fail")
    ]])
    local cases = { { "end", 2, 0 }, { "crash", 2, 1 }, { "fail", 3, 1 }, { "end", 4, 0 } }
    for _, case in ipairs(cases) do
      local run = program.finish(start(folder, case[1]))
      assert.same(case, { case[1], tonumber(run.out), #journals(folder) })
    end
  end)

  it("names a second editor, and leaves its journal alone, until that one dies", function()
    local folder = project_with([[
      local doc = require("editor").open("assets/main.scene", { recover = true })
      doc:edit("Add", function(scene) scene:create("A") end)
      print(#doc.scene:objects())
      if ... == "stay" then require("luv").sleep(60000) end
    ]])
    local first = start(folder, "stay")
    finally(function()
      program.stop(first)
    end)
    program.await("the first editor", function()
      return first.out ~= ""
    end)
    local second = program.finish(start(folder))
    assert.matches("another Lluna editor %(process " .. first.process:get_pid(), second.err)
    assert.equal("2\n", second.out)

    program.stop(first)
    local third = program.finish(start(folder))
    assert.same({ "3\n", "" }, { third.out, third.err })
  end)

  it("keeps the old file and the document when the disk takes no more", function()
    local folder = project_with([[
      local doc = require("editor").open("assets/main.scene")
      doc:edit("Add", function(scene) scene:create(("x"):rep(100000)) end)
      print(select(2, pcall(doc.save, doc)))
      print(doc:modified(), #doc.scene:objects())
    ]])
    local before = files.read(folder .. "/assets/main.scene")
    local limited = 'ulimit -f 32; exec "$0" script "$1" "$1/tool.lua"'
    local run = program.run({ "sh", "-c", limited, uv.exepath(), folder })
    assert.equal("assets/main.scene: cannot save: file too large\ntrue\t2\n", run.out)
    assert.matches("would not survive a crash", run.err)
    assert.equal(before, files.read(folder .. "/assets/main.scene"))
    assert.same({ "main.scene", "main.scene.meta" }, files.list(folder .. "/assets"))
  end)
end)
