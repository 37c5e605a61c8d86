local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local uv = require("luv")

local SOURCED = "for name in probes luajit packages; do source tools/$name.sh; done; "
local HEADING = "These are missing or too old. Install them, with their headers, and try again:\n"

-- Stand-ins, in which `there` is installed, and `wanted` is the only other package of the release.
local APT = {
  ["dpkg-query"] = "echo 'installed there'; echo 'config-files wanted'",
  ["apt-cache"] = [[case " $* " in *" wanted "*) echo "Package: wanted" ;; *) exit 100 ;; esac]],
  ["apt-get"] = [[echo "$*" >>"$HERE/apt.log"; case "$*" in *wanted) touch "$HERE/wanted" ;; esac]],
  sudo = 'exec "$@"',
}

--- Runs bash with ./dev's functions, on a distribution with this os-release and these files.
local function on(release, script, contents)
  contents = contents or {}
  contents["os-release"] = release
  for name, body in pairs(APT) do
    contents["bin/" .. name] = "#!/bin/sh\n" .. body
  end
  local here = folders.folder(contents)
  for name in pairs(APT) do
    uv.fs_chmod(here .. "/bin/" .. name, tonumber("755", 8))
  end

  local run = program.run({ "bash", "-euo", "pipefail", "-c", SOURCED .. script }, {
    HERE = here,
    OS_RELEASE = here .. "/os-release",
    PATH = here .. "/bin:" .. os.getenv("PATH"),
    PKG_CONFIG_PATH = here,
  })
  return { run.status, run.err, files.read(here .. "/apt.log") or "" }
end

local function needing(lines)
  return ('DEPENDENCIES="%s"; need_packages build'):format(lines)
end

local function pc(version)
  return "Name: it\nDescription: it\nVersion: " .. version .. "\n"
end

describe("./dev", function()
  after_each(folders.clean)

  local TWO = "build there program:sh a shell\nbuild wanted file:$HERE/wanted the wanted one"
  local INSTALLED = "-qq update\n-qq install --yes --no-install-recommends wanted\n"

  for name, release in pairs({
    Debian = "ID=debian\n",
    Ubuntu = "ID=ubuntu\nID_LIKE=debian\n",
    Mint = 'ID=linuxmint\nID_LIKE="ubuntu debian"\n',
    elementary = "ID=elementary\nID_LIKE='ubuntu'\n",
  }) do
    it("installs just what is missing on " .. name, function()
      local expected = { 0, "Installing missing packages: wanted\n", INSTALLED }
      assert.same(expected, on(release, needing(TWO)))
    end)
  end

  it("leaves apt alone when all is installed", function()
    assert.same({ 0, "", "" }, on("ID=debian\n", needing("build there program:sh a shell")))
  end)

  it("names what a release lacks or has too old, and installs the rest", function()
    local lines = TWO .. "\nbuild unheard program:unheard-of Unheard\nbuild there pc:old>=2 Old 2"
    assert.same({
      1,
      "Installing missing packages: wanted\n" .. HEADING .. "  Unheard\n  Old 2\n",
      INSTALLED,
    }, on("ID=ubuntu\nID_LIKE=debian\n", needing(lines), { ["old.pc"] = pc("1.9") }))
  end)

  local FEDORA = 'ID=fedora\nNAME="Not like debian"\nID_LIKE=notdebian\n'

  it("stops elsewhere, naming just what is missing", function()
    assert.same({ 1, HEADING .. "  the wanted one\n", "" }, on(FEDORA, needing(TWO)))
  end)

  it("goes on elsewhere when nothing is missing", function()
    local sound = { ["luajit.pc"] = pc("2.1.1744318430") }
    assert.same({ 0, "", "" }, on(FEDORA, "need_packages build test", sound))
  end)

  for _, version in ipairs({ "2.1.0-beta3", "2.1.1703358377" }) do
    it("refuses LuaJIT " .. version .. " elsewhere", function()
      assert.same(
        { 1, HEADING .. "  LuaJIT 2.1, of January 2025 or later\n", "" },
        on(FEDORA, "need_packages build", { ["luajit.pc"] = pc(version) })
      )
    end)
  end

  for there, absent in pairs({
    ["program:unheard-of|sh,cc"] = "program:sh,unheard-of",
    ["pc:sdl2>=2"] = "pc:sdl2>=9",
    ["header:stdio.h"] = "header:unheard_of.h",
    ["library:libc.so.6"] = "library:libc.so",
    ["lua:cjson"] = "lua:unheard_of",
    ["font:DejaVu_Sans"] = "font:Unheard_Of",
    ["file:/usr/b*"] = "file:/usr/unheard*",
    ["glad:--merge"] = "glad:--unheard-of",
  }) do
    it(("finds %s, and misses %s"):format(there, absent), function()
      local lines = ("build a %s this\nbuild b %s that"):format(there, absent)
      assert.same({ 1, HEADING .. "  that\n", "" }, on(FEDORA, needing(lines)))
    end)
  end

  it("names a missing tool, and not all that it would have asked that tool about", function()
    local lines = "build a program:pkg-config pkg-config\nbuild b pc:sdl2 SDL2"
    local script = 'ln -s $(type -P grep sed) "$HERE/bin"; PATH=$HERE/bin; ' .. needing(lines)
    assert.same({ 1, HEADING .. "  pkg-config\n", "" }, on(FEDORA, script))
  end)

  it("has a probe for every dependency", function()
    local script =
      [[dependencies_of build test archive lint site | while read -r _ package wanted _; do
      declare -F "has_${wanted%%:*}" >/dev/null || echo "$package has no probe" >&2
    done]]
    assert.same({ 0, "", "" }, on(FEDORA, script))
  end)
end)
