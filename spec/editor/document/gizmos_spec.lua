local documents = require("spec.support.documents")
local engine = require("engine")
local logged = require("spec.support.project").logged

local BEAM = [[
local engine = require("engine")
local Beam = engine.behaviour("Beam", { length = engine.field.number(1) })
function Beam:start() error("started") end
function Beam:update() error("updated") end
function Beam:tip() return engine.vec3(self.length, self.draws, 0) end
function Beam:draw_gizmos()
  self.draws = (self.draws or 0) + 1
  if self.length < 0 then self.length = 0 end
  engine.draw.line(self.object.transform.position, self:tip(), engine.color(1, 0, 0))
end
]]

describe("a behaviour in a document", function()
  local doc, made, beam

  local function drawn()
    local tips = {}
    doc:draw_gizmos(function(_, to, color)
      assert.equal(engine.color(1, 0, 0), color)
      tips[#tips + 1] = tostring(to)
    end)
    return table.concat(tips, " ")
  end

  before_each(function()
    doc = documents.open({ ["assets/beam.lua"] = BEAM })
    made = documents.make(doc, "A B")
    beam = documents.add(doc, made.A, "Beam", { length = 3 })
  end)
  after_each(documents.close)

  it("draws its gizmos while it is active, with its fields, methods and private values", function()
    assert.equal("vec3(3, 1, 0)", drawn())
    documents.set(doc, beam, "length", 4)
    assert.equal("vec3(4, 2, 0)", drawn())
    documents.set(doc, made.A, "enabled", false)
    assert.equal("", drawn())
  end)

  it("cannot change the document from its gizmos, and is reported once", function()
    documents.add(doc, made.B, "Beam", { length = -1 })
    local messages = logged(function()
      assert.equal("vec3(3, 1, 0)", drawn())
      assert.equal("vec3(3, 2, 0)", drawn())
    end)
    assert.equal(1, #messages)
    assert.matches(
      "^assets/beam.lua:8: a document can only be changed .* %(Beam on 'B'%)$",
      messages[1]
    )
  end)
end)
