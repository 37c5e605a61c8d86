require("spec.support.graphics")
local driver = require("spec.support.ui")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local ui = require("editor.ui")

describe("the file picker", function()
  local user, folder, chosen

  local function open(options)
    options.title, options.folder = "Choose", folder
    options.on_choose = function(paths)
      chosen = paths
    end
    user.root:choose_files(options)
  end

  local function names()
    local found = {}
    for index, entry in ipairs(user.root:find("files").items) do
      found[index] = entry.name
    end
    return found
  end

  local function type_path(text)
    user:click("files.path")
    user:key("ctrl+a")
    user:type(text)
    user:key("return")
  end

  before_each(function()
    folder = folders.folder({
      ["b.PNG"] = "",
      ["a 100%.png"] = "",
      ["c.txt"] = "",
      [".hidden.png"] = "",
      ["zoo/é.png"] = "",
    })
    user, chosen = driver.new(ui.column(), { width = 640, height = 360 }), nil
  end)
  after_each(folders.clean)

  it("lists folders first, and only the files that are wanted", function()
    open({ extensions = { "png" } })
    assert.same({ "zoo", "a 100%.png", "b.PNG" }, names())
    user:click("files.visibility")
    assert.equal(".hidden.png", names()[2])
  end)

  it("goes down and up by keys, and chooses several", function()
    open({ multiple = true })
    user:key("down")
    user:key("return")
    assert.same({ "é.png" }, names())
    user:key("backspace")
    user:key("down")
    user:key("shift+down")
    user:key("return")
    assert.same({ folder .. "/a 100%.png", folder .. "/b.PNG" }, chosen)
    assert.is_nil(user.root:find("files"))
  end)

  it("follows a typed path, and stays open on a wrong one", function()
    open({})
    type_path("zoo")
    assert.same({ "é.png" }, names())
    type_path("gone.png")
    assert.matches("zoo/gone.png: no such file", user.root:find("files.problem").props.text)
    type_path("é.png")
    assert.same({ folder .. "/zoo/é.png" }, chosen)
  end)

  it("never takes the folder that shows for a choice of files", function()
    open({ kind = "any" })
    user:click("dialog.Open")
    assert.is_nil(chosen)
    user:click("files", "zoo")
    user:click("dialog.Open")
    assert.same({ folder .. "/zoo" }, chosen)
  end)

  it("makes a folder and chooses it", function()
    open({ kind = "folder" })
    user:click("files.create_new_folder")
    user:type("New game")
    user:key("return")
    user:click("dialog.Open")
    assert.same({ folder .. "/New game" }, chosen)
    assert.equal("directory", files.kind(chosen[1]))
  end)
end)
