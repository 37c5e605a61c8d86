local assets = require("engine.assets")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local host = require("lluna.host")
local native = require("engine.native.scene")
local text = require("engine.native.text")

local function bytes_of(name)
  return assert(files.read(host.share .. "/fonts/" .. name))
end

local function width(font, content)
  return (text.measure(content, { font = font.handle, size = 20 }))
end

local function open(contents)
  local root = folders.folder(contents)
  assets.open(root)
  return root
end

describe("a font", function()
  after_each(function()
    assets.close()
    folders.clean()
  end)

  it("loads from a .ttf or an .otf, and is freed once unused", function()
    open({ ["assets/Mono.TTF"] = bytes_of("mono"), ["assets/bold.otf"] = bytes_of("bold") })
    text.font("regular")
    local handles = native.handle_count()
    local mono, bold = assets.get("assets/Mono.TTF"), assets.get("assets/bold.otf")
    assert.equal(width(mono, "iii"), width(mono, "WWW"))
    assert.is_true(width(bold, "iii") < width(bold, "WWW") / 2)
    assets.collect()
    assert.equal(handles, native.handle_count())
  end)

  for name, contents in pairs({
    empty = "",
    ["no font"] = "<html>404</html>",
    ["cut short"] = bytes_of("mono"):sub(1, 40000),
  }) do
    it(
      "that is " .. name .. " is reported once, shows as the built-in one, and recovers",
      function()
        local root = open({ ["assets/a.ttf"] = contents })
        local font
        local logged = folders.logged(function()
          font = assets.get("assets/a.ttf")
          assets.get("assets/a.ttf")
        end)
        assert.same(
          { "assets/a.ttf: this is not a whole TrueType or OpenType font with outlines" },
          logged
        )
        assert.equal(width(assets.get("builtin:regular"), "Will"), width(font, "Will"))

        assert(files.write(root .. "/assets/a.ttf", bytes_of("mono")))
        assets.scan()
        assert.is_nil(font.error)
        assert.equal(width(font, "iii"), width(font, "WWW"))
      end
    )
  end

  it("takes what it lacks from its fallback, and follows that when it changes", function()
    local root = open({ ["assets/a.ttf"] = bytes_of("icons"), ["assets/b.ttf"] = bytes_of("mono") })
    local font = assets.get("assets/a.ttf")
    assert.equal(width(assets.get("builtin:regular"), "Ж!"), width(font, "Ж!"))

    assets.set_settings("assets/a.ttf", { fallback = "assets/b.ttf" })
    assert.equal(width(assets.get("builtin:mono"), "Ж!"), width(font, "Ж!"))

    assert(files.write(root .. "/assets/b.ttf", bytes_of("bold")))
    assets.scan()
    assert.equal(width(assets.get("builtin:bold"), "Ж!"), width(font, "Ж!"))
  end)

  it("still loads when its fallbacks go round in a circle, or name no font", function()
    open({ ["assets/a.ttf"] = bytes_of("mono"), ["assets/b.ttf"] = bytes_of("mono") })
    assets.set_settings("assets/a.ttf", { fallback = "assets/b.ttf" })
    assets.set_settings("assets/b.ttf", { fallback = "assets/a.ttf" })
    local logged = folders.logged(function()
      local font = assets.get("assets/a.ttf")
      assets.set_settings("assets/a.ttf", { fallback = "assets/c.png" })
      assert.equal(width(font, "iii"), width(font, "WWW"))
    end)
    assert.same({
      "assets/b.ttf: its fallback cannot be used: assets/a.ttf falls back on it in turn",
      "assets/a.ttf: its fallback cannot be used: assets/c.png is a texture, not a font",
    }, logged)
  end)
end)
