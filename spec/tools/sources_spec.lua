local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")

-- The archive is a folder, and there is no mirror.
local SCRIPT = [[
source tools/sources.sh
ROOT=$0/checkout PINNED_CACHE=$0/cache SOURCE_ARCHIVE=copy:$0
download_from_mirror() { return 1; }
tar -C "$0" -cf "$0/digest" release
PIN=${1:-$(sha256sum <"$0/digest" | cut -d' ' -f1)} NAME=${2:-digest}
build_it() {
  unpack_source it it.tar "$NAME" "$PIN"
  mv source result
  echo built
}
need_pinned it 1.0 build_it
]]

local function pin(folder, ...)
  return program.run({ "bash", "-euo", "pipefail", "-c", SCRIPT, folder, ... })
end

describe("a pinned source", function()
  local folder

  before_each(function()
    folder = folders.folder({ ["release/file"] = "contents" })
  end)

  after_each(folders.clean)

  if not files.kind("/usr/lib/apt/apt-helper") then
    return pending("needs apt")
  end

  it("is built once for all checkouts", function()
    assert.equal("built\n", pin(folder).out)
    files.remove(folder .. "/checkout")
    local again = pin(folder)
    assert.same({ 0, "", "" }, { again.status, again.out, again.err })
    assert.equal("contents", files.read(folder .. "/checkout/build/pinned/it/file"))
  end)

  for cause, arguments in pairs({
    ["this is not the file that was pinned"] = { ("0"):rep(64) },
    ["this could not be downloaded"] = { "", "absent" },
  }) do
    it("is not built if " .. cause, function()
      local run = pin(folder, unpack(arguments))
      assert.same({ 1, "" }, { run.status, run.out })
      assert.matches("it.tar: " .. cause, run.err, 1, true)
      assert.is_nil(files.kind(folder .. "/cache"))
    end)
  end
end)
