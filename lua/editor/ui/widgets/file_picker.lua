-- A dialog that browses the computer's files.

local Box = require("editor.ui.widgets.box")
local List = require("editor.ui.widgets.list")
local TextField = require("editor.ui.widgets.text_field")
local basic = require("editor.ui.widgets.basic")
local controls = require("editor.ui.widgets.controls")
local dialog = require("editor.ui.widgets.dialog")
local files = require("engine.core.files")
local uv = require("luv")
local values = require("editor.ui.values")

---@class editor.ui.FileOptions
---@field title string
---@field on_choose fun(paths: string[])
---@field action? string The button's text.
---@field folder? string Where it starts; by default, the user's home.
---@field kind? "file"|"folder"|"any" What can be chosen; by default, files.
---@field multiple? boolean
---@field extensions? string[] In lower case, without their dots.
---@field check? fun(path: string): string? Says what is wrong with a choice.

---@alias editor.ui.FileEntry { name: string, path: string, is_folder: boolean, lower: string }

---@class editor.ui.FilePicker
---@field options editor.ui.FileOptions
---@field folder string
---@field entries editor.ui.FileEntry[]
---@field selection editor.ui.FileEntry[]
---@field typed? string What the path field holds, if it has been typed in.
---@field problem? string
---@field shows_hidden? boolean
---@field layer editor.ui.Layer
---@field list editor.ui.List
local Picker = {}
Picker.__index = Picker

local WIDTH, HEIGHT = 640, 460

---@param folder string
---@param name string
---@return string
local function join(folder, name)
  return (folder == "/" and "" or folder) .. "/" .. name
end

---@param entry editor.ui.FileEntry
---@return boolean
function Picker:lists(entry)
  local options = self.options
  if entry.name:sub(1, 1) == "." and not self.shows_hidden then
    return false
  end
  return entry.is_folder
    or options.kind ~= "folder"
      and (not options.extensions or values.index_of(
        options.extensions,
        files.extension(entry.name)
      ) ~= nil)
end

