local engine = require("engine")
local logged = require("spec.support.project").logged
local support = require("spec.support.game")

describe("a signal", function()
  local scene, owner, signal, heard

  local function listen(by, name)
    return signal:connect(by, function(...)
      table.insert(heard, table.concat({ name, ... }, " "))
    end)
  end

  before_each(function()
    scene = support.start({
      ["assets/deaf.lua"] = [[
        local Deaf = require("engine").behaviour("Deaf")
        function Deaf.hear() error("what?") end
      ]],
    }).scene
    owner, signal, heard = scene:create("Owner"), engine.signal(), {}
  end)
  after_each(support.stop)

  it("calls its listeners in order, until they disconnect or their owner goes", function()
    local brief = scene:create()
    local first, second = listen(owner, "first"), listen(brief, "second")
    listen(owner, "third")
    signal:emit(1, 2)
    first:disconnect()
    brief:destroy()
    support.step()
    signal:emit(3)
    assert.same({ "first 1 2", "second 1 2", "third 1 2", "third 3" }, heard)
    assert.is_false(second:is_connected())
  end)

  it("lets a listener connect and disconnect others while it emits", function()
    local dropped, changer
    changer = signal:connect(owner, function()
      changer:disconnect()
      dropped:disconnect()
      listen(owner, "new")
    end)
    dropped = listen(owner, "dropped")
    signal:emit(1)
    signal:emit(2)
    assert.same({ "new 2" }, heard)
  end)

  it("reports a listener's error once against its owner, not whoever emitted", function()
    local deaf = owner:add("Deaf")
    signal:connect(deaf, deaf.hear)
    listen(deaf, "disabled")
    listen(owner, "fine")
    local messages = logged(function()
      signal:emit()
      signal:emit()
    end)
    assert.same({ "assets/deaf.lua:2: what? (Deaf on 'Owner')" }, messages)
    assert.same({ "fine", "fine" }, heard)
    assert.is_false(deaf.enabled)
  end)

  it("does not keep ended connections, even if it never emits", function()
    for _ = 1, 100 do
      listen(owner):disconnect()
    end
    assert.is_true(#signal._connections <= 2)
  end)
end)
