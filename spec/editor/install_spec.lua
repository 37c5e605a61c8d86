local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")

-- tools/check_shipping.sh goes further: a fresh clone, the .deb, the archive, and bare Debians.
describe("an installed Lluna", function()
  after_each(folders.clean)

  local function install(prefix)
    local script = 'ROOT=$PWD; source tools/install.sh; install_program "$0"'
    return program.run({ "bash", "-euo", "pipefail", "-c", script, prefix })
  end

  it("has no link back to the checkout, and exports with no other program at hand", function()
    local folder = folders.folder()
    local prefix = folder .. "/a $prefix"
    assert.equal(prefix .. "/bin/lluna\n", install(prefix).out)
    assert.equal(prefix .. "/bin/lluna\n", program.run({ "find", prefix, "-type", "l" }).out)
    assert.equal(files.read("docs/faq.md"), files.read(prefix .. "/share/doc/lluna/docs/faq.md"))
    assert.matches(
      ('\nExec="%s/a \\\\$prefix/bin/lluna" %%f\n'):format(folder),
      files.read(prefix .. "/share/applications/lluna.desktop"),
      1,
      true
    )

    program.run({ "find", prefix, "-type", "f", "-exec", "chmod", "a-w", "{}", "+" })
    for _, command in ipairs({
      { prefix .. "/bin/lluna", "new", folder .. "/game" },
      { prefix .. "/bin/lluna", "export", folder .. "/game", "--output", folder .. "/out" },
      { folder .. "/out/game", "--version" },
    }) do
      local result = program.run(command, { PATH = "/nowhere" })
      assert.same({ 0, "" }, { result.status, result.err })
    end
    local read_only = { "find", folder .. "/game", folder .. "/out", "!", "-perm", "-u+w" }
    assert.equal("", program.run(read_only).out)
  end)

  it("does not take the place of something else", function()
    local prefix = folders.folder({ ["lib/lluna/mine"] = "mine" })
    assert.matches("is not an installed Lluna", install(prefix).err)
    assert.same({ "lib/lluna/mine" }, files.walk(prefix))
  end)
end)
