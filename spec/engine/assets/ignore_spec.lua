local assets = require("engine.assets")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local patterns = require("engine.assets.patterns")
local project = require("engine.runtime.project")
local support = require("spec.support.assets")
local types = require("engine.scene.component_types")

describe("the ignore list", function()
  after_each(support.close)

  for item, paths in pairs({
    ["assets/lib/spec"] = { ["assets/lib/spec/a.lua"] = true, ["assets/lib/specs.lua"] = false },
    ["./assets\\lib (1)/"] = { ["assets/lib (1)/a.lua"] = true },
    ["assets/**/spec"] = { ["assets/spec/a.lua"] = true, ["assets/a/inspec/a.lua"] = false },
    ["**/spec"] = { ["assets/a/b/spec/a.lua"] = true },
    ["assets/*.png"] = { ["assets/a.png"] = true, ["assets/a/b.png"] = false },
    ["assets/**_spec.lua"] = { ["assets/a/b_spec.lua"] = true, ["assets/spec.lua"] = false },
    [""] = { ["assets/a.lua"] = false },
  }) do
    it(("knows what '%s' covers"):format(item), function()
      for path, covered in pairs(paths) do
        assert.equal(covered, patterns.matcher({ item })(path), path)
      end
    end)
  end

  it("keeps a folder from being listed, run or given .meta files, until it is changed", function()
    local root = folders.folder({
      ["project.json"] = '{"ignore": ["assets/lib/spec"]}',
      ["assets/lib/init.lua"] = "return {}",
      ["assets/lib/spec/a.lua"] = 'require("engine").behaviour("FromASpec", {})',
      ["assets/lib/spec/a.txt"] = "",
    })
    assert(project.open(root))
    assert.equal(1, #assets.list())
    assert.is_nil(types.find("FromASpec"))
    assert.same({ "a.lua", "a.txt" }, files.list(root .. "/assets/lib/spec"))
    local _, logged = support.get_logged("assets/lib/spec/a.txt")
    assert.same({ 'assets/lib/spec/a.txt: it is in the "ignore" list of project.json' }, logged)

    assert(project.set("ignore", {}))
    assert.equal(3, #assets.list())
  end)
end)
