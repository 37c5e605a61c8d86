-- Opens the project's files in other programs.

local assets = require("engine.assets")
local commands = require("editor.shell.commands")
local files = require("engine.core.files")
local kinds = require("engine.assets.kinds")
local log = require("engine.core.log")
local registries = require("editor.core.registries")
local safe_mode = require("editor.shell.safe_mode")
local settings = require("editor.shell.settings")
local uv = require("luv")

local SETTING = "files.text_editor"
local PANEL_COMMAND = "script.open"

--- How editors are told of a line, for a command that is only a program's name.
local LINE_ARGUMENTS = {
  { programs = "code codium code-insiders code-oss", "--goto", "{file}:{line}" },
  { programs = "subl zed zeditor", "{file}:{line}" },
  { programs = "kate kwrite idea clion", "--line", "{line}", "{file}" },
  { programs = "gvim emacs emacsclient gedit geany xed pluma", "+{line}", "{file}" },
}

--- Splits a command at spaces outside quotes. No shell ever reads it.
---@param command string
---@return string[]
local function words_of(command)
  local words, word, quote = {}, nil, nil
  for character in (command .. " "):gmatch(".") do
    if character == quote or (not quote and character:find("[\"']")) then
      word, quote = word or "", not quote and character or nil
    elseif quote or not character:find("%s") then
      word = (word or "") .. character
    else
      words[#words + 1], word = word, nil
    end
  end
  if quote then
    error("the text editor in Editor Settings has a quote that is not closed", 0)
  end
  return words
end

--- The user's editor and its arguments, with "{file}" among them; nil if none is set.
---@return string[]?
local function text_editor()
  local command = registries.settings:find("id", SETTING) and settings.get(SETTING) or ""
  local words = words_of(command)
  if not words[1] or command:find("{file}", 1, true) then
    return words[1] and words or nil
  end

  local rest, name = { "{file}" }, " " .. files.name(words[1]) .. " "
  for _, style in ipairs(LINE_ARGUMENTS) do
    rest = (" " .. style.programs .. " "):find(name, 1, true) and style or rest
  end
  for _, word in ipairs(rest) do
    words[#words + 1] = word
  end
  return words
end

--- Opens text in the user's editor, or without one in the Script panel, and anything else in the
--- program that the desktop has for it.
---@param path string
---@param line? integer
return function(path, line)
  local root, kind = assert(assets.root()), kinds.of_file(path)
  local is_text = line or kind and (kind.text or kind.format)
  local words = is_text and text_editor()
  local has_panel = registries.commands:find("id", PANEL_COMMAND) and path:sub(1, 1) ~= "/"
  if is_text and not words and has_panel and commands.run(PANEL_COMMAND, path, line) then
    return
  end

  local file = path:sub(1, 1) == "/" and path or root .. "/" .. path
  if safe_mode.untrusted and not words and files.kind(file) ~= "directory" then
    error(path .. ": another program might run it: press Leave Safe Mode first, and trust it", 0)
  end

  words = words or { "xdg-open", "{file}" }
  local program, values = table.remove(words, 1), { file = file, line = line or 1, project = root }
  for index, word in ipairs(words) do
    words[index] = word:gsub("{(%l+)}", values)
  end

  local advice = "choose a text editor in Editor Settings"
  local process
  process = uv.spawn(program, { args = words, cwd = root, detached = true }, function(status)
    process:close()
    if status ~= 0 then
      log.warning(("%s: %s could not open it; %s"):format(path, program, advice))
    end
  end)
  if not process then
    error(("%s: cannot open it, as %s cannot be started; %s"):format(path, program, advice), 0)
  end
  process:unref()
end
