-- spec/fixtures holds a file of each format as each version wrote it. Add to it; never change it.

local files = require("engine.core.files")
local folders = require("spec.support.project")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local program = require("spec.support.program")
local uv = require("luv")

local FIXTURES = "spec/fixtures"

local PLAYED = [[
2.5	true	7.5	vec3(1, 2, 3)	calm
water	true	nil
vec3(4, 1.5, 0)	8
0.25	0.75	vec3(0.5, 0, 0)	3
]]

local JSON_FILES =
  { json = true, scene = true, prefab = true, material = true, data = true, meta = true }

--- A copy of the version 1 files. `change` may give each JSON file another text and path.
local function copy(change)
  local contents = {}
  for _, path in ipairs(files.walk(FIXTURES .. "/version_1")) do
    local text, new_path = files.read(FIXTURES .. "/version_1/" .. path), nil
    if change and JSON_FILES[files.extension(path)] then
      text, new_path = change(text, path)
    end
    contents[new_path or path] = text
  end
  return folders.folder(contents)
end

local function lluna(folder, arguments, environment)
  environment = environment or {}
  environment.XDG_CONFIG_HOME, environment.XDG_DATA_HOME = folder .. "/config", folder .. "/data"
  local command = { uv.exepath(), arguments[1], folder .. "/project", unpack(arguments, 2) }
  local run = program.run(command, environment)
  return { run.status, run.out, run.err }
end

local PLAY = { "run", "--headless", "--frames", "1", "--size", "16x16" }

describe("files of version 1", function()
  after_each(folders.clean)

  it("check and play, and are left as they were", function()
    local folder = copy()
    assert.same({ 0, "", "" }, lluna(folder, { "check" }))
    assert.same({ 0, PLAYED, "" }, lluna(folder, PLAY))
    for _, path in ipairs(files.walk(folder)) do
      assert.equal(
        files.read(FIXTURES .. "/version_1/" .. path),
        (files.read(folder .. "/" .. path))
      )
    end
  end)

  it("replay as they were recorded, with the saves of that time", function()
    local folder = copy()
    files.remove(folder .. "/data")
    local replay = { "run", "--headless", "--replay", folder .. "/play.recording" }
    assert.same({ 0, PLAYED, "" }, lluna(folder, replay))
  end)

  it("give back settings and unsaved work, and save without loss", function()
    local folder = copy()
    files.write(
      folder .. "/project/.lluna/journal/a.journal",
      files.read(folder .. "/hall.journal")
    )
    files.write(
      folder .. "/tool.lua",
      [[local editor = require("editor")
      local doc = editor.open("assets/hall.scene", { recover = true })
      print(editor.settings.get("notes.size"), doc.scene:objects()[1].name, doc:step_names())
      doc:save()]]
    )
    local expected = { 0, "2.5\tView\tRename\tAdd moth\n", "" }
    assert.same(expected, lluna(folder, { "script", folder .. "/tool.lua" }))
    assert.same({ 0, PLAYED, "" }, lluna(folder, PLAY))
  end)

  for how, change in pairs({
    ["with a byte order mark, tabs and CRLF"] = function(text)
      return "\239\187\191" .. text:gsub("\n", "\r\n"):gsub("  ", "\t")
    end,
    ["on one line, in another order"] = function(text)
      return json.encode_line(json.decode(text, ""))
    end,
    ["under names with capitals, spaces and accents"] = function(text, path)
      return text,
        (path:gsub("assets/(%w+)%.(%w+)", function(name, extension)
          return extension ~= "lua" and ("assets/Été 1/%s é.%s"):format(name, extension:upper())
        end))
    end,
  }) do
    it("play the same " .. how, function()
      assert.same({ 0, PLAYED, "" }, lluna(copy(change), PLAY))
    end)
  end

  it("play the same where decimals have a comma, even if a script takes up that locale", function()
    local folder = copy()
    local made = program.run({ "localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder .. "/de_DE" })
    assert.equal(0, made.status)
    local script = folder .. "/project/assets/guard.lua"
    files.write(script, 'assert(os.setlocale("") == "de_DE")\n' .. files.read(script))
    assert.same({ 0, PLAYED, "" }, lluna(folder, PLAY, { LOCPATH = folder, LC_ALL = "de_DE" }))
  end)

  it("are each refused, untouched, if they say that they are newer", function()
    local newer = {}
    local folder = copy(function(text, path)
      newer[path] = text:gsub('"version": 1', '"version": 99')
      return newer[path]
    end)
    local status, _, listed = unpack(lluna(folder, { "check" }))
    assert.equal(1, status)
    for path, text in pairs(newer) do
      assert.equal(text, (files.read(folder .. "/" .. path)))
      if text:find('"version"') then
        assert.matches(files.name(path) .. ":3: [%a: ]*saved by a newer Lluna", listed)
      end
    end
  end)
end)

describe("the fixtures", function()
  it("hold every version of every format", function()
    local all = {}
    for _, path in ipairs(files.walk(FIXTURES)) do
      all[#all + 1] = files.read(FIXTURES .. "/" .. path)
    end
    all = table.concat(all)

    local count = 0
    for _, path in ipairs(files.walk("lua")) do
      for name in files.read("lua/" .. path):gmatch('formats%.define%({%s*name = "([%w_]+)"') do
        require((path:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")))
        -- A pack is read only by the player that it is shipped with.
        for version = 1, name == "pack" and 0 or formats.all["lluna." .. name]:version() do
          local header = ('"format": "lluna.%s",%%s*"version": %d,'):format(name, version)
          assert(all:find(header), ("no fixture of %s version %d"):format(name, version))
          count = count + 1
        end
      end
    end
    assert.is_true(count >= 9)
  end)
end)
