local editor = require("editor")
local engine = require("engine")
local support = require("spec.support.editor")

local METHODS =
  [[begin edit undo redo step_names steps revision modified save changed_on_disk reload
move duplicate copy paste swap_components overrides revert make_prefab instance_of
missing_components preview draw_gizmos moves_since]]

describe("a document that a plugin misuses", function()
  local document, other, lamp, light

  before_each(function()
    support.open({
      ["assets/pal.lua"] = [[local engine = require("engine")
        engine.behaviour("Pal", { pals = engine.field.array(engine.field.object()) })]],
    })
    other = editor.new_scene("assets/other.scene")
    other:edit("Add", function(scene)
      scene:create("Far"):add("PointLight")
    end)
    document = editor.open("assets/main.scene")
    document:edit("Add", function(scene)
      lamp = scene:create("Lamp")
      light = lamp:add("PointLight", { range = 5 })
      lamp:add("Pal", { pals = { lamp } })
    end)
  end)
  after_each(support.close)

  it("says what is wrong with a preview, and shows nothing else", function()
    local function refuses(message, ...)
      assert.matches(message, select(2, pcall(document.preview, ...)))
    end
    local far = other.scene:find("Far")
    refuses("^call this method with a colon", light, "range", 1)
    refuses("must be a component, not an object$", document, lamp, "name", "a")
    refuses("must be a component, not a transform$", document, lamp.transform, "scale", 1)
    refuses("must be a component, not nil$", document, lamp:get("Camera"), "far", 1)
    refuses("is not in this document$", document, far:get("PointLight"), "range", 1)
    refuses("name must be a string, not a table$", document, light, { range = 1 })
    refuses("^PointLight has no field 'rnage'.*'range'", document, light, "rnage", 1)
    refuses("^PointLight.range must be a finite number", document, light, "range", "far")
    refuses("^PointLight.range must be a finite number", document, light, "range")
    refuses("of its own scene$", document, lamp:get("Pal"), "pals", { far })
    assert.equal(5, light.range)
    document:undo()
    refuses("has been destroyed$", document, light, "range", 1)
    editor.close(document)
    refuses("main.scene has been closed$", document, light, "range", 1)
  end)

  it("shows the document's value again, whatever came between", function()
    local first, second = document:preview(light, "range", 1), document:preview(light, "range", 2)
    first()
    assert.equal(2, light.range)
    second()
    assert.equal(5, light.range)

    local restore = document:preview(light, "range", 1)
    document:edit("Set", function()
      light.range = 9
    end)
    restore()
    restore()
    assert.equal(9, light.range)

    document:preview(lamp:get("Pal"), "pals", lamp:get("Pal").pals)()
    restore = document:preview(light, "range", 1)
    editor.close(document)
    assert.has_no_error(restore)
  end)

  it("previews in the running game too", function()
    editor.play.start(document)
    local world = editor.shown()
    local live = world.scene:find("Lamp"):get("PointLight")
    local restore = world:preview(live, "range", 1)
    assert.equal(1, live.range)
    restore()
    assert.equal(5, live.range)
    assert.has_error(function()
      world:save()
    end, "doc:save: the running game cannot do that; check doc.live first")
  end)

  for _, playing in ipairs({ false, true }) do
    it("never fails inside Lluna" .. (playing and ", while playing" or ""), function()
      local gone = document:edit("Add", function(scene)
        return scene:create("Gone")
      end)
      document:undo()
      local values = { false, 7, "range", {}, { 7 }, os.clock, engine.vec3.zero, document, gone }
      if playing then
        editor.play.start(document)
      end
      local subject = editor.shown()
      for _, object in ipairs({ subject.scene:find("Lamp"), other.scene:find("Far") }) do
        table.insert(values, object)
        table.insert(values, object.transform)
        table.insert(values, object:get("PointLight"))
      end

      local internal = {}
      local function try(name, method, ...)
        local ok, problem = pcall(method, ...)
        problem = not ok and tostring(problem) or ""
        if
          problem:find("/lua/.*%.lua:%d")
          or problem:find("attempt to")
          or problem:find("bad arg")
        then
          internal[name] = problem
        end
      end
      for first = 0, #values do
        local a = values[first]
        for name in METHODS:gmatch("%S+") do
          for second = 0, name == "begin" and -1 or #values do
            try(name, subject[name], subject, a, values[second], a)
          end
          try(name, subject[name], a ~= subject and a or nil)
        end
        try("set", subject.selection.set, subject.selection, a)
        try("toggle", subject.selection.toggle, subject.selection, a)
        for second = 0, #values do
          try("apply_override", editor.apply_override, subject, a, values[second])
          try("search", editor.search, a, values[second])
          try("components", editor.components, a, values[second])
          try("bind", editor.bind, a, values[second], "range")
          try("preview", subject.preview, subject, a, "range", values[second])
        end
        try("bind", editor.bind, subject, { lamp }, a)
        try("inspect", editor.inspect, a)
        try("close", editor.close, a ~= document and a)
      end
      local transaction = subject:begin("Drag")
      try("commit", transaction.commit)
      transaction:cancel()
      assert.same({}, internal)
    end)
  end
end)
