local absolute_paths = require("editor.export.absolute_paths")
local assets = require("engine.assets")
local audio = require("spec.support.audio")
local support = require("spec.support.assets")
local without_folders = require("editor.export.sound_tags")

local TAG = "<path>C:\\Users\\artist\\a.sesx</path> by https://example.org/some/one.html"
local BLANKED = TAG:gsub("C:\\Users\\artist\\", (" "):rep(16))

describe("an export's", function()
  after_each(support.close)

  for text, expected in pairs({
    ["D:/art/hero.max|Take 001"] = "hero.max|Take 001",
    ["it needs \\\\server\\share\\a.mtl"] = "it needs a.mtl",
    ["file:///srv/a/b.png"] = "b.png",
    ["it needs ../../artist/b.mtl: no"] = "it needs b.mtl: no",
    ["/Users/some one/Rig"] = "Rig",
    ["/Root/Body"] = false,
    ["Armature/home/Body/Hand.L"] = false,
  }) do
    it("model shows " .. text .. " without a computer's folders", function()
      local function nothing()
        return ""
      end
      assert.equal(expected or text, absolute_paths.replace_folders(text, nothing))
    end)
  end

  it("sounds lose the folders in their tags, and nothing else", function()
    local sized = string.char(#TAG) .. "\0\0\0%s" .. ("\0"):rep(#TAG % 2)
    for _, file in ipairs({
      "RIFF\0\0\0\0WAVEdata" .. sized .. "_PMX" .. sized,
      "ID3\3\0\0\0\0\0" .. string.char(#TAG) .. "%S%s",
      "fLaC\132\0\0" .. string.char(#TAG) .. "%S%s",
    }) do
      file = file:gsub("(_PMX.*)%%s", "%1%%S")
      local before = file:gsub("%%[sS]", { ["%s"] = TAG, ["%S"] = TAG })
      local after = file:gsub("%%[sS]", { ["%s"] = TAG, ["%S"] = BLANKED })
      assert.equal(after, without_folders(before))
    end
  end)

  it("sounds keep a tag's length that looks like a slash", function()
    local start = "fLaC\132\0\0\20"
    assert.equal(start .. "A=     a.wav/\0\0\0", without_folders(start .. "A=D:/x/a.wav/\0\0\0"))
  end)

  it("Ogg file still plays when its comments have changed", function()
    local tone = audio.tone({ format = "ogg", seconds = 0.25 })
    assert.equal(tone, without_folders(tone))

    local tagged, count = tone:gsub("libVorbis", "D:\\me\\a.x", 1)
    local shipped = without_folders(tagged)
    support.open({ ["assets/a.ogg"] = shipped })
    assert.same({ 1, 0.25 }, { count, assets.get("assets/a.ogg").duration })
    assert.is_nil(shipped:find("D:\\me", 1, true))
  end)
end)
