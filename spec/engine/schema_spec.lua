local Schema = require("engine.core.schema")
local color = require("engine.core.math.color")
local field = require("engine.assets.field")
local vec3 = require("engine.core.math.vec3")

describe("a schema", function()
  local schema = Schema.new("Lamp", {
    range = field.number(5, { min = 0, renamed_from = { "radius", "reach" } }),
    tint = field.color(),
    mode = field.enum("steady", { "steady", "flicker" }),
    lit = field.boolean(true),
    stops = field.array(field.record({ at = field.vec3(), wait = field.integer(1) })),
  })

  it("keeps its fields in the order written", function()
    local names = {}
    for index, each in ipairs(schema.fields) do
      names[index] = each.name
    end
    assert.same({ "range", "tint", "mode", "lit", "stops" }, names)
  end)

  it("stores only what differs from the defaults, and reads it back", function()
    local values = assert(schema:check({
      tint = color(1, 0, 0),
      lit = false,
      stops = { { at = vec3(1, 2, 3) } },
    }))
    local stored = schema:encode(values)
    assert.same({ tint = { 1, 0, 0 }, lit = false, stops = { { at = { 1, 2, 3 } } } }, stored)
    assert.same(values, (schema:decode(stored)))
  end)

  it("gives each owner its own tables", function()
    assert.not_equal(schema:check().stops, schema:check().stops)
  end)

  it("takes over a value saved under an earlier name", function()
    assert.equal(9, schema:decode({ reach = 9 }).range)
  end)

  it("says what is wrong with a value or a name", function()
    local function problem(values)
      return select(2, schema:check(values))
    end
    assert.equal("Lamp.range must be at least 0, not -1", problem({ range = -1 }))
    assert.equal("Lamp.range must be a finite number, not nan", problem({ range = 0 / 0 }))
    assert.equal("Lamp has no field 'rnage'; did you mean 'range'?", problem({ rnage = 1 }))
    assert.equal(
      "Lamp.stops has an item (1) that is wrong: record.wait must be a whole number, not 0.5",
      problem({ stops = { { wait = 0.5 } } })
    )
  end)

  it("falls back to the default for a wrong stored value, and reports it", function()
    local values, problems = schema:decode({ mode = "strobe" })
    assert.equal("steady", values.mode)
    assert.equal(
      "Lamp.mode must be one of 'steady', 'flicker', not the string \"strobe\"",
      problems[1].message
    )
  end)

  it("inherits fields, which it may replace", function()
    local torch = Schema.new("Torch", { range = field.number(2) }, schema)
    assert.equal(2, torch:check().range)
    assert.equal("steady", torch:check().mode)
  end)

  it("refuses an asset field of a kind that there is not", function()
    assert.error_matches(function()
      Schema.new("Bell", { ring = field.asset("sound") })
    end, "^there is no kind of asset 'sound' %(kinds: audio, data, font, ")
    assert.error_matches(function()
      local picture = field.asset("textures", { tooltip = "" })
      Schema.new("Album", { pages = field.array(field.record({ picture = picture })) })
    end, "did you mean 'texture'")
  end)

  it("refuses a misspelt option", function()
    assert.has_error(function()
      field.number(1, { mni = 0 })
    end, "a field has no option 'mni'; did you mean 'min'?")
  end)
end)
