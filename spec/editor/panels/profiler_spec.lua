local cjson = require("cjson")
local editor = require("editor")
local files = require("engine.core.files")
local render = require("engine.native.render")
local support = require("spec.support.editor")

local profiler = editor.profiler

local SCRIPT = [[
local engine = require("engine")
local Slow, Quick = engine.behaviour('Sl"ow'), engine.behaviour("Quick")
function Quick:update() end
function Slow:update()
  require("luv").sleep(5)
  kept = { kept, ("x"):rep(2 ^ 20) .. engine.time.frame }
end
]]

describe("the Profiler", function()
  local user

  before_each(function()
    user = support.open({ ["assets/both.lua"] = SCRIPT }, nil, { width = 900, height = 560 })
    user.document:edit("Add", function(scene)
      local cube = scene:create("Cube")
      cube:add("MeshRenderer", { mesh = "builtin:cube" })
      cube:add('Sl"ow')
      cube:add("Quick")
    end)
    user:key("f5")
  end)
  after_each(support.close)

  local function record(count)
    editor.run("profiler.record")
    for _ = 1, count do
      user.turn()
    end
    editor.run("profiler.record")
    user.turn()
    return profiler.frames()
  end

  it("times only while it records: each behaviour, system and pass of a frame", function()
    assert.same({}, profiler.frames())
    local frames = record(4)
    assert.equal(4, #frames)
    assert.is_true(frames[4].kilobytes > 4 * 1024)

    user:click(
      user.find("profiler.graph").rect.width + 2,
      select(2, user.root:locate("profiler.graph"))
    )
    user.find("profiler.rows"):expand("system", true)
    local rows = user.find("profiler.rows").items
    assert.same({ "behaviour", 'behaviour/Sl"ow', "behaviour/Quick" }, { unpack(rows, 1, 3) })
    for _, key in ipairs({ "system/physics", "pass/geometry", "pass/lighting" }) do
      assert.truthy((" " .. table.concat(rows, " ")):find(" " .. key, 1, true), key)
    end
    local headline = user.find("profiler.headline").props.text
    assert.matches(("^This frame .* %d draw calls"):format(render.stats().draw_calls), headline)
    assert.equal(4, #profiler.frames())
  end)

  it("exports a Chrome trace whose spans lie inside their frames", function()
    record(3)
    editor.run("profiler.export")
    user:click("dialog.Export")
    local name = table.concat(files.list(user.folder), " "):match("trace%-%S+")
    local counts, frame = {}, nil
    for _, event in ipairs(cjson.decode((files.read(user.folder .. "/" .. name))).traceEvents) do
      counts[event.name], frame =
        (counts[event.name] or 0) + 1, event.cat == "frame" and event or frame
      assert.is_true(event.ts >= frame.ts and event.ts + (event.dur or 0) <= frame.ts + frame.dur)
      assert.is_true(event.name ~= 'Sl"ow:update' or event.dur >= 5000)
    end
    for _, wanted in ipairs({ "Frame", 'Sl"ow:update', "geometry", "Draw calls", "Lua memory" }) do
      assert.same({ wanted, 3 }, { wanted, counts[wanted] })
    end
    assert.error_matches(function()
      profiler.export(user.folder .. "/project.json/trace.json")
    end, "trace.json: cannot be written")
  end)

  it("leaves out a frame that the debugger stopped in", function()
    editor.debugger.toggle_breakpoint("assets/both.lua", 5)
    editor.run("profiler.record")
    user.turn()
    assert.truthy(editor.debugger.halt())
    editor.debugger.resume()
    assert.same({}, profiler.frames())
  end)
end)
