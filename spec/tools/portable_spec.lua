local folders = require("spec.support.project")
local host = require("lluna.host")
local program = require("spec.support.program")

--- Runs bash in a new folder with these files. It stops at the first failure.
local function shell(contents, script)
  local folder = folders.folder(contents)
  local whole = 'source tools/portable.sh; BUILD=$1; cd "$0"; ' .. script
  return program.run({ "bash", "-euo", "pipefail", "-c", whole, folder, host.share .. "/.." })
end

describe("the fallback loader", function()
  after_each(folders.clean)

  -- Prints where each library's `origin` says it is from.
  local MAIN = [[
    #include <dlfcn.h>
    #include <stdio.h>
    const char *origin(void);
    int main(int count, char **names) {
      puts(origin());
      for (int index = 1; index < count; index++) {
        void *library = dlopen(names[index], RTLD_NOW);
        puts(!library ? "absent" : dlsym(library, "origin") ? "carried" : "the machine's");
      }
    }]]

  local function run(names)
    return shell(
      { ["main.c"] = MAIN, ["origin.c"] = 'const char *origin(void) { return "carried"; }' },
      [[mkdir -p "a b/lib/fallback"
      for name in libunheard.so.1 libunheard.so.2 libz.so.1; do
        cc -shared -fPIC origin.c -Wl,-soname,$name -o "a b/lib/fallback/$name"
      done
      cp "$BUILD"/lib/*.so "a b/lib"
      cc main.c "a b"/lib/fallback/*heard.so.1 @"$BUILD/generated/portable_link_options" -o main
      mv main "a b"
      ln -s "a b/main" link
      ./link ]] .. names
    )
  end

  it("gives a program what the machine lacks, whether linked or loaded later", function()
    local result = run("libunheard.so.2 libunheard.so.3")
    assert.same({ 0, "carried\ncarried\nabsent\n", "" }, { result.status, result.out, result.err })
  end)

  it("never takes the place of what the machine has", function()
    assert.equal("carried\nthe machine's\n", run("libz.so.1").out)
  end)
end)

describe("the check of symbol versions", function()
  after_each(folders.clean)

  for version, newest in pairs({
    ["GLIBC_2.4"] = false,
    ["GLIBC_2.35"] = false,
    ["GLIBCXX_3.4.9"] = false,
    ["CXXABI_TM_1"] = false,
    ["ZLIB_9"] = false,
    ["GLIBC_2.36"] = "GLIBC_2.35",
    ["GLIBC_ABI_DT_RELR"] = "GLIBC_2.35",
    ["GLIBCXX_3.4.31"] = "GLIBCXX_3.4.30",
    ["CXXABI_1.3.14"] = "CXXABI_1.3.13",
    ["GCC_13.0.0"] = "GCC_12.0.0",
  }) do
    it((newest and "refuses " or "accepts ") .. version, function()
      local result = shell(
        {
          ["system.c"] = "void given(void) {}",
          ["system.map"] = version .. " { given; };",
          ["user.c"] = "void given(void); void use(void) { given(); }",
          ["out/notes.txt"] = "",
        },
        [[cc -shared -fPIC system.c -Wl,--version-script=system.map -o system.so
        cc -shared -fPIC user.c system.so -o "out/an odd name"
        chmod 644 out/*
        check_symbol_versions out]]
      )
      local refusal = "an odd name: it needs %s, and a machine may have no more than %s\n"
      local expected = newest and { 1, refusal:format(version, newest) } or { 0, "" }
      assert.same(expected, { result.status, result.err })
    end)
  end
end)
