-- Whose work each side of a merge is. In a rebase or from a stash, git's "ours" is not the user's.
-- Git tells a driver nothing, so this goes by the command that is running and by the repository's
-- files. It runs no program.

local files = require("engine.core.files")
local uv = require("luv")

--- Where git's two sides came from, each worded to follow "in".
---@class editor.GitSides
---@field ours string
---@field theirs string
---@field swapped? boolean The user's own work is git's "theirs".

local operation = {}

--- Git may be behind a shell, and that behind a wrapper.
local MOST_ANCESTORS = 4

local OPTIONS_WITH_VALUES = {
  ["-c"] = true,
  ["-C"] = true,
  ["--git-dir"] = true,
  ["--work-tree"] = true,
  ["--namespace"] = true,
  ["--config-env"] = true,
}

--- What each file in a repository says is unfinished, the likeliest first.
local STATES = {
  { "MERGE_HEAD", "merge" },
  { "REBASE_HEAD", "rebase" },
  { "CHERRY_PICK_HEAD", "cherry-pick" },
  { "REVERT_HEAD", "revert" },
  { "rebase-apply", "am" },
  { "rebase-merge", "rebase" },
  { "SQUASH_MSG", "merge" },
  { "MERGE_MSG", "merge" },
}

--- Files under /proc have no size to read by.
---@param path string
---@return string
local function read(path)
  local file = files.kind(path) == "file" and io.open(path, "rb")
  local text = file and file:read("*a")
  if file then
    file:close()
  end
  return text or ""
end

--- The git command that started this process, such as "rebase".
---@return string?
function operation.running()
  local pid = uv.os_getppid() ---@type any
  for _ = 1, MOST_ANCESTORS do
    local words = {}
    for word in read(("/proc/%s/cmdline"):format(pid)):gmatch("(%Z*)%z") do
      words[#words + 1] = word
    end
    local program, index = files.name(words[1] or ""), 2
    if program == "git" then
      while words[index] and words[index]:find("^%-") do
        index = index + (OPTIONS_WITH_VALUES[words[index]] and 2 or 1)
      end
      return words[index]
    elseif program:find("^git%-") then
      return program:sub(#"git-" + 1)
    end
    pid = read(("/proc/%s/status"):format(pid)):match("\nPPid:%s*(%d+)")
  end
end

--- The folder with the state of the work tree that `folder` is in. A linked one has its own.
---@param folder string
---@return string?
function operation.repository(folder)
  local path = folder .. "/.git"
  local link = read(path):match("^gitdir: ([^\r\n]+)")
  if link then
    return link:find("^/") and link or folder .. "/" .. link
  elseif files.kind(path) then
    return path
  end
  return folder ~= files.folder(folder) and operation.repository(files.folder(folder)) or nil
end

--- The file in which git lists the stashes of the work tree that `folder` is in, or would.
---@param folder string
---@return string
function operation.stash_log(folder)
  local repository = operation.repository(folder) or folder .. "/.git"
  local shared = read(repository .. "/commondir"):match("^[^\r\n]+") or "."
  return (shared:find("^/") and shared or repository .. "/" .. shared) .. "/logs/refs/stash"
end

---@param repository string
---@return string?
local function unfinished(repository)
  for _, state in ipairs(STATES) do
    -- Git leaves a REBASE_HEAD behind now and then.
    local is_stale = state[1] == "REBASE_HEAD"
      and not (
        files.kind(repository .. "/rebase-merge") or files.kind(repository .. "/rebase-apply")
      )
    if files.kind(repository .. "/" .. state[1]) and not is_stale then
      return state[2]
    end
  end
end

--- The commit that a rebase is applying.
---@param repository string
---@return string
local function replayed(repository)
  local done = "\n" .. read(repository .. "/rebase-merge/done")
  local subject = done:match("\n%a+ %x+ #? ?([^\n]+)\n?$")
    or read(repository .. "/rebase-apply/final-commit"):match("^[^\n]+")
  return subject and ('your commit "%s"'):format(subject) or "your commit"
end

--- What a merge is bringing in.
---@return string
local function incoming()
  for variable, name in pairs(uv.os_environ()) do
    local commit = variable:match("^GITHEAD_(%x+)$")
    if commit and name ~= commit and name ~= "HEAD" then
      return "the incoming " .. name
    end
  end
  return "the incoming commits"
end

---@param repository? string
---@param command? string As `running` gives it. Without one, what is unfinished there counts.
---@return editor.GitSides? sides Nil if no merge is under way.
function operation.sides(repository, command)
  if not repository then
    return nil
  end
  -- These redo a conflict, or else carry uncommitted changes over to another branch.
  if command == "checkout" or command == "switch" or command == "restore" then
    command = unfinished(repository) or "uncommitted"
  elseif not command or command == "mergetool" then
    command = unfinished(repository)
  end

  local branch = read(repository .. "/HEAD"):match("^ref: refs/heads/([^\r\n]+)")
  local yours = branch and "your branch " .. branch or "your checkout"
  if
    command == "rebase" or command == "am" and files.kind(repository .. "/rebase-apply/rebasing")
  then
    return { ours = "upstream", theirs = replayed(repository), swapped = true }
  elseif command == "stash" then
    local ours = branch and "the branch " .. branch or "the checkout"
    return { ours = ours, theirs = "your stashed changes", swapped = true }
  elseif command == "uncommitted" then
    return { ours = "the checkout", theirs = "your uncommitted changes", swapped = true }
  end
  local theirs = {
    ["cherry-pick"] = "the picked commit",
    revert = "the revert",
    am = "the patch",
    apply = "the patch",
    merge = incoming(),
  }
  return theirs[command] and { ours = yours, theirs = theirs[command] }
end

return operation
