local editor = require("editor")
local plugins = require("editor.shell.plugins")
local registries = require("editor.core.registries")
local support = require("spec.support.editor")

local function plugin(body, manifest)
  return {
    ["plugins/mine/plugin.json"] = manifest or '{"id": "mine", "api": 1}',
    ["plugins/mine/init.lua"] = 'local editor = require("editor") local ui = editor.ui\n'
      .. ("return { activate = function(ctx) %s end }"):format(body),
  }
end

local EVERYTHING = [[
local count = 0
ctx:command({ id = "mine.count", title = "Count", shortcut = "Ctrl+K", run = function()
  count = count + 1
end })
ctx:menu({ menu = "Mine", items = { "mine.count" } })
ctx:toolbar({ command = "mine.count" })
ctx:on("saved", function() count = count + 10 end)
ctx:panel({ id = "mine", title = "Mine", side = "bottom", create = function()
  return ui.label({ id = "count", text = function() return tostring(count) end })
end })
ctx:field_editor({ kind = "color", create = function(_, binding)
  return ui.button({ id = "redden", on_click = function() binding:set({ 1, 0, 0 }) end })
end })
]]

describe("a project's plugin", function()
  after_each(support.close)

  it("adds commands, keys, menus, buttons, panels, listeners and field editors", function()
    local user = support.open(plugin(EVERYTHING))
    user:key("ctrl+k")
    user:click("mine.count")
    user:click("menu_bar", "Mine")
    user:click("menu", "Count")
    user:click("hierarchy", "Sun")
    user:click("redden")
    user:key("ctrl+s")
    assert.equal("13", user.find("count").props.text)
    assert.equal(0, user.document.scene:find("Sun"):get("DirectionalLight").color.g)
  end)

  it("leaves nothing behind when it unloads, and nor do the built-in ones", function()
    local user = support.open(plugin(EVERYTHING))
    plugins.unload_all()
    for name, registry in pairs(registries) do
      assert.same({ name, {} }, { name, registry.items })
    end
    assert.is_nil(user.find("count"))
  end)

  it("is named and undone if it fails, while the rest go on", function()
    local user = support.open(plugin(EVERYTHING .. 'ctx:panel({ titel = "Oops" })'))
    assert.matches("^plugins/mine/init.lua:%d+: .*'title'", table.remove(user.problems))
    assert.is_nil(user.find("count"))
    assert.matches("plugins/mine", user.find("status").props.text)
    assert.is_true(editor.run("create.cube"))
  end)

  it("has its error leave the console and the status bar once it is mended", function()
    local user = support.open(plugin("error('not yet')"))
    local function shown()
      return { user.find("console.error").props.text, user.find("status").props.text }
    end
    local function save(body)
      editor.run("script.open", "plugins/mine/init.lua")
      user:click("script.code", 1)
      user:key("ctrl+a")
      user:send("text", { text = plugin(body)["plugins/mine/init.lua"] })
      user:key("ctrl+s")
      plugins.refresh()
    end
    assert.same({ "1", table.remove(user.problems) }, shown())
    save("error('nor now')")
    assert.same({ "1", table.remove(user.problems) }, shown())
    save("")
    assert.same({ "0", "" }, shown())
    assert.same({}, user.find("console").items)
  end)

  it("is refused if it wants another API", function()
    local user = support.open(plugin("", '{"id": "mine",\n"api": 2}'))
    assert.matches("^plugins/mine/plugin.json:2: ", table.remove(user.problems))
  end)

  it("has a command's error shown with its file and line", function()
    local user = support.open(
      plugin(
        [[
      ctx:command({ id = "mine.bad", title = "Bad", shortcut = "b", run = function() x.y() end })]]
      )
    )
    user:key("b")
    assert.matches("^plugins/mine/init.lua:2: ", table.remove(user.problems))
    assert.matches("^plugins/mine/init.lua:2: ", user.find("toast.text").props.text)
  end)
end)

describe("a plugin's require", function()
  after_each(support.close)

  it("passes a module its name, finds a folder's init.lua, and fails with strings", function()
    local contents = plugin([[
      local seen = require("spec.seen")
      seen.shapes, seen.loop = require("shapes"), select(2, pcall(require, "loop"))
      seen.broken = select(2, pcall(require, "broken"))
    ]])
    contents["plugins/mine/shapes/init.lua"] = 'return require(... .. ".ring")'
    contents["plugins/mine/shapes/ring.lua"] = "return ..."
    contents["plugins/mine/loop.lua"] = 'require("loop")'
    contents["plugins/mine/broken.lua"] = "return {"
    local seen = {}
    package.loaded["spec.seen"] = seen
    finally(function()
      package.loaded["spec.seen"] = nil
    end)
    support.open(contents)
    assert.equal("shapes.ring", seen.shapes)
    assert.matches("plugins/mine/loop.lua requires itself", seen.loop)
    assert.matches("^plugins/mine/broken.lua:1: ", seen.broken)
  end)
end)
