local engine = require("engine")
local logged = require("spec.support.project").logged
local support = require("spec.support.game")

local MEDDLER = [[
local Meddler = require("engine").behaviour("Meddler")
for _, hook in ipairs({ "start", "on_enable", "update", "late_update", "on_disable", "destroy" }) do
  Meddler[hook] = function(self) spec.hook(self, hook) end
end
]]

--- Each takes two objects.
local CHANGES = {
  function(object)
    object.scene:create("Made", object):add("Meddler")
  end,
  function(object)
    object.scene:create("Made"):add("Meddler")
  end,
  function(object)
    object:add("Meddler")
    object:add("PointLight")
  end,
  function(object)
    object:remove("Meddler")
  end,
  function(object)
    object:destroy()
  end,
  function(object)
    object.enabled = not object.enabled
  end,
  function(object)
    local meddler = object:get("Meddler") or {}
    meddler.enabled = not meddler.enabled
  end,
  function(object, other)
    local ok, problem = pcall(function()
      object.parent = other
    end)
    assert(ok or problem:find("inside itself"), problem)
  end,
  function(object)
    object.parent = nil
  end,
}

describe("behaviours that change the scene from every hook", function()
  after_each(support.stop)

  for seed = 1, tonumber(os.getenv("LLUNA_SEEDS")) or 5 do
    it("each get their hooks in order, and leave nothing behind: seed " .. seed, function()
      local game, shared =
        support.start({ ["assets/meddler.lua"] = MEDDLER, ["assets/empty.scene"] = "{}" })
      local random, handles = engine.random(seed), support.settled_handle_count()
      local histories, budget = {}, 0

      function shared.hook(self, hook)
        histories[self] = (histories[self] or "") .. hook .. " "
        if budget > 0 and random:number() < 0.5 then
          budget = budget - 1
          local objects = game.scene:objects()
          random:pick(CHANGES)(
            random:pick({ self.object, random:pick(objects) }),
            random:pick(objects)
          )
        end
      end

      assert.same(
        {},
        logged(function()
          for frame = 1, 140 do
            game.scene:create("Seed"):add("Meddler")
            budget = 20
            if frame % 50 == 0 then
              engine.load_scene("assets/empty.scene")
            end
            support.step()
          end

          -- In a quiet frame, exactly the enabled ones on active objects update.
          budget = 0
          support.step()
          local before = {}
          for meddler, history in pairs(histories) do
            before[meddler] = history
          end
          support.step()
          for meddler, history in pairs(histories) do
            local running = meddler.alive and meddler.enabled and meddler.object.active
            assert.equal(before[meddler] .. (running and "update late_update " or ""), history)
          end
          game.scene:_clear()
        end)
      )

      for _, history in pairs(histories) do
        local rest =
          history:gsub("late_update ", "update "):gsub("on_enable [update ]*on_disable ", "")
        assert.equal("start destroy ", rest)
      end
      assert.equal(handles, support.settled_handle_count())
    end)
  end
end)