---@param folder string
---@param selected? string The name of an entry.
function Picker:enter(folder, selected)
  local scan, message = uv.fs_scandir(folder)
  if not scan then
    self.problem = ("%s: %s"):format(folder, tostring(message):match("^%u+: ([^:]*)"))
    return
  end

  self.folder, self.typed, self.problem = uv.fs_realpath(folder), nil, nil
  self.entries, self.selection = {}, {}
  for name, kind in uv.fs_scandir_next, scan do
    local path = join(self.folder, name)
    local is_folder = (kind == "file" and kind or files.kind(path)) == "directory"
    local entry = { name = name, path = path, is_folder = is_folder, lower = name:lower() }
    if self:lists(entry) then
      self.entries[#self.entries + 1] = entry
      self.selection = name == selected and { entry } or self.selection
    end
  end
  table.sort(self.entries, function(a, b)
    if a.is_folder ~= b.is_folder then
      return a.is_folder
    end
    return a.lower < b.lower
  end)
  self.list:set_offset(0)
end

function Picker:go_up()
  self:enter(join(self.folder, ".."), files.name(self.folder))
end

---@return string
function Picker:typed_path()
  local path = assert(self.typed):gsub("^~%f[/%z]", { ["~"] = uv.os_homedir() })
  return path:sub(1, 1) == "/" and path or join(self.folder, path)
end

---@param paths string[]
---@return boolean chosen
function Picker:finish(paths)
  for _, path in ipairs(paths) do
    local kind, options = files.kind(path), self.options
    self.problem = not kind and path .. ": no such file or folder"
      or options.kind == "folder" and kind ~= "directory" and path .. ": not a folder"
      or options.check and options.check(path)
      or nil
    if self.problem then
      return false
    end
  end
  self.layer:close()
  self.options.on_choose(paths)
  return true
end

--- Takes what is typed, or else what is selected, or else the folder that shows if one is wanted.
---@return boolean chosen
function Picker:choose()
  local paths = { self.typed and self:typed_path() }
  for index, entry in ipairs(paths[1] and {} or self.selection) do
    paths[index] = entry.path
  end
  if not paths[1] and self.options.kind ~= "folder" then
    self.problem = "Select something first."
    return false
  end
  paths[1] = paths[1] or self.folder

  for _, path in ipairs((self.options.kind or "file") == "file" and paths or {}) do
    if files.kind(path) == "directory" then
      self:enter(path)
      return false
    end
  end
  return self:finish(paths)
end

---@param root editor.ui.Root
function Picker:ask_for_folder(root)
  local field = TextField:new({ id = "files.name", placeholder = "Name" })
  local function create()
    local name = field.props.value or ""
    local ok, cause = files.make_folders(join(self.folder, name))
    self:enter(self.folder, name)
    self.problem = not ok and ("%s: %s"):format(name, cause) or nil
  end
  dialog.open(root, {
    title = "New folder",
    content = field,
    buttons = { { text = "Cancel" }, { text = "Create", primary = true, on_click = create } },
  })
end

---@param root editor.ui.Root
---@return editor.ui.Widget
function Picker:toolbar(root)
  local field = TextField:new({
    id = "files.path",
    grow = 1,
    value = function()
      return self.typed or self.folder
    end,
    on_change = function(text)
      self.typed = text ~= self.folder and text or nil
    end,
  })
  -- Enter goes to a folder that was typed. With anything else it reaches the dialog's button.
  field.key_down = function(_, event)
    if event.key == "return" and self.typed and files.kind(self:typed_path()) == "directory" then
      root:focus(self.list)
      root:call(self.enter, self, self:typed_path())
      return true
    end
    return TextField.key_down(field, event)
  end

  ---@param icon string
  ---@param tooltip string
  ---@param on_click fun()
  ---@return editor.ui.Widget
  local function button(icon, tooltip, on_click)
    local id = "files." .. icon
    return controls.Button:new({ id = id, icon = icon, tooltip = tooltip, on_click = on_click })
  end
  local hidden = button("visibility", "Show hidden files", function()
    self.shows_hidden = not self.shows_hidden
    self:enter(self.folder)
  end)
  hidden:set({
    toggled = function()
      return self.shows_hidden
    end,
  })
  return Box:new({
    direction = "row",
    gap = 4,
    button("arrow_upward", "Up (Backspace)", function()
      self:go_up()
    end),
    button("home", "Home", function()
      self:enter(uv.os_homedir())
    end),
    field,
    self.options.kind == "folder" and button("create_new_folder", "New folder", function()
      self:ask_for_folder(root)
    end),
    hidden,
  })
end

---@param entry editor.ui.FileEntry|{ size: string? }
---@return editor.ui.Row
local function describe(entry)
  if entry.is_folder then
    return { text = entry.name, icon = "folder", icon_color = "accent" }
  elseif not entry.size then
    entry.size = values.size_text((uv.fs_stat(entry.path) or { size = 0 }).size)
  end
  return { text = entry.name, icon = "description", detail = entry.size }
end

---@return editor.ui.List
function Picker:make_list()
  return List:new({
    id = "files",
    multiple = self.options.multiple,
    describe = describe,
    placeholder = self.options.kind == "folder" and "No folders here" or "Nothing to choose here",
    items = function()
      return self.entries
    end,
    selection = function()
      return self.selection
    end,
    on_select = function(entries)
      self.selection, self.typed, self.problem = entries, nil, nil
    end,
    on_activate = function(entry)
      if entry.is_folder then
        self:enter(entry.path)
      else
        self:choose()
      end
    end,
    on_key = function(event)
      if event.key == "backspace" then
        self:go_up()
        return true
      end
    end,
  })
end

local file_picker = {}

---@param root editor.ui.Root
---@param options editor.ui.FileOptions
---@return editor.ui.Layer
function file_picker.open(root, options)
  local self = setmetatable({ options = options, entries = {}, selection = {} }, Picker)
  self.list = self:make_list()
  for _, folder in ipairs({ options.folder or uv.os_homedir(), uv.os_homedir(), "/" }) do
    if not self.folder then
      self:enter(folder)
    end
  end

  local function choose()
    return self:choose()
  end
  self.layer = dialog.open(root, {
    title = options.title,
    width = WIDTH,
    height = HEIGHT,
    content = Box:new({
      grow = 1,
      gap = 8,
      self:toolbar(root),
      Box:new({ grow = 1, background = "panel", radius = 4, self.list }),
    }),
    aside = basic.Label:new({
      id = "files.problem",
      grow = 1,
      color = "error",
      text = function()
        return self.problem
      end,
    }),
    buttons = {
      { text = "Cancel" },
      { text = options.action or "Open", primary = true, checks = true, on_click = choose },
    },
  })
  root:focus(self.list)
  return self.layer
end

return file_picker
