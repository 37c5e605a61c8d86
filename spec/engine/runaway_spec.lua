local folders = require("spec.support.project")
local program = require("spec.support.program")

local SCENE =
  [[{"objects": {"a": {"components": {"b": {"type": "Rogue"}, "c": {"type": "Camera"}}}}}]]
local SCRIPT = 'local engine = require("engine") local Rogue = engine.behaviour("Rogue")\n%s'

local function run(code, settings, ...)
  local folder = folders.folder({
    ["project.json"] = settings or '{"script_time_limit": 0.5}',
    ["assets/main.scene"] = SCENE,
    ["assets/rogue.lua"] = SCRIPT:format(code),
    ["assets/helper.lua"] = "return function()\n  while true do end\nend",
  })
  return program.lluna("run", folder, "--headless", "--size", "16x16", ...)
end

local function update(body)
  return ("function Rogue:update() %s end"):format(body)
end

describe("a headless game exits with 1, naming the script, after", function()
  after_each(folders.clean)

  for name, code in pairs({
    ["an empty loop"] = update("while true do end"),
    ["a loop of maths"] = update("local x = 1 repeat x = math.sin(x) + 2 until x < 0"),
    ["a loop that makes garbage"] = update("while true do self.v = engine.vec3(1, 2, 3) end"),
    ["a loop under pcall"] = update("while true do pcall(function() while true do end end) end"),
    ["a loop of tail calls"] = update("local function again() return again() end again()"),
    ["a loop that is nearly all native calls"] = update(
      "local scene = self.object.scene for _ = 1, 5e4 do scene:create() end "
        .. "while not scene:find('nobody') do end"
    ),
    ["a loop that sleeps"] = update("while true do require('luv').sleep(20) end"),
    ["a loop of long sleeps"] = update("while true do require('luv').sleep(400) end"),
    ["a compiled loop that sleeps"] = update(
      "local ffi = require('ffi') ffi.cdef('int usleep(unsigned)') "
        .. "while true do ffi.C.usleep(1000) end"
    ),
    ["a loop in a coroutine"] = update(
      "engine.coroutine(self, function() engine.wait() while true do end end)"
    ),
    ["a loop in a timer"] = update("engine.after(self, 0, function() while true do end end)"),
    ["a loop at the top level"] = "while true do end",
    ["a loop in destroy"] = update("engine.quit()")
      .. " function Rogue:destroy() repeat until nil end",
    ["instances that start more"] = "function Rogue:start() "
      .. "self.object.scene:create():add('Rogue') end",
  }) do
    it(name, function()
      local ended = run(code)
      assert.matches("^assets/rogue.lua:2?:? stopped after running for 0.5 s[^\n]*\n$", ended.err)
      assert.equal(1, ended.status)
    end)
  end

  it("a loop in a module, whose caller is named too", function()
    local ended = run(update("print('before') require('helper')()"))
    assert.matches("^assets/helper.lua:2: stopped .*called from assets/rogue.lua", ended.err)
    assert.same({ 1, "before\n" }, { ended.status, ended.out })
  end)

  for name, body in pairs({
    tables = "local all = {} while true do all[#all + 1] = { #all } end",
    numbers = "local all = {} for index = 1, math.huge do all[index] = index end",
    text = "local all = {} while true do all[#all + 1] = ('x'):rep(1e5) .. #all end",
    ["a little more on every frame"] = "self[#self + 1] = ('x'):rep(4e6) .. #self",
  }) do
    it("runaway allocation of " .. name, function()
      local ended = run(update(body), '{"script_time_limit": 0, "script_memory_limit": 64}')
      assert.matches("^assets/rogue.lua:2?:? stopped when Lua's memory passed 64 MB", ended.err)
      assert.equal(1, ended.status)
    end)
  end

  it("keeping too much in frames that are too short to interrupt", function()
    local limits = '{"script_time_limit": 0, "script_memory_limit": 64}'
    local keep = "self[#self + 1] = require('table.new')(2^20, 0) print(#self)"
    local ended = run(update(keep), limits, "--frames", "40")
    assert.matches("^assets/rogue.lua:2?:? stopped when Lua's memory passed 64 MB", ended.err)
    assert.is_true(tonumber(ended.out:match("(%d+)\n$")) <= 9)
  end)
end)

describe("a game's script is left alone", function()
  after_each(folders.clean)

  local WORK = "local now = require('luv').hrtime local stop = now() + %g * 1e9 "
    .. "while now() < stop do %s end"

  it("while it calls reset_time_limit", function()
    local ended = run(update(WORK:format(1.5, "engine.reset_time_limit()")), nil, "--frames", "1")
    assert.same({ 0, "" }, { ended.status, ended.err })
  end)

  it("if it makes much garbage but keeps none, under a low memory limit", function()
    local litter = "for _ = 1, 500 do self.last = { 1, 2, 3 } end "
      .. "self.peak = math.max(self.peak or 0, collectgarbage('count'))"
    local report = " function Rogue:destroy() print(self.peak / 1024) end"
    local ended = run(update(litter) .. report, '{"script_memory_limit": 16}', "--frames", "1000")
    assert.same({ 0, "" }, { ended.status, ended.err })
    assert.is_true(tonumber(ended.out) < 12, ended.out)
  end)

  it("in its waits, of which none is cut short", function()
    local waits = "local C = require('ffi').C require('ffi').cdef('int poll(void *, long, int)') "
      .. "print(C.poll(nil, 0, 600)) "
      .. WORK:format(0.6, "for _ = 1, 1e5 do self.x = {} end assert(C.poll(nil, 0, 3) == 0)")
    local ended = run(update(waits), '{"script_time_limit": 60}', "--frames", "1")
    assert.same({ 0, "0\n", "" }, { ended.status, ended.out, ended.err })
  end)

  it("if each of its frames is within the limit", function()
    local ended = run(update(WORK:format(0.3, "")), '{"script_time_limit": 1}', "--frames", "6")
    assert.same({ 0, "" }, { ended.status, ended.err })
  end)
end)

describe("os.exit", function()
  after_each(folders.clean)

  it("leaves the script at once, and ends the game in good order", function()
    local ended = run(
      update("while true do require('os').exit(3) print('after') end")
        .. " function Rogue:destroy() print('destroyed') end"
    )
    assert.same({ 3, "destroyed\n", "" }, { ended.status, ended.out, ended.err })
  end)

  it("can close a state that the watchdog is watching", function()
    -- The process lingers, so that the watchdog's thread gets a turn after the state has gone.
    local folder = folders.folder({
      ["close.lua"] = [[
local ffi = require("ffi")
ffi.cdef("int usleep(unsigned); int __cxa_atexit(void *, intptr_t, void *);")
ffi.C.__cxa_atexit(ffi.C.usleep, 300000, nil)
require("engine.native.watch").start(function() end).on = true
os.exit(3, true)]],
    })
    assert.equal(3, program.lluna("--lua", folder .. "/close.lua").status)
  end)
end)
